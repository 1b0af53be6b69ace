WITH spans AS (SELECT DISTINCT published_on, first_seen_on, last_seen_on, closed_on FROM job_vacancies),
days AS (SELECT DISTINCT unnest([published_on, first_seen_on, last_seen_on, closed_on]) AS date FROM spans)
SELECT date, year(date) AS year, quarter(date) AS quarter, month(date) AS month, day(date) AS day, isodow(date) AS weekday
FROM days
WHERE date IS NOT NULL
ORDER BY date
