WITH listed AS (SELECT id, unnest(string_split(tags, ',')) AS tag, preferred_tags FROM job_vacancies)
SELECT
    id AS vacancy_id,
    tag,
    CASE WHEN contains(',' || preferred_tags || ',', ',' || tag || ',') THEN 'preferred' ELSE 'required' END AS requirement
FROM listed
