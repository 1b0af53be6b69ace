-- The newest version of a row stays. Its hash says when it last changed, and a complete read when it was removed.
WITH sighted AS (
    SELECT
        file_index,
        file_row_number,
        row_key,
        recency,
        listed_in,
        observed_at,
        row_hash IS DISTINCT FROM lag(row_hash) OVER (PARTITION BY row_key ORDER BY recency) AS is_change
    FROM contested
),
spans AS (
    SELECT
        arg_max(file_index, recency) AS file_index,
        arg_max(file_row_number, recency) AS file_row_number,
        max(listed_in) AS listed_in,
        min(observed_at) AS first_seen_at,
        max(observed_at) AS last_seen_at,
        arg_max(observed_at, recency) FILTER (is_change) AS changed_at
    FROM sighted
    GROUP BY row_key
)
SELECT
    file_index,
    file_row_number,
    first_seen_at::DATE AS first_seen_on,
    last_seen_at::DATE AS last_seen_on,
    changed_at::DATE AS changed_on,
    reads.observed_at::DATE AS removed_on
FROM spans
ASOF LEFT JOIN (SELECT * FROM closing_reads WHERE source = 'jboard') AS reads
    ON spans.listed_in = reads.listed_in AND last_seen_at < reads.observed_at
