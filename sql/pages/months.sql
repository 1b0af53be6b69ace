SELECT '' AS key, strftime(published_on, '%Y-%m') AS month, count(*) AS openings
FROM job_vacancies AS v
JOIN vacancy_openings AS o ON o.vacancy_id = v.id AND is_primary
WHERE published_on IS NOT NULL
GROUP BY ALL
ORDER BY month
