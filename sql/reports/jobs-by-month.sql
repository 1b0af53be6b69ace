-- Openings by the month of their publication. Those without a date are left out.
-- param country country: a code or name, such as DE or Germany
-- param since date: only postings published on or after this day
SELECT substr(CAST(v.published_on AS VARCHAR), 1, 7) AS month, count(*) AS openings
FROM job_vacancies AS v
JOIN vacancy_openings AS o ON o.vacancy_id = v.id AND o.is_primary
WHERE v.published_on IS NOT NULL
    AND ($country IS NULL OR v.id IN (
        SELECT vl.vacancy_id FROM vacancy_locations AS vl JOIN locations AS l ON l.id = vl.location_id
        WHERE l.country_code = $country
    ))
    AND ($since IS NULL OR v.published_on >= $since)
GROUP BY 1
ORDER BY 1
