-- Hires by country over the years.
-- param countries countries = US,BR,CO,EC: ISO codes or names, separated by commas
SELECT min(l.country) AS country, l.country_code, t.year, count(*) FILTER (WHERE strpos($countries, l.country_code) > 0
GROUP BY l.country_code, t.year
ORDER BY 1, t.year
