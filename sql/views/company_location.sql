-- Spellings of one place make one row, so that joins on the company do not multiply it.
SELECT c.name AS company, min(v.location) AS location, l.city, l.region AS state, l.country_code AS country
FROM job_vacancies AS v
JOIN companies AS c ON c.id = v.company_id
JOIN vacancy_locations AS vl ON vl.vacancy_id = v.id
JOIN locations AS l ON l.id = vl.location_id
GROUP BY c.name, l.city, l.region, l.country_code
