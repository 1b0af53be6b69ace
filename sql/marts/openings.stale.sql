-- Each posting that changed, and all the others of the openings that it is in or was in.
WITH changed AS (
    SELECT id AS vacancy_id FROM changed_job_vacancies
    UNION
    SELECT vacancy_id FROM changed_vacancy_occupations
    UNION
    SELECT vacancy_id FROM changed_vacancy_openings
),
touched AS (
    SELECT opening_id FROM changed_vacancy_openings
    UNION
    SELECT opening_id FROM vacancy_openings SEMI JOIN changed USING (vacancy_id)
)
FROM changed
UNION ALL
SELECT vacancy_id FROM vacancy_openings SEMI JOIN touched USING (opening_id)
