{% import "samples.sql" as samples %}

{# `ranked`: the rows of `certified` by `fiscal_year` and these keys, with each one's share of those that `is_known`. #}
{% macro ranked(keys, is_known) %}
{{ samples.counted("certified", "fiscal_year, " ~ keys) }},
ranked AS (
    SELECT *, row_number() OVER (PARTITION BY fiscal_year ORDER BY counted DESC, {{ keys }}) AS place
    FROM (
        SELECT
            *,
            sum(CASE WHEN {{ is_known }} THEN counted END) OVER (PARTITION BY fiscal_year) AS known,
            sum(counted) OVER (PARTITION BY fiscal_year) AS matching
        FROM certified_base
    ) AS totals
    WHERE {{ is_known }}
)
{% endmacro %}

{% macro columns() %}
counted AS certified_filings,
{{ samples.percent("counted", "known") }} AS percent,
{{ samples.percent("known", "matching") }} AS known_percent,
employers,
largest_employer_percent
{% endmacro %}
