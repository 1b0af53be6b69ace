-- What happened to each opening's postings after they were first seen, newest first.
WITH versions AS (
    SELECT *, concat_ws(' ', concat_ws('–', format('{:,.2f}', salary::DOUBLE), format('{:,.2f}', salary_max::DOUBLE)), currency_code, salary_frequency) AS pay
    FROM vacancy_versions
),
events AS (
    SELECT new.vacancy_id, new.first_seen_on AS day, 'changed' AS event, concat_ws(
        ' ',
        CASE WHEN new.title <> old.title THEN 'The title was “' || old.title || '”.' END,
        CASE WHEN new.location IS DISTINCT FROM old.location THEN 'The place was ' || coalesce(old.location, 'not given') || '.' END,
        CASE WHEN new.pay <> old.pay THEN 'The pay was ' || coalesce(nullif(replace(old.pay, '.00', ''), ''), 'not given') || '.' END,
        CASE WHEN new.description IS DISTINCT FROM old.description THEN 'The description was edited.' END
    ) AS detail
    FROM versions AS new
    JOIN versions AS old ON old.vacancy_id = new.vacancy_id AND old.version = new.version - 1
    UNION ALL
    SELECT vacancy_id, closed_on, 'closed', if(reason = 'removed', 'The source removed it.', 'The source no longer listed it.')
    FROM vacancy_closings
    UNION ALL
    SELECT vacancy_id, reopened_on, 'reopened', NULL FROM vacancy_closings
)
SELECT opening_id AS key, day, event, provider_id, detail
FROM events
JOIN vacancy_openings USING (vacancy_id)
JOIN job_vacancies AS v ON v.id = vacancy_id
WHERE day IS NOT NULL
ORDER BY key, day DESC, event
