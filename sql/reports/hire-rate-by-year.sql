-- The share of each year's applications that ended in a hire.
SELECT
    t.year,
    count(*) AS applications,
    count(*) FILTER (WHERE a.is_hired) AS hires,
    round(100.0 * count(*) FILTER (WHERE a.is_hired) / count(*), 2) AS hire_rate_percent
FROM hiring.fact_applications AS a
JOIN hiring.dim_times AS t ON t.date_id = a.date_id
GROUP BY t.year
ORDER BY t.year
