-- A version is kept as its first sighting, so that seeing it again changes no file.
WITH edited AS (
    SELECT row_key FROM sightings WHERE NOT is_removal GROUP BY ALL HAVING min(content_hash) <> max(content_hash)
),
-- Rows of one input that share an id are repeats, not edits.
one_for_each_input AS (
    SELECT file_index, file_row_number, row_key, turn, content_hash, first_seen_on, load_id
    FROM sightings
    SEMI JOIN edited USING (row_key)
    WHERE NOT is_removal
    QUALIFY turn = max(turn) OVER (PARTITION BY row_key, load_id, observed_at)
),
changes AS (
    SELECT *
    FROM one_for_each_input
    QUALIFY content_hash IS DISTINCT FROM lag(content_hash) OVER (PARTITION BY row_key ORDER BY turn)
)
SELECT
    file_index,
    file_row_number,
    row_key AS vacancy_id,
    first_seen_on,
    load_id,
    row_number() OVER posting AS version,
    lead(first_seen_on) OVER posting AS replaced_on
FROM changes
WINDOW posting AS (PARTITION BY row_key ORDER BY turn)
QUALIFY count(*) OVER (PARTITION BY row_key) > 1
