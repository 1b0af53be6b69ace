-- Of the rows that share a key, the newest stays.
SELECT file_index, file_row_number
FROM contested
QUALIFY row_number() OVER (PARTITION BY row_key ORDER BY recency DESC) = 1
