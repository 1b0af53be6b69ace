-- The legal entities with most certified US visa filings. A certified filing is not a granted visa.
-- param top integer = 20: how many rows
-- param year integer: one fiscal year
-- param state state: the worksite's state, such as CA
-- param occupation text: a SOC code or its start, as filed or in the 2018 SOC
-- headline
SELECT
    c.name AS employer,
    count(*) FILTER (WHERE f.status = 'certified') AS certified_filings,
    count(*) AS filings,
    round(percentile_cont(0.5) WITHIN GROUP (
        ORDER BY CASE WHEN f.status = 'certified' THEN CAST(f.wage_yearly_usd AS DOUBLE) END
    )) AS median_filed_wage_usd,
    c.id AS company_id
FROM visa_filings AS f
JOIN companies AS c ON c.id = f.company_id
WHERE ($year IS NULL OR f.fiscal_year = $year) AND ($state IS NULL OR f.worksite_state = $state)
    AND ($occupation IS NULL
        OR strpos(f.occupation_code, $occupation) = 1 OR strpos(f.current_occupation_code, $occupation) = 1)
GROUP BY c.id, c.name
HAVING count(*) FILTER (WHERE f.status = 'certified') > 0
ORDER BY certified_filings DESC, c.id
LIMIT $top
