-- Each spelling under which an employer has filed or trades. It reads no posting, so a feed's read does not redo it.
WITH named AS (
    SELECT company_id, company_name, trading_name FROM visa_filings
    UNION SELECT company_id, company_name, trading_name FROM green_card_filings
    UNION SELECT company_id, company_name, trading_name FROM sponsor_records
)
SELECT company_id AS key, max(name) AS name
FROM (SELECT company_id, unnest([company_name, trading_name]) AS name FROM named)
WHERE company_id IS NOT NULL AND name IS NOT NULL
GROUP BY company_id, lower(name)
ORDER BY key, name
