-- An entity without postings stands for itself alone, so that every company's record is found through this table.
WITH entities AS (
    SELECT company_id FROM visa_filings
    UNION SELECT company_id FROM green_card_filings
    UNION SELECT company_id FROM sponsor_records
)
SELECT company_id, legal_company_id, score, evidence FROM employer_matches WHERE NOT is_doubtful
UNION ALL
SELECT company_id, company_id, 1, 'same name'
FROM entities
ANTI JOIN job_vacancies USING (company_id)
WHERE company_id IS NOT NULL
ORDER BY 1, 2
