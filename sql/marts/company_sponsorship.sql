WITH totals AS (
    SELECT
        company_id,
        country_code,
        max(year) FILTER (certified_filings > 0 OR approvals > 0 OR is_licensed) AS last_year,
        sum(filings) AS filings,
        sum(certified_filings) AS certified_filings,
        sum(approvals) AS approvals,
        sum(denials) AS denials,
        bool_or(is_licensed) AS is_licensed,
        string_agg(DISTINCT registers, ',' ORDER BY registers) AS registers
    FROM sponsor_history
    GROUP BY ALL
),
wages AS (
    SELECT l.company_id, 'US' AS country_code, median(f.wage_yearly_usd) AS median_filed_wage_usd
    FROM visa_filings AS f
    JOIN employer_links AS l ON l.legal_company_id = f.company_id
    WHERE f.status = 'certified'
    GROUP BY ALL
),
worded AS (
    SELECT *, nullif(concat_ws(
        '; ',
        CASE WHEN certified_filings > 0 THEN
            format('{:,} certified LCA filing{}', certified_filings, if(certified_filings = 1, '', 's'))
        END,
        CASE WHEN approvals > 0 THEN format(
            '{:,} approved {}{}',
            approvals, if(country_code = 'US', 'H-1B petition', 'LMIA position'), if(approvals = 1, '', 's')
        ) END,
        CASE WHEN is_licensed THEN if(country_code = 'GB', 'licensed for skilled workers', 'recognised sponsor') END
    ), '') AS words
    FROM totals
)
SELECT
    *,
    CASE WHEN words IS NOT NULL THEN true END AS has_sponsored,
    words || coalesce(' (latest ' || last_year || ')', '') AS evidence
FROM worded
LEFT JOIN wages USING (company_id, country_code)
ORDER BY company_id, country_code
