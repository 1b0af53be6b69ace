-- The jobs that were open on each day, with an index that a new board does not move. `since` and `until` choose the days.
-- param last_days integer = 365: without `since`, how many days to show
-- params filters min_sample
{% macro number(day) %}date_diff('day', DATE '2000-01-01', {{ day }}){% endmacro %}
WITH gaps AS (SELECT vacancy_id, closed_on, reopened_on FROM vacancy_closings WHERE reopened_on IS NOT NULL),
-- A job that came back was not open in between.
stretches AS (
    SELECT vacancy_id, lag(reopened_on) OVER (PARTITION BY vacancy_id ORDER BY closed_on) AS reopened_on, closed_on FROM gaps
    UNION ALL
    SELECT vacancy_id, max(reopened_on), NULL FROM gaps GROUP BY vacancy_id
),
spans AS (
    SELECT
        {{ samples.opening() }}, s.is_watched,
        {{ number("coalesce(g.reopened_on, CASE WHEN NOT s.is_watched THEN o.published_on END, o.first_seen_on)") }} AS opens,
        {{ number("coalesce(g.closed_on - 1, o.closed_on - 1, o.open_until)") }} AS ends,
        {{ number("s.first_day") }} AS first_day,
        {{ number("s.last_day") }} AS last_day
    FROM openings AS o
    {{ panels.join_origin() }}
    LEFT JOIN stretches AS g ON g.vacancy_id = CASE WHEN o.postings = 1 THEN o.vacancy_id END
    WHERE {{ filters.passes(dates=false) }} AND coalesce(o.closed_on, o.open_until) IS NOT NULL
),
grouped AS (
    SELECT is_watched, opens, ends, first_day, last_day, sum(n) AS n FROM spans WHERE opens <= ends GROUP BY 1, 2, 3, 4, 5
),
-- The days on which an opening counts: at all, in its day's panel, and in the next day's panel as the day before.
counts AS (
    SELECT 'open' AS kind, opens, ends, n FROM grouped
    UNION ALL
    SELECT 'later', greatest(opens, first_day + 1), least(ends, last_day), n FROM grouped WHERE is_watched
    UNION ALL
    SELECT 'earlier', greatest(opens, first_day) + 1, least(ends + 1, last_day), n FROM grouped WHERE is_watched
),
shown AS (
    SELECT greatest(opens, coalesce({{ number("$since") }}, ends - $last_days + 1)) AS opens, ends
    FROM (
        SELECT min(opens) AS opens, least(max(ends), {{ number("least(coalesce($until, current_date), current_date)") }}) AS ends
        FROM grouped
    ) AS known
    WHERE opens IS NOT NULL
),
events AS (
    SELECT 'shown' AS kind, s.ends - numbers.n AS day, 0 AS n
    FROM shown AS s
    JOIN {{ filters.numbers(4) }} ON s.ends - numbers.n >= s.opens
    UNION ALL
    SELECT kind, opens, n FROM counts WHERE opens <= ends
    UNION ALL
    SELECT kind, ends + 1, -n FROM counts WHERE opens <= ends
),
stocks AS (
    SELECT
        {% for kind in ("open", "later", "earlier") %}
        CAST(sum(sum(CASE WHEN kind = '{{ kind }}' THEN n ELSE 0 END)) OVER (ORDER BY day ROWS UNBOUNDED PRECEDING) AS BIGINT)
            AS {{ kind }}_count,
        {% endfor %}
        count(CASE WHEN kind = 'shown' THEN 1 END) > 0 AS is_shown,
        day
    FROM events
    GROUP BY day
),
days AS (
    SELECT t.*, CASE WHEN t.day > s.opens THEN {{ panels.growth("later_count", "earlier_count") }} END AS step
    FROM stocks AS t
    CROSS JOIN shown AS s
    WHERE t.is_shown
),
{{ panels.chained("days", "day") }},
-- An employer's size is how many jobs it has open. These are the days on which each size gains or loses an employer.
resized AS (
    SELECT day, sum(n) AS change, sum(sum(n)) OVER (PARTITION BY employer ORDER BY day ROWS UNBOUNDED PRECEDING) AS size
    FROM (
        SELECT r.employer, CASE e.sign WHEN 1 THEN greatest(r.opens, s.opens) ELSE r.ends + 1 END AS day, e.sign * r.n AS n
        FROM spans AS r
        JOIN shown AS s ON r.is_named AND r.opens <= r.ends AND r.opens <= s.ends AND r.ends >= s.opens
        CROSS JOIN (SELECT 1 AS sign UNION ALL SELECT -1) AS e
    ) AS moves
    GROUP BY employer, day
),
sizes AS (
    SELECT size, day, sum(sum(employers)) OVER (PARTITION BY size ORDER BY day ROWS UNBOUNDED PRECEDING) AS employers
    FROM (
        SELECT size, day, 1 AS employers FROM resized
        UNION ALL
        SELECT size - change, day, -1 FROM resized
        UNION ALL
        SELECT r.size, d.day, 0 FROM (SELECT DISTINCT size FROM resized) AS r CROSS JOIN days AS d
    ) AS moves
    WHERE size > 0
    GROUP BY size, day
),
bases AS (SELECT day, CAST(sum(employers) AS BIGINT) AS employers, max(size) AS largest FROM sizes WHERE employers > 0 GROUP BY day)
SELECT
    DATE '2000-01-01' + CAST(d.day AS INTEGER) AS day, d.open_count AS openings, {{ panels.index_columns() }},
    d.later_count AS openings_compared, coalesce(b.employers, 0) AS employers,
    {{ samples.percent("b.largest", "d.open_count") }} AS largest_employer_percent
FROM days_chained AS d
LEFT JOIN bases AS b ON b.day = d.day
ORDER BY d.day
