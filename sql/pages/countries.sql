WITH named AS (
    SELECT unnest(list_concat([place.country_code FOR place IN places], string_split(remote_countries, ','))) AS country_code
    FROM openings
)
SELECT DISTINCT '' AS key, country_code FROM named WHERE country_code IS NOT NULL ORDER BY country_code
