-- The other companies for which a legal entity's record counts.
SELECT legal_company_id AS key, company_id, name, evidence
FROM employer_matches
JOIN companies ON id = company_id
WHERE company_id <> legal_company_id AND NOT is_doubtful
ORDER BY key, score DESC, name
