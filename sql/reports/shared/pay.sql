{# Yearly pay, in the money that `currency` and `constant_dollars` ask for. #}
{% import "samples.sql" as samples %}
{% import "filters.sql" as filters %}

{% macro _month_number(day) %}(12 * year({{ day }}) + month({{ day }})){% endmacro %}

{# `factors`: what a dollar of each month is worth. #}
{% macro factors() %}
factors AS (
    SELECT
        12 * p.year + p.month AS month_number,
        CASE WHEN $constant_dollars IS NULL THEN p.units_per_usd ELSE y.worth / p.consumer_price_index END AS factor
    FROM price_levels AS p
    CROSS JOIN (
        SELECT avg(consumer_price_index) * avg(units_per_usd) AS worth
        FROM price_levels
        WHERE currency_code = $currency AND year = $constant_dollars
    ) AS y
    WHERE p.currency_code = $currency AND ($currency <> 'USD' OR $constant_dollars IS NOT NULL)
)
{% endmacro %}

{# A month after the last that is known is taken as that one. #}
{% macro join_factor(month_number) %}
CROSS JOIN (SELECT max(month_number) AS month_number FROM factors) AS latest
LEFT JOIN factors AS money ON money.month_number
    = CASE WHEN {{ month_number }} > latest.month_number THEN latest.month_number ELSE {{ month_number }} END
{% endmacro %}

{% macro _amount(dollars) %}
{% set amount %}
CAST({{ dollars }} AS DOUBLE) * CASE WHEN $currency = 'USD' AND $constant_dollars IS NULL THEN 1 ELSE money.factor END
{% endset %}
{{ amount }} AS amount, {{ amount }} IS NOT NULL AS is_known
{% endmacro %}

{% macro offered() %}
CASE WHEN o.salary_yearly_usd > 0 AND ($estimates OR NOT o.salary_is_estimate) THEN o.salary_yearly_usd END
{% endmacro %}

{# `offers_quantiles`, for the cells that have pay and most of it. `cells` selects the `keys` of the opening `o`. #}
{% macro offers(keys, cells, joins="", top="$top") %}
{{ factors() }},
placed AS (
    SELECT {{ cells }}, {{ samples.opening() }}, {{ _amount(offered()) }}
    FROM openings AS o
    {{ joins }}
    {{ join_factor(_month_number("coalesce(o.published_on, o.first_seen_on)")) }}
    WHERE {{ filters.passes() }}
),
largest AS (
    SELECT {{ keys }} FROM placed
    WHERE is_known {% for key in keys.split(", ") %}AND {{ key }} IS NOT NULL {% endfor %}
    GROUP BY {{ keys }}
    ORDER BY sum(n) DESC, {{ keys }}
    LIMIT {{ top }}
),
offers AS (SELECT p.* FROM placed AS p JOIN largest AS t ON {{ samples.same(keys, "t", "p") }}),
{{ samples.quantiles("offers", keys) }}
{% endmacro %}

{# `wages_quantiles`, of certified filings. They are all that there are and no sample, so each weighs the same. #}
{% macro filed_wages(keys, cells, years=true, joins="") %}
{{ factors() }},
wages AS (
    SELECT {{ cells }}, {{ samples.filing() }}, {{ _amount("f.wage_yearly_usd") }}
    FROM visa_filings AS f
    {{ joins }}
    {{ join_factor("coalesce(" ~ _month_number("f.decided_on") ~ ", 12 * f.fiscal_year + 3)") }}
    WHERE f.status = 'certified' AND {{ filters.filing_passes(years) }}
),
{{ samples.quantiles("wages", keys, "true") }}
{% endmacro %}

{# Of a row `b` of `_quantiles`. #}
{% macro quartiles() %}
{{ samples.rounded("b.p25") }} AS p25_yearly_usd,
{{ samples.rounded("b.p50") }} AS median_yearly_usd,
{{ samples.rounded("b.p75") }} AS p75_yearly_usd
{% endmacro %}

{% macro interval() %}
{{ samples.rounded("b.low") }} AS median_low_usd, {{ samples.rounded("b.high") }} AS median_high_usd
{% endmacro %}

{% macro columns() %}b.counted AS openings, {{ quartiles() }}, {{ interval() }}, {{ samples.base_columns() }}{% endmacro %}
