SELECT DISTINCT '' AS key, unnest(string_split(countries, ',')) AS country_code FROM openings ORDER BY country_code
