-- An occupation follows from what the digest covers, so earlier answers stand.
WITH answers AS (
    SELECT DISTINCT digest, occupation_code, confidence, evidence FROM earlier
    UNION ALL
    SELECT digest, occupation_code, confidence, evidence FROM computed WHERE occupation_code IS NOT NULL
)
SELECT id AS vacancy_id, occupation_code, confidence, evidence, digest
FROM asked
JOIN answers USING (digest)
