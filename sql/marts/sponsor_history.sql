WITH filed AS (
    SELECT
        l.company_id,
        'US' AS country_code,
        f.fiscal_year AS year,
        count(*) AS filings,
        count(*) FILTER (f.status = 'certified') AS certified_filings,
        median(f.wage_yearly_usd) FILTER (f.status = 'certified') AS median_filed_wage_usd
    FROM visa_filings AS f
    JOIN employer_links AS l ON l.legal_company_id = f.company_id
    GROUP BY ALL
),
permanent AS (
    SELECT
        l.company_id,
        'US' AS country_code,
        g.fiscal_year AS year,
        count(*) AS green_card_filings,
        count(*) FILTER (starts_with(g.status, 'certified')) AS certified_green_card_filings
    FROM green_card_filings AS g
    JOIN employer_links AS l ON l.legal_company_id = g.company_id
    GROUP BY ALL
),
registered AS (
    SELECT
        l.company_id,
        r.country_code,
        r.year,
        sum(r.approvals) AS approvals,
        sum(r.denials) AS denials,
        bool_or(r.is_licensed) AS is_licensed,
        bool_and(r.has_left) AS has_left,
        string_agg(DISTINCT r.register, ',' ORDER BY r.register) AS registers
    FROM register_totals AS r
    JOIN employer_links AS l ON l.legal_company_id = r.company_id
    GROUP BY ALL
)
-- Grouped and not joined, since filings without a year belong together too.
SELECT company_id, country_code, year, max(COLUMNS(* EXCLUDE (company_id, country_code, year)))
FROM (FROM filed UNION ALL BY NAME FROM permanent UNION ALL BY NAME FROM registered)
GROUP BY company_id, country_code, year
ORDER BY company_id, country_code, year
