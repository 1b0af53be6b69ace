-- One row for each opening, as the search index and Algolia take it. `openings` is from openings.sql.
WITH history AS (
    SELECT company_id, list(country_code) AS sponsored_in FROM company_sponsorship WHERE has_sponsored GROUP BY company_id
)
SELECT
    v.id,
    opening_id,
    title,
    description,
    content_hash,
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
    openings.requires_right_to_work,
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
LEFT JOIN history USING (company_id)
