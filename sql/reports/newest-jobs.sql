-- The openings published most recently. Those without a date come last.
-- param top integer = 20: how many rows
-- params filters
WITH newest AS (
    SELECT o.*
    FROM openings AS o
    WHERE {{ filters.passes() }}
    ORDER BY o.published_at DESC NULLS LAST, o.first_seen_on DESC, o.id
    LIMIT $top
),
others AS (
    SELECT p.opening_id, v.id, v.provider_id, v.remote_url
    FROM vacancy_openings AS p
    JOIN job_vacancies AS v ON v.id = p.vacancy_id
    WHERE $every_posting
)
SELECT
    o.published_on, o.title, o.company_name AS company, o.location, o.salary_yearly_usd,
    coalesce(p.provider_id, o.provider_id) AS provider_id,
    CASE WHEN $every_posting THEN p.remote_url ELSE o.remote_url END AS remote_url
FROM newest AS o
LEFT JOIN others AS p ON p.opening_id = o.id
ORDER BY o.published_at DESC NULLS LAST, o.first_seen_on DESC, o.id, p.id
LIMIT $top
