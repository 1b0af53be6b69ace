WITH hiring AS (
    SELECT
        company_id AS id,
        count(*) AS openings,
        list(open_until) FILTER (open_until IS NOT NULL) AS open_until,
        count(salary_yearly_usd) FILTER (NOT salary_is_estimate) AS openings_with_pay,
        median(salary_yearly_usd::DOUBLE) FILTER (NOT salary_is_estimate) AS median_yearly_usd
    FROM openings
    GROUP BY ALL
),
sponsoring AS (
    SELECT
        company_id AS id,
        list_sort(list(country_code) FILTER (has_sponsored)) AS sponsored_in,
        max(COLUMNS(['certified_filings', 'certified_green_card_filings', 'approvals'])) FILTER (country_code = 'US'),
        max(last_year) AS last_year
    FROM company_sponsorship
    GROUP BY company_id
)
SELECT id AS key, * REPLACE (
    coalesce(openings, 0) AS openings,
    coalesce(openings_with_pay, 0) AS openings_with_pay,
    coalesce(open_until, []) AS open_until,
    coalesce(sponsored_in, []) AS sponsored_in
)
FROM companies
LEFT JOIN hiring USING (id)
LEFT JOIN sponsoring USING (id)
ORDER BY key
