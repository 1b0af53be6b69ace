-- A pass is held in memory whole.
SELECT id AS vacancy_id, row_number() OVER () // 1200000 AS pass
FROM job_vacancies
WHERE (SELECT count(*) FROM job_vacancies) > 1200000
