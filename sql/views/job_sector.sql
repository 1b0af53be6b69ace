SELECT DISTINCT title AS job_title, sector FROM job_vacancies WHERE sector IS NOT NULL
