-- Wages rise, so only an occupation's latest three fiscal years count.
WITH recent AS (
    SELECT current_occupation_code AS code, fiscal_year, wage_yearly_usd::DOUBLE AS wage
    FROM visa_filings
    WHERE status = 'certified' AND wage_yearly_usd IS NOT NULL
    QUALIFY coalesce(fiscal_year, 0) > coalesce(max(fiscal_year) OVER (PARTITION BY current_occupation_code), 0) - 3
)
SELECT
    code AS key,
    code AS occupation_code,
    title AS occupation,
    count(*) AS certified_filings,
    round(median(wage)) AS median_filed_wage_usd,
    min(fiscal_year) AS first_year,
    max(fiscal_year) AS last_year
FROM recent
JOIN occupations USING (code)
GROUP BY ALL
ORDER BY key
