-- The legal entities with most certified US visa filings. A certified filing is not a granted visa.
-- param top integer = 20: how many rows
-- params year filings min_sample
-- headline
{% set wage = "CASE WHEN f.status = 'certified' THEN CAST(f.wage_yearly_usd AS DOUBLE) END" %}
SELECT
    c.name AS employer,
    count(*) FILTER (WHERE f.status = 'certified') AS certified_filings,
    count(*) AS filings,
    CASE WHEN count({{ wage }}) >= $min_sample THEN round(percentile_cont(0.5) WITHIN GROUP (ORDER BY {{ wage }})) END
        AS median_filed_wage_usd,
    c.id AS company_id
FROM visa_filings AS f
JOIN companies AS c ON c.id = f.company_id
WHERE {{ filters.filing_passes() }}
GROUP BY c.id, c.name
HAVING count(*) FILTER (WHERE f.status = 'certified') > 0
ORDER BY certified_filings DESC, c.id
LIMIT $top
