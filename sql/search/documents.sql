-- One row for each opening, as the search index and Algolia take it.
WITH history AS (
    SELECT
        company_id,
        coalesce(list(country_code ORDER BY country_code) FILTER (has_sponsored), []) AS sponsored_in,
        list(evidence ORDER BY country_code) FILTER (has_sponsored) AS records
    FROM company_sponsorship
    GROUP BY company_id
)
SELECT
    o.vacancy_id AS id,
    o.id AS opening_id,
    o.title,
    v.description,
    o.company_id,
    o.company_name,
    o.location,
    o.country_code,
    coalesce(string_split(o.countries, ','), []) AS countries,
    coalesce([place FOR place IN o.places IF place.city IS NOT NULL], []) AS cities,
    coalesce(list_distinct([place.region FOR place IN o.places]), []) AS regions,
    coalesce('Worldwide' IN string_split(o.remote_regions, ','), false) AS is_worldwide,
    o.workplace,
    o.seniority,
    o.employment_type,
    coalesce(string_split(o.tags, ','), []) AS skills,
    coalesce(string_split(o.preferred_tags, ','), []) AS preferred_skills,
    o.occupation_code,
    o.min_years_experience,
    o.min_degree,
    coalesce(string_split(o.languages, ','), []) AS languages,
    o.salary::DOUBLE AS salary,
    o.salary_max::DOUBLE AS salary_max,
    o.currency_code,
    o.salary_frequency,
    o.salary_yearly_usd::DOUBLE AS salary_yearly_usd,
    o.salary_is_estimate,
    if(o.salary_is_estimate, NULL, round(o.salary_yearly_usd)::BIGINT) AS offered_yearly_usd,
    o.visa_sponsorship,
    list_sort(coalesce(
        list_intersect(string_split(o.countries, ','), if(o.visa_sponsorship = 'no', NULL, sponsored_in)), []
    )) AS sponsored_countries,
    list_filter(cities, lambda place: place.country_code IN sponsored_countries) AS sponsored_cities,
    -- Of an employer that no filing or register names, nothing is known.
    if(sponsored_in IS NULL, NULL, sponsored_countries <> []) AS has_sponsored,
    records[list_position(sponsored_in, sponsored_countries[1])] AS sponsor_record,
    o.requires_right_to_work,
    o.has_relocation_package,
    o.published_at,
    o.first_seen_on,
    o.closed_on,
    o.open_until,
    o.provider_id,
    string_split(o.providers, ',') AS providers,
    string_split(o.sources, ',') AS sources,
    o.remote_url
FROM job_vacancies AS v
JOIN openings AS o ON o.vacancy_id = v.id
LEFT JOIN history ON history.company_id = o.company_id
