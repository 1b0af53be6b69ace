-- All the postings of each pool that a changed employer is in, or was in.
WITH changed AS (SELECT DISTINCT coalesce(company_id, '') AS company_id FROM changed_job_vacancies),
stale_pools AS (
    SELECT pool FROM pools WHERE coalesce(company_id, '') IN (FROM changed)
    UNION
    SELECT pool FROM earlier WHERE coalesce(company_id, '') IN (FROM changed)
)
SELECT id AS vacancy_id
FROM job_vacancies
WHERE coalesce(company_id, '') IN (SELECT coalesce(company_id, '') FROM pools SEMI JOIN stale_pools USING (pool))
UNION ALL
SELECT vacancy_id FROM earlier SEMI JOIN stale_pools USING (pool)
