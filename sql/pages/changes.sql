-- What happened to each opening's postings after they were first seen, newest first.
WITH versions AS (
    SELECT *, nullif(concat_ws(
        ' ',
        replace(concat_ws('–', format('{:,.2f}', salary::DOUBLE), format('{:,.2f}', salary_max::DOUBLE)), '.00', ''),
        currency_code,
        salary_frequency
    ), '') AS pay
    FROM vacancy_versions
),
events AS (
    SELECT new.vacancy_id, new.first_seen_on AS day, 'changed' AS event, concat_ws(
        ' ',
        if(new.title <> old.title, 'The title was “' || old.title || '”.', NULL),
        if(new.location IS DISTINCT FROM old.location, 'The place was ' || coalesce(old.location, 'not given') || '.', NULL),
        if(new.pay IS DISTINCT FROM old.pay, 'The pay was ' || coalesce(old.pay, 'not given') || '.', NULL),
        if(new.description IS DISTINCT FROM old.description, 'The description was edited.', NULL)
    ) AS detail
    FROM versions AS new
    JOIN versions AS old ON old.vacancy_id = new.vacancy_id AND old.version = new.version - 1
    UNION ALL
    SELECT vacancy_id, closed_on, 'closed', if(reason = 'removed', 'The source removed it.', 'It was no longer listed.')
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
