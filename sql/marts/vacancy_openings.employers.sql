-- Each employer's postings are grouped apart from all others, so the same `digest` gives the same openings.
-- A requisition can join two employers' postings, so those that have any share one digest.
-- So do agencies, which copy one another's ads. An employer is one if at least half of its ads say so.
WITH employers AS (
    SELECT
        company_id,
        count(*) AS postings,
        bool_or(requisition_id IS NOT NULL) AS has_requisitions,
        company_id IS NOT NULL AND NOT has_requisitions AND 2 * count_if(is_agency_ad) >= postings AS is_agency,
        sum(hash(
            id, content_hash, company_id, is_agency_ad, board, requisition_id, country_code, places, published_on,
            first_seen_on
        )) AS contents
    FROM job_vacancies
    GROUP BY company_id
),
digests AS (
    SELECT
        company_id,
        postings,
        is_agency,
        (hash(sum(contents) OVER pool) >> 1)::BIGINT AS digest
    FROM employers
    WINDOW pool AS (PARTITION BY has_requisitions, is_agency, if(has_requisitions OR is_agency, NULL, company_id))
)
SELECT
    company_id,
    is_agency,
    digest,
    -- Null where the earlier openings stand. The others are grouped a part at a time, which bounds memory.
    CASE WHEN is_new THEN sum(postings) OVER (PARTITION BY is_new ORDER BY digest) // $postings_at_once END AS part
FROM (SELECT *, digest NOT IN (SELECT digest FROM earlier) AS is_new FROM digests)
