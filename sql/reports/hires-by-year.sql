-- Hires by the year of the application.
SELECT t.year, count(*) AS hires
FROM hiring.fact_applications AS a
JOIN hiring.dim_times AS t ON t.date_id = a.date_id
WHERE a.is_hired
GROUP BY t.year
ORDER BY t.year
