WITH days AS (SELECT DISTINCT date_id, application_date AS date FROM fact_applications)
SELECT *, year(date) AS year, quarter(date) AS quarter, month(date) AS month, day(date) AS day, isodow(date) AS weekday
FROM days
ORDER BY date
