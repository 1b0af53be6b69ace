-- Openings by country. One that is offered in several countries counts in each.
-- param top integer = 50: how many rows
-- param since date: only postings published on or after this day
-- param every_posting boolean = false: count cross-posts and reposts separately
-- headline
SELECT l.country_code, count(DISTINCT v.id) AS openings, count(DISTINCT v.company_id) AS companies
FROM job_vacancies AS v
JOIN vacancy_openings AS o ON o.vacancy_id = v.id AND ($every_posting OR o.is_primary)
JOIN vacancy_locations AS vl ON vl.vacancy_id = v.id
JOIN locations AS l ON l.id = vl.location_id
WHERE l.country_code IS NOT NULL AND ($since IS NULL OR v.published_on >= $since)
GROUP BY l.country_code
ORDER BY openings DESC, l.country_code
LIMIT $top
