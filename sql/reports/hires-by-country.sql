-- Hires by country over the years.
-- param countries countries = US,BR,CO,EC: codes or names, separated by commas
SELECT min(l.country) AS country, l.country_code, t.year, count(*) FILTER (WHERE a.is_hired) AS hires
FROM hiring.fact_applications AS a
JOIN hiring.dim_locations AS l ON l.location_id = a.location_id
JOIN hiring.dim_times AS t ON t.date_id = a.date_id
WHERE strpos($countries, l.country_code) > 0
GROUP BY l.country_code, t.year
ORDER BY 1, t.year
