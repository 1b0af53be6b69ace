-- Openings by the month of their publication. Those without a date are left out.
-- param country text: an ISO code such as DE
-- param since date: only postings published on or after this day
SELECT substr(CAST(v.published_on AS VARCHAR), 1, 7) AS month, count(*) AS openings
FROM job_vacancies AS v
JOIN vacancy_openings AS o ON o.vacancy_id = v.id AND o.is_primary
WHERE v.published_on IS NOT NULL
    AND ($country IS NULL OR v.country_code = upper($country)) AND ($since IS NULL OR v.published_on >= $since)
GROUP BY 1
ORDER BY 1
