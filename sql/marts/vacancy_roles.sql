SELECT v.id AS vacancy_id, unnest(string_split(computed.roles, ',')) AS role
FROM job_vacancies AS v
JOIN computed USING (title)
