-- US visa filings in one row. A certified filing is not a granted visa.
-- params year filings min_sample money
WITH {{ pay.filed_wages("cell", "1 AS cell") }},
totals AS (
    SELECT
        count(*) AS filings,
        {{ samples.percent("count(CASE WHEN f.status = 'certified' THEN 1 END)", "count(*)") }} AS certified_percent,
        count(DISTINCT f.company_id) AS employers
    FROM visa_filings AS f
    WHERE {{ filters.filing_passes() }}
)
SELECT
    t.filings, t.certified_percent, t.employers,
    {{ samples.rounded("b.p50") }} AS median_filed_wage_usd,
    {{ samples.rounded("b.p25") }} AS p25_yearly_usd,
    {{ samples.rounded("b.p75") }} AS p75_yearly_usd,
    {{ pay.interval() }},
    b.known_percent AS pay_known_percent, b.employers AS pay_employers, b.largest_employer_percent, b.caveat AS pay_caveat
FROM totals AS t
LEFT JOIN wages_quantiles AS b ON true
