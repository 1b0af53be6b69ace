-- The openings published most recently. Those without a date come last.
-- param top integer = 20: how many rows
-- param country text: an ISO code such as DE
-- param since date: only postings published on or after this day
-- param every_posting boolean = false: count cross-posts and reposts separately
SELECT v.published_on, v.title, v.company_name AS company, v.location, v.salary_yearly_usd, v.provider_id, v.remote_url
FROM job_vacancies AS v
JOIN vacancy_openings AS o ON o.vacancy_id = v.id AND ($every_posting OR o.is_primary)
WHERE ($country IS NULL OR v.country_code = upper($country)) AND ($since IS NULL OR v.published_on >= $since)
ORDER BY v.published_at DESC NULLS LAST, v.first_seen_on DESC, v.id
LIMIT $top
