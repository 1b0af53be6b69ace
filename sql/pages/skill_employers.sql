WITH asked AS (SELECT unnest(string_split(tags, ',')) AS tag, company_id FROM openings),
counted AS (SELECT tag, company_id, count(*) AS openings FROM asked WHERE company_id IS NOT NULL GROUP BY ALL),
leading_employers AS (
    FROM counted QUALIFY row_number() OVER (PARTITION BY tag ORDER BY openings DESC, company_id) <= 10
)
SELECT tag AS key, company_id, name AS company, openings
FROM leading_employers
JOIN companies ON id = company_id
ORDER BY key, openings DESC, company_id
