-- The latest decision on a case stays, so a row without a date never displaces one that has it.
-- On one day a withdrawal or an expiry is the later event, and a whole row is better than one cut down to a few columns.
SELECT file_index, file_row_number
FROM contested
QUALIFY row_number() OVER (
    PARTITION BY row_key
    ORDER BY
        decided_on DESC NULLS LAST,
        ends_with(status, 'withdrawn') OR ends_with(status, 'expired') DESC,
        list_count([company_name, job_title, occupation_code_text, worksite_state, CAST(wage AS VARCHAR)]) DESC,
        recency DESC
) = 1
