WITH totals AS (
    SELECT
        company_id,
        country_code,
        max(year) FILTER (
            certified_filings > 0 OR certified_green_card_filings > 0 OR approvals > 0 OR is_licensed
        ) AS last_year,
        max(year) AS last_listed,
        sum(filings) AS filings,
        sum(certified_filings) AS certified_filings,
        sum(green_card_filings) AS green_card_filings,
        sum(certified_green_card_filings) AS certified_green_card_filings,
        sum(approvals) AS approvals,
        sum(denials) AS denials,
        bool_or(is_licensed) AS is_licensed,
        bool_and(has_left) AS has_left,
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
        CASE WHEN certified_green_card_filings > 0 THEN format(
            '{:,} certified green-card filing{}',
            certified_green_card_filings, if(certified_green_card_filings = 1, '', 's')
        ) END,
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
    CASE
        WHEN has_left THEN 'has left the register (last listed ' || last_listed || ')'
        ELSE words || coalesce(' (latest ' || last_year || ')', '')
    END AS evidence
FROM worded
LEFT JOIN wages USING (company_id, country_code)
ORDER BY company_id, country_code
