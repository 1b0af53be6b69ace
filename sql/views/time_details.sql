SELECT d.date AS source_fetch_date, d.year AS source_year, d.month AS source_month, d.day AS source_day
FROM dates AS d
WHERE d.date IN (SELECT last_seen_on FROM job_vacancies)
