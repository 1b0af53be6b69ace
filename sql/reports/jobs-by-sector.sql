-- Openings by sector: the posting's own, else its employer's.
-- param top integer = 20: how many rows
-- param country country: a code or name, such as DE or Germany
-- param since date: only postings published on or after this day
-- param every_posting boolean = false: count cross-posts and reposts separately
SELECT coalesce(v.sector, c.sector) AS sector, count(*) AS openings, count(DISTINCT v.company_id) AS companies
FROM job_vacancies AS v
JOIN vacancy_openings AS o ON o.vacancy_id = v.id AND ($every_posting OR o.is_primary)
LEFT JOIN companies AS c ON c.id = v.company_id
WHERE coalesce(v.sector, c.sector) IS NOT NULL
    AND ($country IS NULL OR v.id IN (
        SELECT vl.vacancy_id FROM vacancy_locations AS vl JOIN locations AS l ON l.id = vl.location_id
        WHERE l.country_code = $country
    ))
    AND ($since IS NULL OR v.published_on >= $since)
GROUP BY coalesce(v.sector, c.sector)
ORDER BY openings DESC, 1
LIMIT $top
