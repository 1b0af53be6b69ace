SELECT id AS vacancy_id, unnest(string_split(tags, ',')) AS tag FROM job_vacancies
