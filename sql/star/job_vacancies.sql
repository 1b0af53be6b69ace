-- The newest version of a posting stays, with what all its sightings say together.
WITH spans AS (
    SELECT
        row_key,
        max(turn) AS turn,
        min(first_seen_on) AS first_seen_on,
        max(last_seen_on) AS last_seen_on,
        max(open_until) AS open_until
    FROM sightings
    WHERE notice IS NULL
    GROUP BY ALL
),
-- A feed may say that a job sponsors visas only by listing it a second time, under a filter.
flags AS (
    SELECT row_key, content_hash, max(sponsorship_flag) AS flag
    FROM sightings
    WHERE sponsorship_flag IS NOT NULL
    GROUP BY ALL
),
employers AS (
    SELECT row_key AS employer_key, company_id, company_name, company_url
    FROM sightings
    WHERE notice = 'employer'
    QUALIFY turn = max(turn) OVER (PARTITION BY row_key)
)
SELECT
    newest.file_index,
    newest.file_row_number,
    spans.first_seen_on,
    spans.last_seen_on,
    coalesce(newest.closed_on, closings.closed_on) AS closed_on,
    CASE WHEN spans.open_until IS NOT NULL THEN least(spans.open_until, newest.expires_at::DATE) END AS open_until,
    coalesce(newest.visa_sponsorship, CASE WHEN flag IS NOT NULL THEN 'yes' END) AS visa_sponsorship,
    coalesce(newest.visa_evidence, flag) AS visa_evidence,
    coalesce(employers.company_id, newest.company_id) AS company_id,
    coalesce(employers.company_name, newest.company_name) AS company_name,
    coalesce(employers.company_url, newest.company_url) AS company_url
FROM spans
JOIN sightings AS newest USING (row_key, turn)
LEFT JOIN (SELECT row_key, closed_on FROM closings WHERE reopened_on IS NULL) AS closings USING (row_key)
LEFT JOIN flags USING (row_key, content_hash)
LEFT JOIN employers USING (employer_key)
