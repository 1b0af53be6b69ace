-- Yearly pay in US dollars by job title.
-- param top integer = 20: how many rows
-- param title text: only titles that contain this
-- param estimates boolean = false: include pay that a site estimated
-- param country country: a code or name, such as DE or Germany
-- param since date: only postings published on or after this day
-- param every_posting boolean = false: count cross-posts and reposts separately
-- headline
SELECT
    min(v.title) AS title,
    count(*) AS openings,
    round(round(percentile_cont(0.25) WITHIN GROUP (ORDER BY CAST(v.salary_yearly_usd AS DOUBLE)), 4)) AS p25_yearly_usd,
    round(round(percentile_cont(0.5) WITHIN GROUP (ORDER BY CAST(v.salary_yearly_usd AS DOUBLE)), 4)) AS median_yearly_usd,
    round(round(percentile_cont(0.75) WITHIN GROUP (ORDER BY CAST(v.salary_yearly_usd AS DOUBLE)), 4)) AS p75_yearly_usd
FROM job_vacancies AS v
JOIN vacancy_openings AS o ON o.vacancy_id = v.id AND ($every_posting OR o.is_primary_for_pay)
WHERE v.salary_yearly_usd IS NOT NULL AND ($estimates OR NOT v.salary_is_estimate)
    AND ($title IS NULL OR strpos(lower(v.title), lower($title)) > 0)
    AND ($country IS NULL OR v.id IN (
        SELECT vl.vacancy_id FROM vacancy_locations AS vl JOIN locations AS l ON l.id = vl.location_id
        WHERE l.country_code = $country
    ))
    AND ($since IS NULL OR v.published_on >= $since)
GROUP BY lower(v.title)
ORDER BY openings DESC, 1
LIMIT $top
