{# Trends that compare like with like: two periods are compared over the origins that cover both. #}
{% import "samples.sql" as samples %}
{% import "filters.sql" as filters %}
{% import "texts.sql" as texts %}

{# Joins the opening `o` to its origin `s`. #}
{% macro join_origin() %}
JOIN job_vacancies AS seen ON seen.id = o.first_seen_vacancy_id
JOIN origins AS s ON s.load_id = seen.load_id AND s.provider_id = seen.provider_id AND s.board = coalesce(seen.board, '')
{% endmacro %}

{# Whether the origin covers the day, and the filters let it in. #}
{% macro covers(day) %}
({{ day }} BETWEEN s.first_day AND s.last_day AND {{ day }} BETWEEN coalesce($since, {{ day }}) AND coalesce($until, {{ day }}))
{% endmacro %}

{#
`paired`: for each `month`, its openings (`is_later`) and those of the month before, on the days that their origin
covers in both. So a month that has only begun is set against the same days of the last. `more` selects other `keys`.
#}
{% macro paired_months(more="1 AS kind", keys="kind", needed="true") %}
{% set next = "CAST(o.published_on + INTERVAL 1 MONTH AS DATE)" %}
{% set previous = "CAST(o.published_on - INTERVAL 1 MONTH AS DATE)" %}
covered AS (
    SELECT month, origin, is_watched, has_next, has_previous, {{ keys }}, sum(n) AS n
    FROM (
        SELECT
            CAST(date_trunc('month', o.published_on) AS DATE) AS month, s.origin, s.is_watched,
            {{ covers(next) }} AS has_next, {{ covers(previous) }} AS has_previous, {{ samples.opening() }}, {{ more }}
        FROM openings AS o
        {{ join_origin() }}
        WHERE {{ needed }} AND {{ filters.passes() }} AND {{ covers("o.published_on") }}
    ) AS dated
    GROUP BY month, origin, is_watched, has_next, has_previous, {{ keys }}
),
sides AS (
    SELECT month, 1 AS is_later, origin, is_watched, {{ keys }}, n FROM covered WHERE has_previous
    UNION ALL
    SELECT CAST(month + INTERVAL 1 MONTH AS DATE), 0, origin, is_watched, {{ keys }}, n FROM covered WHERE has_next
),
{# A month in which files have nothing is a gap between them, and no fall. #}
paired AS (
    SELECT {{ filters.month_name("s.month") }} AS month, s.is_later, {{ samples.of("s", keys) }}, s.n
    FROM sides AS s
    JOIN (
        SELECT month, origin FROM sides GROUP BY month, origin, is_watched HAVING is_watched OR min(is_later) < max(is_later)
    ) AS panel ON panel.month = s.month AND panel.origin = s.origin
)
{% endmacro %}

{#
`<rows>_chained`: the table `rows` with `moved`, the sum of its `step` along the `order`. A null step breaks the chain,
and the next `run` starts from zero. A row that is linked to no other has a null.
#}
{% macro chained(rows, order) %}
{{ rows }}_chained AS (
    SELECT
        *,
        CASE WHEN count(step) OVER (PARTITION BY run) > 0 THEN
            sum(coalesce(step, 0)) OVER (PARTITION BY run ORDER BY {{ order }} ROWS UNBOUNDED PRECEDING)
        END AS moved
    FROM (
        SELECT *, count(CASE WHEN step IS NULL THEN 1 END) OVER (ORDER BY {{ order }} ROWS UNBOUNDED PRECEDING) AS run
        FROM {{ rows }}
    ) AS runs
)
{% endmacro %}

{# The step between two counts, for `chained`. #}
{% macro growth(later, earlier) %}
CASE WHEN least({{ later }}, {{ earlier }}) >= greatest($min_sample, 1) THEN ln({{ later }} / {{ earlier }}) END
{% endmacro %}

{% macro index_columns() %}
{{ samples.rounded("100 * exp(moved)", 1) }} AS like_for_like_index,
{{ samples.rounded("100 * (exp(step) - 1)", 1) }} AS change_percent
{% endmacro %}

{# A whole report: the share of openings that meet the `condition`, for each subject, and like for like by month. #}
{% macro share_report(condition) %}
{% set judgement %}{{ texts.is_readable(on_skills=false) }} AS is_known, coalesce({{ condition }}, false) AS is_hit{% endset %}
WITH {{ texts.judged(on_skills=false) }},
chosen AS (
    SELECT {{ filters.subject() }} AS code, {{ samples.opening() }}, {{ judgement }}
    FROM openings AS o
    WHERE {{ filters.passes() }}
),
{{ samples.shares("chosen", "code") }},
{{ paired_months(judgement, "employer, is_named, is_known, is_hit", "$by = 'month'") }},
{{ samples.shares("paired", "month, is_later") }},
subjects AS (
    SELECT b.*, later.share - earlier.share AS step
    FROM chosen_shares AS b
    LEFT JOIN paired_shares AS later ON later.month = b.code AND later.is_later = 1
    LEFT JOIN paired_shares AS earlier ON earlier.month = b.code AND earlier.is_later = 0
    WHERE b.code IS NOT NULL
),
{{ chained("subjects", "code") }},
levels AS (
    SELECT *, max(CASE WHEN step IS NULL THEN share END) OVER (PARTITION BY run) + moved AS level FROM subjects_chained
)
SELECT
    coalesce(c.title, b.code) AS subject,
    b.hits AS openings,
    {{ samples.percent("b.share", 1) }} AS percent,
    {{ samples.percent("CASE WHEN b.level < 0 THEN 0 WHEN b.level > 1 THEN 1 ELSE b.level END", 1) }} AS like_for_like_percent,
    b.counted AS openings_sample,
    {{ samples.base_columns(texts.caveat()) }}
FROM levels AS b
LEFT JOIN occupations AS c ON c.code = b.code
ORDER BY CASE WHEN $by = 'month' THEN b.code END, b.counted DESC, b.code
LIMIT $top
{% endmacro %}
