WITH entities AS (
    SELECT *, false AS is_doubtful FROM employer_links
    UNION ALL BY NAME
    SELECT * FROM employer_matches WHERE is_doubtful
)
SELECT e.company_id AS key, legal_company_id, name, evidence, is_doubtful
FROM entities AS e
JOIN companies ON id = legal_company_id
ORDER BY key, score DESC, name
