-- Worked out once for job_vacancies, vacancy_versions and vacancy_closings. It reads no posting's text.
CREATE TABLE sightings AS
SELECT
    file_index,
    file_row_number,
    row_key,
    row_number() OVER (PARTITION BY row_key ORDER BY recency) AS turn,
    notice,
    source,
    listed_in,
    load_id,
    observed_at,
    listed_until,
    content_hash,
    first_seen_on,
    last_seen_on,
    closed_on,
    open_until,
    expires_at,
    sponsorship_flag,
    visa_sponsorship,
    visa_evidence,
    employer_key,
    company_id,
    company_name,
    company_url
FROM contested;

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
    WHERE notice IS NULL AND source IN (SELECT source FROM closing_reads)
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
        file_index,
        file_row_number,
        row_key,
        closed_on,
        first_value(CASE WHEN notice IS NULL THEN first_seen_on END IGNORE NULLS)
            OVER (posting ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING) AS reopened_on
    FROM sightings
    WHERE row_key IN (SELECT row_key FROM sightings WHERE notice = 'removal')
    WINDOW posting AS (PARTITION BY row_key ORDER BY turn)
    -- Reads overlap, so a removal can come twice. One of a posting that was never seen closes nothing.
    QUALIFY notice = 'removal' AND turn > 1 AND lag(notice) OVER posting IS NULL
)
SELECT * FROM (SELECT *, 'missing' AS reason FROM missing UNION ALL SELECT *, 'removed' FROM removed)
QUALIFY reopened_on IS NOT NULL
    OR row_number() OVER (PARTITION BY row_key, reopened_on ORDER BY closed_on, reason) = 1
