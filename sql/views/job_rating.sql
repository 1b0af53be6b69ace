SELECT DISTINCT v.title AS job_title, c.name AS company, c.rating, CAST(5 AS DOUBLE) AS max_rating
FROM job_vacancies AS v
JOIN companies AS c ON c.id = v.company_id
WHERE c.rating IS NOT NULL
