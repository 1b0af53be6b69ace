-- The employers with the most openings.
-- param top integer = 20: how many rows
-- param country country: a code or name, such as DE or Germany
-- param since date: only postings published on or after this day
-- param every_posting boolean = false: count cross-posts and reposts separately
-- headline
SELECT c.id AS company_id, c.name AS company, count(*) AS openings, max(v.published_on) AS last_published_on
FROM job_vacancies AS v
JOIN vacancy_openings AS o ON o.vacancy_id = v.id AND ($every_posting OR o.is_primary)
JOIN companies AS c ON c.id = v.company_id
WHERE ($country IS NULL OR v.id IN (
        SELECT vl.vacancy_id FROM vacancy_locations AS vl JOIN locations AS l ON l.id = vl.location_id
        WHERE l.country_code = $country
    ))
    AND ($since IS NULL OR v.published_on >= $since)
GROUP BY c.id, c.name
ORDER BY openings DESC, c.id
LIMIT $top
