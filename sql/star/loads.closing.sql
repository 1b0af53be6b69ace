-- The reads that show what is gone. Two kinds of complete read do not: one with a newly rejected record, which may be
-- the very row that seems to be missing, and one that is suddenly empty or half as long, until the next read agrees.
CREATE OR REPLACE VIEW closing_reads AS
WITH complete AS (
    SELECT
        source,
        lower(coalesce(board, '')) AS listed_in,
        observed_at,
        rows_read,
        rows_rejected > lag(rows_rejected, 1, 0) OVER reads
            OR NOT list_has_all(lag(rejected_keys, 1, []) OVER reads, rejected_keys) AS has_new_rejects,
        lag(rows_read) OVER reads AS rows_before
    FROM staged_loads
    WHERE is_complete
    WINDOW reads AS (PARTITION BY source, lower(board) ORDER BY observed_at, id)
)
SELECT source, listed_in, observed_at
FROM complete
WHERE NOT has_new_rejects AND (2 * rows_read >= rows_before OR (rows_read > 0 AND coalesce(rows_before, 0) < 10))
