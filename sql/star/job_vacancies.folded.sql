-- The repeats that say all that a finished month or year of a feed says. Of each unbroken run of sightings that are
-- alike, the first and the last stay. `listed_until` tells the closings that no read between the two lacked the posting.
WITH sightings AS (
    SELECT
        file_index,
        file_row_number,
        row_key,
        source,
        coalesce(listed_in, '') AS listed_in,
        observed_at,
        coalesce(listed_until, observed_at) AS listed_until,
        -- Null for what is never dropped. Only a live read is sure to be filed with the reads around it.
        CASE WHEN content_key IS NOT NULL AND load_id IN (SELECT id FROM staged_loads WHERE is_live)
            THEN hash(content_key, listed_in, updated_at)
        END AS state
    FROM repeats
    UNION ALL BY NAME
    -- A new content ends a run, and stays in its own file.
    SELECT row_key, source, coalesce(listed_in, '') AS listed_in, observed_at, observed_at AS listed_until
    FROM observations
),
reads AS (SELECT source, lower(coalesce(board, '')) AS listed_in, observed_at FROM staged_loads WHERE is_complete),
-- A saved reply ends every run, since it may be filed elsewhere and still hold a sighting in the middle of one.
saved AS (SELECT source, unnest(sightings) AS observed_at FROM staged_loads WHERE NOT is_live),
linked AS (
    SELECT
        sightings.* EXCLUDE (source, listed_in),
        coalesce(
            state = lead(state) OVER posting
                AND least(reads.observed_at, saved.observed_at, 'infinity') >= lead(sightings.observed_at) OVER posting,
            false
        ) AS goes_on
    FROM sightings
    ASOF LEFT JOIN reads
        ON sightings.source = reads.source AND sightings.listed_in = reads.listed_in AND listed_until < reads.observed_at
    ASOF LEFT JOIN saved ON sightings.source = saved.source AND listed_until < saved.observed_at
    WINDOW posting AS (PARTITION BY row_key ORDER BY sightings.observed_at, file_index, file_row_number)
),
ends AS (
    SELECT *
    FROM linked
    WINDOW posting AS (PARTITION BY row_key ORDER BY observed_at, file_index, file_row_number)
    QUALIFY NOT (goes_on AND lag(goes_on, 1, false) OVER posting)
),
kept AS (
    SELECT file_index, file_row_number, CASE WHEN goes_on THEN lead(listed_until) OVER posting END AS listed_until
    FROM ends
    WINDOW posting AS (PARTITION BY row_key ORDER BY observed_at, file_index, file_row_number)
)
SELECT repeats.* REPLACE (kept.listed_until AS listed_until)
FROM repeats
JOIN kept USING (file_index, file_row_number)
