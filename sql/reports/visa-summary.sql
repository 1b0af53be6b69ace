-- US visa filings in one row. A certified filing is not a granted visa.
-- param year integer: one fiscal year
SELECT
    count(*) AS filings,
    round(100.0 * count(*) FILTER (WHERE status = 'certified') / nullif(count(*), 0), 1) AS certified_percent,
    count(DISTINCT company_id) AS employers,
    round(percentile_cont(0.5) WITHIN GROUP (
        ORDER BY CASE WHEN status = 'certified' THEN CAST(wage_yearly_usd AS DOUBLE) END
    )) AS median_filed_wage_usd
FROM visa_filings
WHERE $year IS NULL OR fiscal_year = $year
