-- What the filings and registers say of each legal entity in `uncertain`.
WITH records AS (
    SELECT company_id, worksite_city AS town, naics_code AS naics, job_title AS title FROM visa_filings
    UNION ALL
    SELECT company_id, worksite_city, naics_code, job_title FROM green_card_filings
    UNION ALL
    SELECT company_id, city, naics_code, NULL FROM sponsor_records
),
wanted AS (SELECT * FROM records WHERE company_id IN (SELECT legal_company_id FROM uncertain))
SELECT company_id, kind, value, count(*) AS uses
FROM (UNPIVOT wanted ON town, naics, title INTO NAME kind VALUE value)
GROUP BY ALL
