-- A group with one occupation may be listed twice under one code, and a join must find it once.
SELECT file_index, file_row_number
FROM contested
QUALIFY row_number() OVER (PARTITION BY row_key ORDER BY occupation_level = 'detailed' DESC, recency DESC) = 1
