SELECT
    v.title AS job_title,
    v.description AS job_description,
    c.name AS company,
    v.location,
    v.provider_id AS source,
    v.last_seen_on AS source_fetch_date
FROM job_vacancies AS v
LEFT JOIN companies AS c ON c.id = v.company_id
