{# Trends that compare like with like: two periods are compared over the origins that cover both. #}
{% import "samples.sql" as samples %}
{% import "filters.sql" as filters %}
{% import "texts.sql" as texts %}

{% set SIDE_BY_SIDE_DAYS = 45 %}
{% set SCRAPE_DAYS = 27 %}

{#
`origins`: for the postings of each input, their origin and the days that it covers.

An origin is a board or a provider. One that is watched lists what is open, so it covers the days from its first read
to its last: of the jobs before that, it shows only the survivors. Files cover the days on which their postings were
published. Files that follow each other are one origin. One that runs beside an earlier file, or is a scrape, is another.
A file whose last four weeks are twice as busy as its earlier days is a scrape, and its older postings are survivors too.
Those days are counted as twice the postings' mean age, which one stray date hardly moves.
#}
{% macro origins() %}
{% set older %}sum(CASE WHEN v.published_on < v.recently THEN v.postings END){% endset %}
{% set older_days %}
(2 * sum(CASE WHEN v.published_on < v.recently THEN v.postings * date_diff('day', v.published_on, v.recently) END) / {{ older }} - 1)
{% endset %}
input_days AS (
    SELECT
        load_id, provider_id, board, published_on, count(*) AS postings, count(closed_on) AS closings,
        count(CASE WHEN first_seen_on < last_seen_on THEN 1 END) AS repeats,
        min(first_seen_on) AS first_read, max(coalesce(closed_on, last_seen_on)) AS last_read,
        max(published_on) OVER (PARTITION BY load_id, provider_id, board) - {{ SCRAPE_DAYS }} AS recently
    FROM job_vacancies
    GROUP BY load_id, provider_id, board, published_on
),
inputs AS (
    SELECT
        v.load_id, v.provider_id, coalesce(v.board, '') AS board,
        l.source || '/' || v.provider_id || '/' || lower(coalesce(l.board, v.board, '')) AS series,
        max(CASE WHEN l.is_live OR v.board IS NOT NULL THEN 1 ELSE 0 END) AS is_listing,
        sum(v.postings) AS postings, sum(v.repeats) AS repeats, sum(v.closings) AS closings,
        CASE
            WHEN sum(CASE WHEN v.published_on >= v.recently THEN v.postings END) / {{ SCRAPE_DAYS + 1 }}
                > 2 * {{ older }} / {{ older_days }} THEN max(v.recently)
            ELSE min(v.published_on)
        END AS first_published,
        min(v.published_on) AS oldest, max(v.published_on) AS last_published,
        min(v.first_read) AS first_read, max(v.last_read) AS last_read
    FROM input_days AS v
    JOIN loads AS l ON l.id = v.load_id
    GROUP BY 1, 2, 3, 4
),
judged_inputs AS (
    SELECT
        *,
        max(is_listing) OVER (PARTITION BY series) = 1
            OR (max(repeats) OVER (PARTITION BY series) > 0 AND count(*) OVER (PARTITION BY series) > 1) AS is_watched,
        max(last_published) OVER (
            PARTITION BY series ORDER BY first_published, load_id ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING
        ) > first_published + {{ SIDE_BY_SIDE_DAYS }}
            OR oldest < first_published - 7 AS stands_alone  {# a month that opens with a quiet weekend is no scrape #}
    FROM inputs
),
origins AS (
    SELECT
        load_id, provider_id, board, is_watched,
        dense_rank() OVER (ORDER BY origin) AS origin,
        2 * sum(closings) OVER (PARTITION BY origin) > sum(postings) OVER (PARTITION BY origin) AS has_closings,
        min(CASE WHEN is_watched THEN first_read ELSE first_published END) OVER (PARTITION BY origin) AS first_day,
        max(CASE WHEN is_watched THEN last_read ELSE last_published END) OVER (PARTITION BY origin) AS last_day
    FROM (
        SELECT *, CASE WHEN stands_alone AND NOT is_watched THEN series || load_id ELSE series END AS origin
        FROM judged_inputs
    ) AS named
)
{% endmacro %}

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
{{ origins() }},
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
{% set judgement %}{{ texts.is_readable() }} AS is_known, coalesce({{ condition }}, false) AS is_hit{% endset %}
WITH {{ texts.judged() }},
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
