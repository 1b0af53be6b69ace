-- The wages themselves, since medians cannot be added up. It reads no posting, so a feed's read does not redo it.
SELECT
    concat_ws(' ', current_occupation_code, fiscal_year, worksite_state) AS key,
    fiscal_year,
    worksite_city,
    company_id,
    list(wage_yearly_usd::FLOAT) AS wages
FROM visa_filings
WHERE status = 'certified' AND wage_yearly_usd IS NOT NULL
    AND current_occupation_code IS NOT NULL AND fiscal_year IS NOT NULL
GROUP BY ALL
ORDER BY key
