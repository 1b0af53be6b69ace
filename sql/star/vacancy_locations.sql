SELECT id AS vacancy_id, unnest(places).id AS location_id FROM job_vacancies
