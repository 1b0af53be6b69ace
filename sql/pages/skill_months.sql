WITH asked AS (
    SELECT unnest(string_split(v.tags, ',')) AS tag, strftime(published_on, '%Y-%m') AS month
    FROM job_vacancies AS v
    JOIN vacancy_openings AS o ON o.vacancy_id = v.id AND is_primary
    WHERE published_on IS NOT NULL
)
SELECT tag AS key, month, count(*) AS openings FROM asked GROUP BY ALL ORDER BY key, month
