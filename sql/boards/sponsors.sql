-- The legal entities that have sponsored in each country. The UK and Dutch registers give no sizes.
WITH sizes AS (
    SELECT 'US' AS country_code, company_id, count(*) AS size FROM visa_filings WHERE status = 'certified' GROUP BY ALL
    UNION ALL
    SELECT 'US', company_id, count(*) FROM green_card_filings WHERE starts_with(status, 'certified') GROUP BY ALL
    UNION ALL
    SELECT country_code, company_id, sum(approvals) FROM register_totals WHERE approvals > 0 OR is_licensed GROUP BY ALL
)
-- A petition follows a filing, so their sum would count most workers twice.
SELECT s.country_code, c.id AS legal_company_id, c.name AS sponsor, CAST(max(s.size) AS BIGINT) AS size
FROM sizes AS s
JOIN companies AS c ON c.id = s.company_id
GROUP BY ALL
ORDER BY size DESC NULLS LAST, legal_company_id
