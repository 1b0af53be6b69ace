SELECT company_id AS key, strftime(published_on, '%Y-%m') AS month, count(*) AS openings
FROM openings
WHERE company_id IS NOT NULL AND published_on IS NOT NULL
GROUP BY ALL
ORDER BY key, month
