-- Open jobs that offer visa sponsorship, or whose employer has sponsored in the job's own country, each listed once.
-- param top integer = 50: how many rows
-- param remote boolean = false: only remote jobs; with a city, that city or remote in its country
-- param min_pay number: the least yearly pay in US dollars
-- param estimates boolean = false: let pay that a site estimated meet the least pay
-- param history_since integer: only count an employer's history that reaches this year
-- param include_closed boolean = false: include jobs that have closed or lapsed, or have no date
-- params since until country region city occupation title skill seniority workplace employer source
-- headline
WITH candidates AS (
    SELECT o.*
    FROM openings AS o
    WHERE ($include_closed OR o.open_until >= current_date) AND {{ filters.passes(places=false) }}
        AND ($min_pay IS NULL OR {{ pay.offered() }} >= $min_pay)
        AND (o.visa_sponsorship = 'yes' OR (
            o.visa_sponsorship IS NULL AND o.company_id IN (SELECT company_id FROM company_sponsorship WHERE has_sponsored)
        ))
),
-- Where each job can be done. A remote job that names its countries can be done in those alone.
places AS (
    SELECT c.opening_key, l.id, l.country_code, c.workplace = 'remote' AND c.remote_countries IS NULL AS is_remote
    FROM candidates AS c
    LEFT JOIN opening_places AS p ON p.opening_key = c.opening_key
    LEFT JOIN locations AS l ON l.id = p.location_id
    UNION ALL
    SELECT c.opening_key, NULL, substr(c.remote_countries, k.position, 2), true
    FROM candidates AS c
    JOIN (SELECT CAST(3 * n + 1 AS INTEGER) AS position FROM {{ filters.numbers(3) }}) AS k
        ON k.position < length(c.remote_countries)
    WHERE c.workplace = 'remote'
),
wanted_places AS (
    SELECT DISTINCT p.opening_key, p.country_code
    FROM places AS p
    WHERE ({{ filters.any_of("p.country_code", "country") }}
            OR (($remote OR strpos($workplace, 'remote') > 0) AND p.country_code IS NULL))
        AND (
            ($city IS NULL AND NOT $remote)
            OR p.id IN ({{ filters.cities() }})
            OR ($remote AND p.is_remote AND ($city IS NULL OR $country IS NOT NULL OR p.country_code IS NULL))
        )
),
sponsored AS (
    SELECT
        c.*, p.country_code AS sponsored_in, s.evidence,
        CASE
            WHEN c.visa_sponsorship IS NULL THEN 'history'
            WHEN s.evidence IS NULL THEN 'posting'
            ELSE 'posting and history'
        END AS basis,
        row_number() OVER (PARTITION BY c.opening_key ORDER BY s.evidence IS NULL, p.country_code) AS position_in_opening
    FROM candidates AS c
    JOIN wanted_places AS p ON p.opening_key = c.opening_key
    LEFT JOIN company_sponsorship AS s
        ON s.company_id = c.company_id AND s.country_code = p.country_code AND s.has_sponsored
        AND ($history_since IS NULL OR s.last_year >= $history_since)
    WHERE c.visa_sponsorship = 'yes' OR s.has_sponsored
)
SELECT
    j.title,
    j.company_name AS company,
    j.location,
    j.sponsored_in AS country_code,
    j.workplace,
    j.salary_yearly_usd,
    j.salary_is_estimate,
    j.basis,
    j.visa_evidence AS posting_says,
    j.evidence AS employer_history,
    w.median_filed_wage_usd,
    j.published_on,
    j.remote_url,
    j.vacancy_id
FROM sponsored AS j
LEFT JOIN filed_wages AS w
    ON w.company_id = j.company_id AND w.occupation_code = j.occupation_code AND j.sponsored_in = 'US'
WHERE j.position_in_opening = 1
ORDER BY j.basis DESC, j.published_on DESC NULLS LAST, j.vacancy_id
LIMIT $top
