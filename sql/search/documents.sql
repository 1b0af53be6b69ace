-- One row for each opening, as the search index and Algolia take it. `shown` holds the postings that may be shown.
WITH openings AS (
    SELECT
        opening_id,
        arg_max(vacancy_id, (is_primary, closed_on IS NULL, open_until IS NOT NULL, open_until, vacancy_id)) AS id,
        list_sort(list(DISTINCT provider_id)) AS providers,
        -- Cross-posts often leave the pay out. An employer's own figure beats an estimate.
        arg_max(pay, (pay.salary_is_estimate IS NOT TRUE, is_primary, coalesce(open_until, '0001-01-01'), vacancy_id))
            FILTER (coalesce(pay.salary, pay.salary_max) IS NOT NULL) AS pay,
        bool_or(has_relocation_package) AS relocation
    FROM vacancy_openings
    JOIN shown ON shown.id = vacancy_id
    GROUP BY opening_id
),
-- What any posting of the opening says holds for all of them, and a no outweighs a yes.
statements AS (
    SELECT opening_id, min(visa_sponsorship) AS says
    FROM vacancy_openings
    JOIN job_vacancies AS v ON v.id = vacancy_id AND visa_sponsorship IS NOT NULL
    GROUP BY opening_id
),
history AS (
    SELECT company_id, list(country_code) AS sponsored_in FROM company_sponsorship WHERE has_sponsored GROUP BY company_id
)
SELECT
    v.id,
    opening_id,
    title,
    description,
    company_id,
    company_name,
    location,
    country_code,
    list_sort(list_distinct(
        list_concat([place.country_code FOR place IN places], string_split(remote_countries, ','))
    )) AS countries,
    coalesce([place FOR place IN places IF place.city IS NOT NULL], []) AS cities,
    workplace,
    seniority,
    employment_type,
    coalesce(string_split(tags, ','), []) AS skills,
    pay.salary::DOUBLE AS salary,
    pay.salary_max::DOUBLE AS salary_max,
    pay.currency_code,
    pay.salary_frequency,
    pay.salary_yearly_usd::DOUBLE AS salary_yearly_usd,
    pay.salary_is_estimate,
    if(pay.salary_is_estimate, NULL, round(pay.salary_yearly_usd)::BIGINT) AS offered_yearly_usd,
    says AS visa_sponsorship,
    list_sort(coalesce(list_intersect(countries, if(says = 'no', NULL, sponsored_in)), [])) AS sponsored_countries,
    list_filter(cities, lambda place: place.country_code IN sponsored_countries) AS sponsored_cities,
    sponsored_countries <> [] AS has_sponsored,
    relocation AS has_relocation_package,
    published_at,
    first_seen_on,
    closed_on,
    open_until,
    provider_id,
    providers,
    remote_url
FROM job_vacancies AS v
JOIN openings USING (id)
LEFT JOIN statements USING (opening_id)
LEFT JOIN history USING (company_id)
