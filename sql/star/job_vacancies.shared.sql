-- Worked out once for job_vacancies, vacancy_versions and vacancy_closings. It reads no posting's text.
CREATE TABLE contents AS
SELECT
    file_index, file_row_number, content_key, content_hash, expires_at, sponsorship_flag, visa_sponsorship, visa_evidence,
    employer_key, company_id, company_name, company_url,
    row_key, recency, source, listed_in, load_id, record_number, updated_at, observed_at,
    first_seen_on, last_seen_on, closed_on, open_until
FROM contested;

-- Each sighting, with the place where its content is staged. A content's own row is its first sighting.
CREATE TABLE sightings AS
WITH staged AS (
    SELECT DISTINCT ON (content_key) content_key, file_index, file_row_number, content_hash, sponsorship_flag
    FROM contents
    ORDER BY content_key, file_index, file_row_number
),
sighted AS (
    SELECT
        * EXCLUDE (expires_at, visa_sponsorship, visa_evidence, employer_key, company_id, company_name, company_url),
        false AS is_removal
    FROM contents
    UNION ALL BY NAME
    SELECT repeats.* EXCLUDE (file_index, file_row_number), staged.* EXCLUDE content_key, repeats.content_key IS NULL AS is_removal
    FROM repeats
    LEFT JOIN staged USING (content_key)
)
SELECT * EXCLUDE (recency, id, saved_at), row_number() OVER (PARTITION BY row_key ORDER BY recency) AS turn FROM sighted;

CREATE TABLE closings AS
WITH listed AS (
    SELECT
        file_index,
        file_row_number,
        row_key,
        source,
        max(coalesce(listed_until, observed_at)) OVER later AS listed_until,
        -- A saved reply may not name its board.
        coalesce(last_value(listed_in IGNORE NULLS) OVER later, '') AS listed_in,
        lead(observed_at) OVER later AS seen_again_at
    FROM sightings
    WHERE NOT is_removal AND source IN (SELECT source FROM closing_reads)
    WINDOW later AS (PARTITION BY row_key ORDER BY observed_at, turn)
),
missing AS (
    SELECT file_index, file_row_number, row_key, reads.observed_at::DATE AS closed_on, seen_again_at::DATE AS reopened_on
    FROM listed
    ASOF JOIN closing_reads AS reads
        ON listed.source = reads.source AND listed.listed_in = reads.listed_in AND listed_until < reads.observed_at
    WHERE seen_again_at IS NULL OR reads.observed_at < seen_again_at
),
removed AS (
    SELECT
        lag(file_index) OVER posting AS file_index,
        lag(file_row_number) OVER posting AS file_row_number,
        row_key,
        closed_on,
        first_value(CASE WHEN NOT is_removal THEN first_seen_on END IGNORE NULLS)
            OVER (posting ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) AS reopened_on
    FROM sightings
    WHERE row_key IN (SELECT row_key FROM sightings WHERE is_removal)
    WINDOW posting AS (PARTITION BY row_key ORDER BY turn)
    -- Reads overlap, so a removal can come twice. One of a posting that was never seen closes nothing.
    QUALIFY is_removal AND turn > 1 AND NOT lag(is_removal) OVER posting
)
SELECT * FROM (SELECT *, 'missing' AS reason FROM missing UNION ALL SELECT *, 'removed' FROM removed)
QUALIFY reopened_on IS NOT NULL
    OR row_number() OVER (PARTITION BY row_key, reopened_on ORDER BY closed_on, reason) = 1
