WITH asked AS (
    SELECT unnest(string_split(tags, ',')) AS tag, company_id, if(salary_is_estimate, NULL, salary_yearly_usd::DOUBLE) AS pay
    FROM openings
)
SELECT
    t.tag AS key,
    t.tag,
    name,
    category,
    count(asked.tag) AS openings,
    count(DISTINCT company_id) AS employers,
    count(pay) AS openings_with_pay,
    median(pay) AS median_yearly_usd
FROM tags AS t
LEFT JOIN asked ON asked.tag = t.tag
GROUP BY ALL
ORDER BY key
