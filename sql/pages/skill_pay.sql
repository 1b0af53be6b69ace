WITH asked AS (
    SELECT unnest(string_split(tags, ',')) AS tag, coalesce(seniority, 'not_stated') AS seniority, salary_yearly_usd::DOUBLE AS pay
    FROM openings
    WHERE salary_yearly_usd IS NOT NULL AND NOT salary_is_estimate
)
SELECT
    tag AS key,
    seniority,
    count(*) AS openings,
    round(quantile_cont(pay, 0.25)) AS p25_yearly_usd,
    round(median(pay)) AS median_yearly_usd,
    round(quantile_cont(pay, 0.75)) AS p75_yearly_usd
FROM asked
GROUP BY ALL
ORDER BY key, median_yearly_usd DESC, seniority
