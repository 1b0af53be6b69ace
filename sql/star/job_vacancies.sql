-- The newest version of a posting stays, with the span of all its sightings.
SELECT
    file_index,
    file_row_number,
    min(first_seen_on) OVER posting AS first_seen_on,
    max(last_seen_on) OVER posting AS last_seen_on
FROM contested
WINDOW posting AS (PARTITION BY row_key)
QUALIFY row_number() OVER (PARTITION BY row_key ORDER BY recency DESC) = 1
