-- The legal entities with most certified US visa filings. A certified filing is not a granted visa.
-- param top integer = 20: how many rows
-- params year filings min_sample money
-- headline
WITH largest AS (
    SELECT f.company_id, count(*) FILTER (WHERE f.status = 'certified') AS certified_filings, count(*) AS filings
    FROM visa_filings AS f
    WHERE f.company_id IS NOT NULL AND {{ filters.filing_passes() }}
    GROUP BY f.company_id
    ORDER BY certified_filings DESC, f.company_id
    LIMIT $top
),
{{ pay.filed_wages("company_id", "f.company_id", joins="JOIN largest AS t ON t.company_id = f.company_id") }}
SELECT
    c.name AS employer, t.certified_filings, t.filings,
    {{ samples.rounded("b.p50") }} AS median_filed_wage_usd,
    c.id AS company_id,
    {{ samples.rounded("b.p25") }} AS p25_yearly_usd,
    {{ samples.rounded("b.p75") }} AS p75_yearly_usd,
    {{ pay.interval() }},
    b.known_percent AS pay_known_percent
FROM largest AS t
JOIN wages_quantiles AS b ON b.company_id = t.company_id
JOIN companies AS c ON c.id = t.company_id
ORDER BY t.certified_filings DESC, c.id
