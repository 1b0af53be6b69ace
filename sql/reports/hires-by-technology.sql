-- Hires by technology.
-- headline
SELECT j.technology, count(*) FILTER (WHERE a.is_hired) AS hires, count(*) AS applications
FROM hiring.fact_applications AS a
JOIN hiring.dim_jobs AS j ON j.job_id = a.job_id
GROUP BY j.technology
ORDER BY hires DESC, j.technology
