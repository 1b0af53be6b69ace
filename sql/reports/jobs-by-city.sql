-- Openings by city. One that is offered in several cities counts in each.
-- param top integer = 20: how many rows
-- param country country: a code or name, such as DE or Germany
-- param since date: only postings published on or after this day
-- param every_posting boolean = false: count cross-posts and reposts separately
SELECT l.city, l.region, l.country_code, count(*) AS openings, l.latitude, l.longitude
FROM job_vacancies AS v
JOIN vacancy_openings AS o ON o.vacancy_id = v.id AND ($every_posting OR o.is_primary)
JOIN vacancy_locations AS vl ON vl.vacancy_id = v.id
JOIN locations AS l ON l.id = vl.location_id
WHERE l.city IS NOT NULL
    AND ($country IS NULL OR l.country_code = $country) AND ($since IS NULL OR v.published_on >= $since)
GROUP BY l.id, l.city, l.region, l.country_code, l.latitude, l.longitude
ORDER BY openings DESC, l.city, l.id
LIMIT $top
