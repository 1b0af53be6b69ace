WITH filed AS (
    SELECT occupation_code, current_occupation_code, occupation_title FROM visa_filings
    UNION ALL
    SELECT occupation_code, current_occupation_code, occupation_title FROM green_card_filings
),
spellings AS (
    SELECT *, count(*) AS uses
    FROM filed
    WHERE occupation_code IS NOT NULL
    GROUP BY ALL
),
-- A code's own spellings come before those of the older codes that it succeeds.
candidates AS (
    SELECT code, title, 3 AS rank, 1 AS uses FROM computed
    UNION ALL
    SELECT occupation_code, occupation_title, 2, sum(uses) FROM spellings GROUP BY 1, 2
    UNION ALL
    SELECT current_occupation_code, occupation_title, 1, sum(uses) FROM spellings GROUP BY 1, 2
)
SELECT code, arg_max(title, (rank, uses, title)) AS title, left(code, 2) AS major_group
FROM candidates
GROUP BY code
ORDER BY code
