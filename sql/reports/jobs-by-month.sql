-- Openings by the month of their publication, with an index that a new source does not move. The undated are left out.
-- params filters min_sample
WITH chosen AS (
    SELECT CAST(date_trunc('month', o.published_on) AS DATE) AS first_day, {{ samples.opening() }}
    FROM openings AS o
    WHERE o.published_on IS NOT NULL AND {{ filters.passes() }}
),
{{ samples.counted("chosen", "first_day") }},
-- Four weeks of each month are compared, so that neither its length nor its weekends count.
{{ panels.paired_months(needed="day(o.published_on) <= 28") }},
months AS (
    SELECT b.*, p.later, {{ panels.growth("coalesce(p.later, 0)", "coalesce(p.earlier, 0)") }} AS step
    FROM chosen_base AS b
    LEFT JOIN (
        SELECT month, CAST(sum(n * is_later) AS BIGINT) AS later, sum(n * (1 - is_later)) AS earlier
        FROM paired
        GROUP BY month
    ) AS p ON p.month = {{ filters.month_name("b.first_day") }}
),
{{ panels.chained("months", "first_day") }}
SELECT
    {{ filters.month_name("first_day") }} AS month, counted AS openings, {{ panels.index_columns() }},
    later AS openings_compared, employers, largest_employer_percent
FROM months_chained
ORDER BY first_day
