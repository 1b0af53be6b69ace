-- The one place that says what an opening's pay, places and dates are, and until when it is open.
WITH postings AS NOT MATERIALIZED (
    SELECT
        v.* EXCLUDE (id, open_until),
        o.opening_id AS id,
        v.id AS vacancy_id,
        o.is_primary,
        o.is_primary_for_pay,
        if(v.closed_on IS NULL, v.open_until, NULL) AS open_until,
        c.occupation_code,
        o.has_others
    FROM job_vacancies AS v
    JOIN (vacancy_openings AS o LEFT JOIN vacancy_occupations AS c ON c.vacancy_id = o.vacancy_id) ON o.vacancy_id = v.id
),
-- Most openings have one posting, and need no grouping.
single AS (
    SELECT *, 1 AS postings, provider_id AS providers, source AS sources, vacancy_id AS first_seen_vacancy_id
    FROM postings
    WHERE NOT has_others
),
merged AS (
    SELECT
        id,
        count(*) AS postings,
        array_to_string(list_sort(list_distinct(list(provider_id))), ',') AS providers,
        array_to_string(list_sort(list_distinct(list(source))), ',') AS sources,
        any_value(COLUMNS(['vacancy_id', 'provider_id', 'remote_url', 'title', 'content_hash'])) FILTER (is_primary),
        any_value(COLUMNS([
            'salary', 'salary_max', 'currency_code', 'salary_frequency', 'salary_yearly_usd', 'salary_is_estimate'
        ])) FILTER (is_primary_for_pay),
        -- What the primary posting leaves out, another may say.
        arg_max(
            COLUMNS([
                'company_id', 'company_name', 'sector', 'location', 'country_code', 'workplace', 'seniority',
                'employment_type', 'occupation_code', 'min_years_experience', 'min_degree', 'languages'
            ]),
            (is_primary, vacancy_id)
        ),
        -- A cross-post may carry only a snippet, so the skills are those of the posting that names most.
        arg_max_null(COLUMNS(['tags', 'preferred_tags']), (coalesce(length(tags), 0), is_primary, vacancy_id)),
        list_sort(list_distinct(flatten(list(places)))) AS places,
        nullif(array_to_string(list_sort(list_distinct(flatten(list(string_split(remote_countries, ','))))), ','), '')
            AS remote_countries,
        nullif(array_to_string(list_sort(list_distinct(flatten(list(string_split(remote_regions, ','))))), ','), '')
            AS remote_regions,
        -- What any posting says holds for all of them, and a no outweighs a yes.
        min(visa_sponsorship) AS visa_sponsorship,
        arg_min(visa_evidence, (visa_sponsorship, vacancy_id)) FILTER (visa_sponsorship IS NOT NULL) AS visa_evidence,
        arg_min(vacancy_id, (first_seen_on, published_at, vacancy_id)) AS first_seen_vacancy_id,
        bool_or(COLUMNS([
            'has_whole_text', 'has_skill_list', 'requires_right_to_work', 'has_relocation_package', 'security_clearance'
        ])),
        min(COLUMNS(['published_at', 'published_on', 'first_seen_on'])),
        max(COLUMNS(['last_seen_on', 'open_until'])),
        CASE WHEN count(closed_on) = count(*) THEN max(closed_on) END AS closed_on
    FROM postings
    WHERE has_others
    GROUP BY id
)
SELECT
    *,
    CAST('0x' || left(md5(id), 15) AS BIGINT) AS opening_key,
    coalesce(CAST('0x' || left(md5(company_id), 15) AS BIGINT), -opening_key) AS company_key,
    nullif(array_to_string(list_sort(list_distinct(
        list_concat([place.country_code FOR place IN places], string_split(remote_countries, ','))
    )), ','), '') AS countries
FROM (FROM single UNION ALL BY NAME FROM merged)
