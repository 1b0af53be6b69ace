-- The skills that openings ask for most often.
-- param top integer = 20: how many rows
-- param country country: a code or name, such as DE or Germany
-- param since date: only postings published on or after this day
-- param every_posting boolean = false: count cross-posts and reposts separately
-- headline
WITH counted AS (
    SELECT v.id
    FROM job_vacancies AS v
    JOIN vacancy_openings AS o ON o.vacancy_id = v.id AND ($every_posting OR o.is_primary)
    WHERE ($country IS NULL OR v.id IN (
        SELECT vl.vacancy_id FROM vacancy_locations AS vl JOIN locations AS l ON l.id = vl.location_id
        WHERE l.country_code = $country
    ))
    AND ($since IS NULL OR v.published_on >= $since)
)
SELECT t.tag, count(*) AS openings, round(100.0 * count(*) / (SELECT count(*) FROM counted), 1) AS percent
FROM counted AS c
JOIN vacancy_tags AS t ON t.vacancy_id = c.id
GROUP BY t.tag
ORDER BY openings DESC, t.tag
LIMIT $top
