-- The newest version of a posting stays, with what all its sightings say together.
WITH spans AS (
    SELECT
        row_key,
        max(turn) AS turn,
        min(first_seen_on) AS first_seen_on,
        max(last_seen_on) AS last_seen_on,
        max(open_until) AS open_until
    FROM sightings
    WHERE NOT is_removal
    GROUP BY ALL
),
-- A feed may say that a job sponsors visas only by listing it a second time, under a filter.
flags AS (
    SELECT row_key, content_hash, max(sponsorship_flag) AS flag
    FROM sightings
    WHERE sponsorship_flag IS NOT NULL
    GROUP BY ALL
),
newest AS (SELECT * FROM sightings SEMI JOIN spans USING (row_key, turn))
SELECT
    newest.file_index,
    newest.file_row_number,
    newest.source,
    newest.listed_in,
    newest.load_id,
    newest.record_number,
    newest.updated_at,
    newest.observed_at,
    spans.first_seen_on,
    spans.last_seen_on,
    coalesce(newest.closed_on, closings.closed_on) AS closed_on,
    CASE WHEN spans.open_until IS NOT NULL THEN least(spans.open_until, content.expires_at::DATE) END AS open_until,
    coalesce(content.visa_sponsorship, CASE WHEN flag IS NOT NULL THEN 'yes' END) AS visa_sponsorship,
    coalesce(content.visa_evidence, flag) AS visa_evidence,
    coalesce(employers.company_id, content.company_id) AS company_id,
    coalesce(employers.company_name, content.company_name) AS company_name,
    coalesce(employers.company_url, content.company_url) AS company_url
FROM newest
JOIN contents AS content USING (file_index, file_row_number)
JOIN spans ON spans.row_key = newest.row_key
LEFT JOIN closings ON closings.row_key = newest.row_key AND closings.reopened_on IS NULL
LEFT JOIN flags ON flags.row_key = newest.row_key AND flags.content_hash = newest.content_hash
LEFT JOIN provider_employers AS employers ON employers.id = content.employer_key
