SELECT
    file_index,
    file_row_number,
    row_key AS vacancy_id,
    row_number() OVER (PARTITION BY row_key ORDER BY closed_on, reopened_on NULLS LAST, reason) AS closing,
    closed_on,
    reopened_on,
    reason
FROM closings
