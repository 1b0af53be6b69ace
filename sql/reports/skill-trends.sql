-- The skills whose share of openings rose and fell most, from one period to the next, over sources that cover both.
-- param top integer = 10: how many rising skills, and how many falling
-- param period_days integer = 90: the length of each period, or half of the days that there are if that is less
-- params filters min_sample uncapped
WITH {{ texts.judged() }},
dated AS (
    SELECT
        o.opening_key, o.published_on, s.origin, s.first_day, s.last_day, {{ samples.opening() }},
        {{ texts.is_readable() }} AS is_known
    FROM openings AS o
    {{ panels.join_origin() }}
    WHERE {{ filters.passes() }} AND {{ panels.covers("o.published_on") }}
),
-- The later period ends with the latest origin that has an earlier one to show a change from. A scrape has four weeks.
lasting AS (
    SELECT min(published_on) AS first_day, latest AS last_day
    FROM (
        SELECT origin, published_on, max(published_on) OVER (PARTITION BY origin) AS latest
        FROM dated
        GROUP BY origin, published_on
    ) AS days
    WHERE published_on > latest - CAST(2 * $period_days AS INTEGER)
        AND published_on < latest - CAST(least($period_days - 1, 27) AS INTEGER)
    GROUP BY origin, latest
),
periods AS (
    SELECT last_day, CAST(least($period_days, floor((date_diff('day', first_day, last_day) + 1) / 2)) AS INTEGER) AS days
    FROM (SELECT min(first_day) AS first_day, max(last_day) AS last_day FROM lasting) AS span
),
chosen AS (
    SELECT s.*, CASE WHEN s.published_on > p.last_day - p.days THEN 1 ELSE 0 END AS cell
    FROM dated AS s
    CROSS JOIN periods AS p
    WHERE s.published_on > p.last_day - 2 * p.days AND s.published_on <= p.last_day AND CASE
        WHEN s.published_on > p.last_day - p.days THEN {{ panels.covers("s.published_on - p.days") }}
        ELSE {{ panels.covers("s.published_on + p.days") }}
    END
),
{{ samples.weighed("chosen", "cell") }},
{{ texts.shares_naming("opening_skills", "tag") }},
changes AS (
    SELECT
        s.tag,
        {% for name, cell in (("earlier", 0), ("later", 1)) %}
        sum(CASE WHEN s.cell = {{ cell }} THEN s.weight / b.weight ELSE 0 END) AS {{ name }},
        CAST(sum(CASE WHEN s.cell = {{ cell }} THEN s.counted ELSE 0 END) AS BIGINT) AS {{ name }}_count,
        {% endfor %}
        max(s.employers) AS employers,
        max(s.largest_employer_percent) AS largest_employer_percent
    FROM opening_skills_shares AS s
    JOIN chosen_base AS b ON b.cell = s.cell
    WHERE (SELECT count(*) FROM chosen_base WHERE is_enough) = 2
    GROUP BY s.tag
    HAVING max(s.counted) >= $min_sample
),
-- Agresti and Caffo's margin adds a hit and a miss to each period, so that a share of nought is not taken for certain.
{% macro variance(share, n) %}({{ share }} * {{ n }} + 1) * ((1 - {{ share }}) * {{ n }} + 1) / power({{ n }} + 2, 3){% endmacro %}
margins AS (
    SELECT
        c.*, round(c.later - c.earlier, 7) AS change,
        {{ samples.Z }} * sqrt({{ variance("c.earlier", "e.independent") }} + {{ variance("c.later", "l.independent") }}) AS margin
    FROM changes AS c
    JOIN chosen_base AS e ON e.cell = 0
    JOIN chosen_base AS l ON l.cell = 1
),
ranked AS (
    SELECT *, row_number() OVER (PARTITION BY change > 0 ORDER BY abs(change) DESC, tag) AS place
    FROM margins
    WHERE change <> 0
)
SELECT
    r.tag,
    CASE WHEN abs(r.change) <= r.margin THEN 'unclear' WHEN r.change > 0 THEN 'rising' ELSE 'falling' END AS direction,
    {{ samples.percent("r.earlier", 1) }} AS earlier_percent,
    {{ samples.percent("r.later", 1) }} AS percent,
    {{ samples.percent("r.change", 1) }} AS change_points,
    {{ samples.percent("r.margin", 1) }} AS margin_points,
    p.last_day - p.days + 1 AS period_start,
    p.last_day AS period_end,
    r.earlier_count AS earlier_openings,
    r.later_count AS openings,
    b.counted AS openings_sample,
    b.known_percent,
    r.employers,
    r.largest_employer_percent,
    {{ texts.caveat() }} AS caveat
FROM ranked AS r
CROSS JOIN periods AS p
JOIN chosen_base AS b ON b.cell = 1
WHERE r.place <= $top
ORDER BY r.change DESC, r.tag
