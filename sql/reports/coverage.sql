-- What each source gives: its postings in each period, and the share of them that has each field.
-- param by all|year|month = year: the length of a period. Undated postings have a row without one
-- params filters
{% set fields = {
    "date": "v.published_on IS NOT NULL",
    "employer": "v.company_id IS NOT NULL",
    "place": "coalesce(v.country_code, v.remote_countries, v.remote_regions) IS NOT NULL",
    "whole_text": "v.has_whole_text",
    "skills": "v.tags IS NOT NULL",
    "pay": "v.salary_yearly_usd IS NOT NULL AND NOT v.salary_is_estimate",
    "workplace": "v.workplace IS NOT NULL",
    "seniority": "v.seniority IS NOT NULL",
    "occupation": "o.occupation_code IS NOT NULL",
} %}
WITH by_employer AS (
    SELECT
        v.source,
        CASE WHEN $by = 'all' THEN 'all' ELSE substr(CAST(v.published_on AS VARCHAR), 1, CASE $by WHEN 'year' THEN 4 ELSE 7 END) END
            AS period,
        o.company_key > 0 AS is_named,
        {% for name, is_given in fields.items() %}count(CASE WHEN {{ is_given }} THEN 1 END) AS {{ name }}_count, {% endfor %}
        count(*) AS postings,
        CASE WHEN $every_posting THEN count(*) ELSE count(DISTINCT o.opening_key) END AS n
    FROM openings AS o
    JOIN vacancy_openings AS p ON p.opening_id = o.id
    JOIN job_vacancies AS v ON v.id = p.vacancy_id
    WHERE {{ filters.passes() }} AND {{ filters.any_of("v.source", "source") }}
    GROUP BY 1, 2, o.company_key
)
SELECT
    source, period, CAST(sum(postings) AS BIGINT) AS postings, CAST(sum(n) AS BIGINT) AS openings,
    {% for name in fields %}{{ samples.percent("sum(" ~ name ~ "_count)", "sum(postings)") }} AS {{ name }}_percent, {% endfor %}
    {{ samples.employer_counts() }}
FROM by_employer
GROUP BY source, period
ORDER BY source, period NULLS LAST
