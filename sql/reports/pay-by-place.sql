-- Yearly pay by city.
-- param top integer = 20: how many rows
-- params filters min_sample uncapped estimates money
WITH {{ pay.offers("id", "CASE WHEN l.city IS NOT NULL THEN l.id END AS id", filters.join_places()) }}
SELECT l.city, l.region, l.country_code, {{ pay.columns() }}
FROM offers_quantiles AS b
JOIN locations AS l ON l.id = b.id
ORDER BY b.counted DESC, l.city, l.region, l.country_code, l.id
