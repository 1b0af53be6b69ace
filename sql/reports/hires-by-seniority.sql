-- Hires by seniority.
SELECT j.seniority, count(*) FILTER (WHERE a.is_hired) AS hires, count(*) AS applications
FROM hiring.fact_applications AS a
JOIN hiring.dim_jobs AS j ON j.job_id = a.job_id
GROUP BY j.seniority
ORDER BY hires DESC, j.seniority
