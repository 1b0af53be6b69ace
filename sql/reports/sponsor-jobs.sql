-- Open jobs that offer visa sponsorship, or whose employer has sponsored in the job's own country, each listed once.
-- param top integer = 50: how many rows
-- param title text: only titles that contain this
-- param skill skill: only jobs that ask for this skill, such as python
-- param city text: only jobs in this city
-- param remote boolean = false: only remote jobs; with a city, that city or remote in its country
-- param country country: a code or name, such as DE or Germany
-- param min_pay number: the least yearly pay in US dollars
-- param estimates boolean = false: let pay that a site estimated meet the least pay
-- param history_since integer: only count an employer's history that reaches this year
-- param include_closed boolean = false: include jobs that have closed or lapsed, or have no date
-- headline
WITH candidates AS (
    SELECT
        v.id, o.opening_id, o.is_primary, v.title, v.company_id, v.company_name, v.location, v.workplace,
        v.remote_countries, v.salary_yearly_usd, v.salary_is_estimate, v.published_on, v.remote_url
    FROM job_vacancies AS v
    JOIN vacancy_openings AS o ON o.vacancy_id = v.id
    WHERE ($include_closed OR (v.closed_on IS NULL AND v.open_until >= current_date))
        AND ($title IS NULL OR strpos(lower(v.title), lower($title)) > 0)
        AND ($skill IS NULL OR strpos(',' || v.tags || ',', ',' || $skill || ',') > 0)
        AND ($min_pay IS NULL OR (v.salary_yearly_usd >= $min_pay AND ($estimates OR NOT v.salary_is_estimate)))
),
-- What any posting of the opening says holds for all of them, and a no outweighs a yes.
statements AS (
    SELECT o.opening_id, min(v.visa_sponsorship) AS says, min(v.visa_evidence) AS sentence
    FROM job_vacancies AS v
    JOIN vacancy_openings AS o ON o.vacancy_id = v.id
    WHERE v.visa_sponsorship IS NOT NULL
    GROUP BY o.opening_id
),
countries AS (SELECT country_code FROM locations UNION SELECT country_code FROM company_sponsorship),
-- Where each job can be done. A remote job that names its countries can be done in those alone.
places AS (
    SELECT c.id, l.city, l.country_code, c.workplace = 'remote' AND c.remote_countries IS NULL AS is_remote
    FROM candidates AS c
    LEFT JOIN vacancy_locations AS vl ON vl.vacancy_id = c.id
    LEFT JOIN locations AS l ON l.id = vl.location_id
    UNION ALL
    SELECT c.id, NULL, n.country_code, true
    FROM candidates AS c
    JOIN (SELECT country_code FROM countries UNION SELECT $country) AS n
        ON strpos(c.remote_countries, n.country_code) > 0
    WHERE c.workplace = 'remote' AND c.remote_countries IS NOT NULL
),
-- A city brings its country with it.
wanted_places AS (
    SELECT DISTINCT p.id, p.country_code
    FROM places AS p
    WHERE ($country IS NULL OR p.country_code = $country OR ($remote AND p.country_code IS NULL))
        AND (
            ($city IS NULL AND NOT $remote)
            OR lower(p.city) = lower($city)
            OR ($remote AND p.is_remote AND ($city IS NULL OR $country IS NOT NULL OR p.country_code IS NULL))
        )
),
sponsored AS (
    SELECT
        c.*, p.country_code, t.sentence, s.evidence,
        CASE
            WHEN t.says IS NULL THEN 'history'
            WHEN s.evidence IS NULL THEN 'posting'
            ELSE 'posting and history'
        END AS basis,
        row_number() OVER (
            PARTITION BY c.opening_id
            ORDER BY s.evidence IS NULL, c.is_primary DESC, c.id, p.country_code
        ) AS position_in_opening
    FROM candidates AS c
    JOIN wanted_places AS p ON p.id = c.id
    LEFT JOIN statements AS t ON t.opening_id = c.opening_id
    LEFT JOIN company_sponsorship AS s
        ON s.company_id = c.company_id AND s.country_code = p.country_code AND s.has_sponsored
        AND ($history_since IS NULL OR s.last_year >= $history_since)
    WHERE t.says = 'yes' OR (t.says IS NULL AND s.has_sponsored)
)
SELECT
    j.title,
    j.company_name AS company,
    j.location,
    j.country_code,
    j.workplace,
    j.salary_yearly_usd,
    j.salary_is_estimate,
    j.basis,
    j.sentence AS posting_says,
    j.evidence AS employer_history,
    w.median_filed_wage_usd,
    j.published_on,
    j.remote_url,
    j.id AS vacancy_id
FROM sponsored AS j
LEFT JOIN vacancy_occupations AS k ON k.vacancy_id = j.id
LEFT JOIN filed_wages AS w
    ON w.company_id = j.company_id AND w.occupation_code = k.occupation_code AND j.country_code = 'US'
WHERE j.position_in_opening = 1
ORDER BY j.basis DESC, j.published_on DESC NULLS LAST, j.id
LIMIT $top
