SELECT location_id, min(country) AS country, min(country_code) AS country_code FROM fact_applications GROUP BY 1 ORDER BY 1
