WITH used AS (SELECT unnest(places) AS place FROM mentions)
SELECT DISTINCT place.id, place.city, place.region, place.country_code, place.latitude, place.longitude
FROM used
ORDER BY 1
