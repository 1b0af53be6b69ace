-- One row for each opening, as the search index and Algolia take it. `shown` holds the postings that may be shown.
WITH openings AS (
    SELECT
        opening_id,
        arg_max(vacancy_id, (is_primary, closed_on IS NULL, open_until IS NOT NULL, open_until, vacancy_id)) AS id,
        list_sort(list(DISTINCT provider_id)) AS providers
    FROM vacancy_openings
    JOIN shown ON shown.id = vacancy_id
    GROUP BY opening_id
)
SELECT
    v.id,
    opening_id,
    title,
    description,
    v.company_id,
    company_name,
    location,
    v.country_code,
    list_sort(list_distinct(
        list_concat([place.country_code FOR place IN places], string_split(remote_countries, ','))
    )) AS countries,
    coalesce([place FOR place IN places IF place.city IS NOT NULL], []) AS cities,
    workplace,
    seniority,
    employment_type,
    coalesce(string_split(v.tags, ','), []) AS skills,
    salary::DOUBLE AS salary,
    salary_max::DOUBLE AS salary_max,
    currency_code,
    salary_frequency,
    salary_yearly_usd::DOUBLE AS salary_yearly_usd,
    salary_is_estimate,
    CASE WHEN salary_is_estimate IS NOT TRUE THEN round(salary_yearly_usd)::BIGINT END AS offered_yearly_usd,
    visa_sponsorship,
    false AS has_sponsored,
    has_relocation_package,
    published_at,
    first_seen_on,
    closed_on,
    open_until,
    provider_id,
    providers,
    remote_url
FROM job_vacancies AS v
JOIN openings USING (id)
