-- The openings published most recently. Those without a date come last.
-- param top integer = 20: how many rows
-- param country country: a code or name, such as DE or Germany
-- param since date: only postings published on or after this day
-- param every_posting boolean = false: count cross-posts and reposts separately
SELECT v.published_on, v.title, v.company_name AS company, v.location, v.salary_yearly_usd, v.provider_id, v.remote_url
FROM job_vacancies AS v
JOIN vacancy_openings AS o ON o.vacancy_id = v.id AND ($every_posting OR o.is_primary)
WHERE ($country IS NULL OR v.id IN (
        SELECT vl.vacancy_id FROM vacancy_locations AS vl JOIN locations AS l ON l.id = vl.location_id
        WHERE l.country_code = $country
    ))
    AND ($since IS NULL OR v.published_on >= $since)
ORDER BY v.published_at DESC NULLS LAST, v.first_seen_on DESC, v.id
LIMIT $top
