SELECT company_id AS key, legal_company_id, name, evidence
FROM employer_links
JOIN companies ON id = legal_company_id
ORDER BY key, score DESC, name
