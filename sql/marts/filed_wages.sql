SELECT
    l.company_id,
    f.current_occupation_code AS occupation_code,
    count(*) AS certified_filings,
    CASE WHEN count(f.wage_yearly_usd) >= 5 THEN median(f.wage_yearly_usd) END AS median_filed_wage_usd
FROM visa_filings AS f
JOIN employer_links AS l ON l.legal_company_id = f.company_id
WHERE f.status = 'certified' AND f.current_occupation_code IS NOT NULL
    AND l.company_id IN (SELECT company_id FROM job_vacancies)
GROUP BY ALL
ORDER BY 1, 2
