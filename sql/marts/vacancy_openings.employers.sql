-- Each employer's postings are grouped apart from all others, so the same `digest` gives the same openings.
-- A requisition can join two employers' postings, so those that have any share one digest.
WITH employers AS (
    SELECT
        company_id,
        count(*) AS postings,
        bool_or(requisition_id IS NOT NULL) AS has_requisitions,
        sum(hash(id, content_hash, company_id, board, requisition_id, country_code, places, published_on, first_seen_on))
            AS contents
    FROM job_vacancies
    GROUP BY ALL
),
digests AS (
    SELECT
        company_id,
        postings,
        (hash(sum(contents) OVER (PARTITION BY if(has_requisitions, NULL, coalesce(company_id, '')))) >> 1)::BIGINT AS digest
    FROM employers
)
SELECT
    company_id,
    digest,
    -- Null where the earlier openings stand. The others are grouped a part at a time, which bounds memory.
    CASE WHEN is_new THEN sum(postings) OVER (PARTITION BY is_new ORDER BY digest) // $postings_at_once END AS part
FROM (SELECT *, digest NOT IN (SELECT digest FROM earlier) AS is_new FROM digests)
