{#
What a figure rests on. docs/method.md gives the reasons.

Each macro adds tables to a WITH, from a table `rows` of observations. That has the `keys` of a cell, which are never
null, the columns of `opening()` or `filing()`, and `is_known`. The new tables are named `<rows>_<what>`.
#}

{% set MOST_PERCENT = 2 %}
{% set Z = 1.96 %}

{% macro opening() %}
o.company_key AS employer, o.company_key > 0 AS is_named, CASE WHEN $every_posting THEN o.postings ELSE 1 END AS n
{% endmacro %}

{% macro filing() %}coalesce(f.company_id, '') AS employer, f.company_id IS NOT NULL AS is_named, 1 AS n{% endmacro %}

{# The inner rounding takes away the last digits of a sum, in which engines differ. #}
{% macro rounded(value, digits=0) %}round(round({{ value }}, 5), {{ digits }}){% endmacro %}

{% macro percent(part, whole) %}{{ rounded("100 * CAST(" ~ part ~ " AS DOUBLE) / nullif(" ~ whole ~ ", 0)", 1) }}{% endmacro %}

{% macro same(keys, a, b) %}
{% for key in keys.split(", ") %}{{ "AND " if not loop.first }}{{ a }}.{{ key }} = {{ b }}.{{ key }} {% endfor %}
{% endmacro %}

{% macro of(table, keys) %}{{ table }}.{{ keys.split(", ") | join(", " ~ table ~ ".") }}{% endmacro %}

{# Over a table with one row for each employer. #}
{% macro employer_counts(n="n") %}
count(CASE WHEN is_named AND {{ n }} > 0 THEN 1 END) AS employers,
{{ percent("max(CASE WHEN is_named THEN " ~ n ~ " END)", "sum(" ~ n ~ ")") }} AS largest_employer_percent
{% endmacro %}

{# `_base`: the count of each cell, for a report that only counts. #}
{% macro counted(rows, keys) %}
{{ rows }}_base AS (
    SELECT {{ keys }}, CAST(sum(n) AS BIGINT) AS counted, {{ employer_counts() }}
    FROM (SELECT {{ keys }}, is_named, sum(n) AS n FROM {{ rows }} GROUP BY {{ keys }}, employer, is_named) AS e
    GROUP BY {{ keys }}
)
{% endmacro %}

{#
`_weights`: what each of an employer's observations weighs in a cell. `_base`: the cell's sample, and its caveat.

No employer weighs more than the next largest, nor more than MOST_PERCENT of the cell. If the k largest are cut down to
a cap and the others have `rest`, the cap is rest / (100 / MOST_PERCENT - k). The least of these holds for every k.
#}
{% macro weighed(rows, keys, uncapped="$uncapped") %}
{% set parts = 100 // MOST_PERCENT %}
{{ rows }}_employers AS (
    SELECT
        {{ keys }}, employer, is_named, CAST(sum(n) AS BIGINT) AS matching,
        CAST(sum(CASE WHEN is_known THEN n ELSE 0 END) AS BIGINT) AS n
    FROM {{ rows }}
    GROUP BY {{ keys }}, employer, is_named
),
{{ rows }}_caps AS (
    SELECT
        {{ keys }},
        CASE WHEN sum(employers) < {{ parts }} THEN 1 ELSE greatest(1, least(
            max(CASE WHEN larger + employers > 1 THEN n END),
            min(CASE WHEN larger < {{ parts }} THEN rest / ({{ parts }} - larger) END)
        )) END AS cap
    FROM (
        SELECT
            *,
            sum(employers) OVER (PARTITION BY {{ keys }} ORDER BY n DESC ROWS UNBOUNDED PRECEDING) - employers AS larger,
            sum(n * employers) OVER (PARTITION BY {{ keys }} ORDER BY n ROWS UNBOUNDED PRECEDING) AS rest
        FROM (
            SELECT {{ keys }}, n, count(*) AS employers
            FROM {{ rows }}_employers
            WHERE n > 0 AND NOT {{ uncapped }}
            GROUP BY {{ keys }}, n
        ) AS sizes
    ) AS ranked
    GROUP BY {{ keys }}
),
{{ rows }}_weights AS (
    SELECT e.*, CASE WHEN e.n > c.cap THEN c.cap / e.n ELSE 1 END AS weight
    FROM {{ rows }}_employers AS e
    LEFT JOIN {{ rows }}_caps AS c ON {{ same(keys, "c", "e") }}
),
{{ rows }}_base AS (
    SELECT
        {{ keys }},
        CAST(sum(matching) AS BIGINT) AS matching,
        CAST(sum(n) AS BIGINT) AS counted,
        {{ percent("sum(n)", "sum(matching)") }} AS known_percent,
        {{ employer_counts() }},
        nullif(sum(n * weight), 0) AS weight,
        sum(n * weight * weight) / nullif(sum(n * weight), 0) AS mean_weight,
        {# One employer's offers resemble each other, so an interval counts employers, unless there is only one. #}
        CASE
            WHEN max(n) = sum(n) THEN nullif(sum(n), 0)
            ELSE sum(n * weight) * sum(n * weight) / sum(n * weight * n * weight)
        END AS independent,
        sum(n) >= $min_sample AS is_enough,
        CASE
            WHEN sum(n) < $min_sample THEN 'small sample'
            WHEN $employer IS NOT NULL THEN NULL
            WHEN count(CASE WHEN n > 0 THEN 1 END) = 1 THEN 'one employer'
            WHEN count(CASE WHEN n > 0 THEN 1 END) = 2 THEN 'two employers'
        END AS caveat
    FROM {{ rows }}_weights
    GROUP BY {{ keys }}
)
{% endmacro %}

{% macro join_weights(rows, keys, table="r") %}
JOIN {{ rows }}_weights AS w ON {{ same(keys, "w", table) }} AND w.employer = {{ table }}.employer
{% endmacro %}

{% macro base_columns(caveat="b.caveat") %}
b.known_percent, b.employers, b.largest_employer_percent, {{ caveat }} AS caveat
{% endmacro %}

{# `_shares`: the `_base` with the `hits` and the weighed `share` of the known observations that have `is_hit`. #}
{% macro shares(rows, keys) %}
{{ weighed(rows, keys) }},
{{ rows }}_shares AS (
    SELECT b.*, coalesce(h.hits, 0) AS hits, CASE WHEN b.is_enough THEN coalesce(h.weight, 0) / b.weight END AS share
    FROM {{ rows }}_base AS b
    LEFT JOIN (
        SELECT {{ of("r", keys) }}, CAST(sum(r.n) AS BIGINT) AS hits, sum(r.n * w.weight) AS weight
        FROM {{ rows }} AS r
        {{ join_weights(rows, keys) }}
        WHERE r.is_known AND r.is_hit
        GROUP BY {{ of("r", keys) }}
    ) AS h ON {{ same(keys, "h", "b") }}
)
{% endmacro %}

{#
A weighed quantile is the mean of the values over one observation's weight, at that point of the sorted cell. With equal
weights it is the usual interpolated quantile.
#}
{% macro _quantile(point) %}
{% set start = "(" ~ point ~ ") * (b.weight - b.mean_weight)" %}
{% set overlap = "least(s.reached, " ~ start ~ " + b.mean_weight) - greatest(s.reached - s.weight, " ~ start ~ ")" %}
sum(s.amount * greatest(0, {{ overlap }}) / b.mean_weight)
{% endmacro %}

{# `_quantiles`: the `_base` with the quantiles of `amount`, which are null for a small sample. #}
{% macro quantiles(rows, keys, uncapped="$uncapped") %}
{% set margin = "least(0.5, " ~ Z ~ " * 0.5 / sqrt(b.independent))" %}
{{ weighed(rows, keys, uncapped) }},
{{ rows }}_steps AS (
    SELECT *, sum(weight) OVER (PARTITION BY {{ keys }} ORDER BY amount ROWS UNBOUNDED PRECEDING) AS reached
    FROM (
        SELECT {{ of("r", keys) }}, r.amount, sum(r.n * w.weight) AS weight
        FROM {{ rows }} AS r
        {{ join_weights(rows, keys) }}
        WHERE r.is_known
        GROUP BY {{ of("r", keys) }}, r.amount
    ) AS amounts
),
{{ rows }}_quantiles AS (
    SELECT b.*, q.p25, q.p50, q.p75, q.p90, q.low, q.high
    FROM {{ rows }}_base AS b
    LEFT JOIN (
        SELECT
            {% for point in (25, 50, 75, 90) %}{{ _quantile(point / 100) }} AS p{{ point }}, {% endfor %}
            {{ _quantile("0.5 - " ~ margin) }} AS low,
            {{ _quantile("0.5 + " ~ margin) }} AS high,
            {{ of("s", keys) }}
        FROM {{ rows }}_steps AS s
        JOIN {{ rows }}_base AS b ON {{ same(keys, "b", "s") }}
        WHERE b.is_enough
        GROUP BY {{ of("s", keys) }}
    ) AS q ON {{ same(keys, "q", "b") }}
)
{% endmacro %}
