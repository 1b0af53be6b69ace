WITH hiring AS (
    SELECT
        company_id AS id,
        count(*) AS openings,
        median(salary_yearly_usd::DOUBLE) FILTER (NOT salary_is_estimate) AS median_yearly_usd
    FROM openings
    GROUP BY ALL
)
SELECT id AS key, id, name, remote_url, size, sector, rating, coalesce(openings, 0) AS openings, median_yearly_usd
FROM companies
LEFT JOIN hiring USING (id)
ORDER BY key
