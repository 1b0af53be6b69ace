SELECT '' AS key, country_code FROM job_vacancies WHERE country_code IS NOT NULL GROUP BY ALL ORDER BY country_code
