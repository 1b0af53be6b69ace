-- The postings of one pool are grouped apart from all others. An employer is a pool, with two exceptions.
-- Those that share a requisition with another are one pool. So are agencies, which copy one another's ads.
CREATE OR REPLACE TABLE pools AS
WITH shared_requisitions AS (
    SELECT board, requisition_id
    FROM job_vacancies
    WHERE requisition_id IS NOT NULL
    GROUP BY ALL
    HAVING min(coalesce(company_id, '')) <> max(coalesce(company_id, ''))
),
sharing AS (
    SELECT DISTINCT coalesce(company_id, '') AS company_id
    FROM job_vacancies AS v
    SEMI JOIN shared_requisitions AS s ON v.board IS NOT DISTINCT FROM s.board AND v.requisition_id = s.requisition_id
),
counted AS (
    SELECT
        company_id,
        count(*) AS postings,
        company_id IS NOT NULL AND count(requisition_id) = 0 AND 2 * count_if(is_agency_ad) >= postings AS is_agency
    FROM job_vacancies
    GROUP BY company_id
)
SELECT
    *,
    CASE
        WHEN is_agency THEN 'all agencies'
        WHEN coalesce(company_id, '') IN (FROM sharing) THEN 'shared requisitions'
        ELSE coalesce(company_id, '')
    END AS pool
FROM counted
