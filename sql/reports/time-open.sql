-- How many days jobs stay open, by Kaplan and Meier's estimate: a job that is still open counts for as long as it was seen.
-- param by all|country|occupation|seniority|workplace = all: what each row is
-- param top integer = 20: how many rows
-- params filters min_sample uncapped
{% set start = "coalesce(o.published_on, o.first_seen_on)" %}
-- A job that was up before its board was first read is at risk of closing only from that age on.
WITH spans AS (
    SELECT
        {{ filters.subject() }} AS code, {{ samples.opening() }}, o.closed_on IS NOT NULL AS has_closed,
        CASE WHEN s.is_watched THEN greatest(0, date_diff('day', {{ start }}, o.first_seen_on)) ELSE 0 END AS entered,
        date_diff('day', {{ start }}, coalesce(o.closed_on, o.last_seen_on)) AS exited,
        s.has_closings OR s.is_watched AS shows_closings,
        o.published_on IS NOT NULL OR (s.is_watched AND o.first_seen_on > s.first_day) AS has_age
    FROM openings AS o
    {{ panels.join_origin() }}
    WHERE {{ filters.passes() }}
),
chosen AS (SELECT *, shows_closings AND has_age AND exited > entered AS is_known FROM spans WHERE code IS NOT NULL),
{{ samples.weighed("chosen", "code") }},
days AS (
    SELECT
        r.code,
        CASE WHEN e.sign = 1 THEN r.entered ELSE r.exited END AS day,
        sum(e.sign * r.n) AS joining,
        sum(e.sign * r.n * w.weight) AS joining_weight,
        sum(CASE WHEN e.sign < 0 AND r.has_closed THEN r.n ELSE 0 END) AS closing,
        sum(CASE WHEN e.sign < 0 AND r.has_closed THEN r.n * w.weight ELSE 0 END) AS closing_weight
    FROM chosen AS r
    {{ samples.join_weights("chosen", "code") }}
    CROSS JOIN (SELECT 1 AS sign UNION ALL SELECT -1) AS e
    WHERE r.is_known
    GROUP BY 1, 2
),
{% set so_far = "OVER (PARTITION BY code ORDER BY day ROWS UNBOUNDED PRECEDING)" %}
risks AS (
    SELECT *, sum(joining) {{ so_far }} - joining AS at_risk, sum(joining_weight) {{ so_far }} - joining_weight AS risk_weight
    FROM days
),
-- On a day with only a few jobs at risk, one closing would decide the whole curve.
curve AS (
    SELECT
        code,
        day,
        sum(ln(greatest(1 - closing_weight / risk_weight, 0.000001))) {{ so_far }} AS log_open,
        sqrt(sum(CASE WHEN closing < at_risk THEN closing_weight / risk_weight / (risk_weight - closing_weight) ELSE 0 END)
            {{ so_far }}) AS error
    FROM risks
    WHERE closing > 0 AND at_risk >= $min_sample
)
SELECT
    coalesce(t.title, b.code) AS subject,
    b.counted AS openings,
    (SELECT CAST(sum(d.closing) AS BIGINT) FROM days AS d WHERE d.code = b.code) AS closed,
    q.p25_days, q.median_days, q.p75_days, q.median_low_days, q.median_high_days,
    {{ samples.base_columns() }}
FROM chosen_base AS b
LEFT JOIN (
    SELECT
        {% for name, share, sign in (
            ("p25", 0.75, 0), ("median", 0.5, 0), ("p75", 0.25, 0), ("median_low", 0.5, -1), ("median_high", 0.5, 1)
        ) %}
        min(CASE WHEN exp(log_open + ({{ sign * samples.Z }}) * error * scale) < {{ share }} + 0.000001 THEN day END) AS {{ name }}_days,
        {% endfor %}
        code
    FROM (
        -- A single employer's jobs weigh one in all, and yet are a sample of many.
        SELECT c.*, sqrt(least(1, e.weight / e.independent)) AS scale FROM curve AS c JOIN chosen_base AS e ON e.code = c.code
    ) AS scaled
    GROUP BY code
) AS q ON q.code = b.code AND b.is_enough
LEFT JOIN occupations AS t ON t.code = b.code
WHERE b.counted > 0
ORDER BY b.counted DESC, b.code
LIMIT $top
