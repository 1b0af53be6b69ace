SELECT DISTINCT v.title AS job_title, c.name AS company, v.salary_yearly_usd AS estimated_salary
FROM job_vacancies AS v
LEFT JOIN companies AS c ON c.id = v.company_id
WHERE v.salary_yearly_usd IS NOT NULL
