SELECT v.id AS vacancy_id, occupation_code, confidence, evidence
FROM job_vacancies AS v
JOIN computed USING (title)
WHERE occupation_code IS NOT NULL
