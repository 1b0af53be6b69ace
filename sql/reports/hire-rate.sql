-- The share of all applications that ended in a hire.
-- headline
SELECT
    count(*) AS applications,
    count(*) FILTER (WHERE a.is_hired) AS hires,
    round(100.0 * count(*) FILTER (WHERE a.is_hired) / nullif(count(*), 0), 2) AS hire_rate_percent
FROM hiring.fact_applications AS a
