-- Yearly wages in certified US visa filings, by legal entity.
-- param top integer = 20: how many rows
-- param year integer: one fiscal year
-- param state state: the worksite's state, such as CA
-- param occupation text: a SOC code or its start, as filed or in the 2018 SOC
-- param employer text: only employers whose name contains this
SELECT
    c.name AS employer,
    c.id AS company_id,
    count(*) AS filings,
    round(round(percentile_cont(0.25) WITHIN GROUP (ORDER BY CAST(f.wage_yearly_usd AS DOUBLE)), 4)) AS p25_yearly_usd,
    round(round(percentile_cont(0.5) WITHIN GROUP (ORDER BY CAST(f.wage_yearly_usd AS DOUBLE)), 4)) AS median_yearly_usd,
    round(round(percentile_cont(0.75) WITHIN GROUP (ORDER BY CAST(f.wage_yearly_usd AS DOUBLE)), 4)) AS p75_yearly_usd,
    round(round(percentile_cont(0.9) WITHIN GROUP (ORDER BY CAST(f.wage_yearly_usd AS DOUBLE)), 4)) AS p90_yearly_usd
FROM visa_filings AS f
JOIN companies AS c ON c.id = f.company_id
WHERE f.status = 'certified' AND f.wage_yearly_usd IS NOT NULL
    AND ($year IS NULL OR f.fiscal_year = $year) AND ($state IS NULL OR f.worksite_state = $state)
    AND ($occupation IS NULL
        OR strpos(f.occupation_code, $occupation) = 1 OR strpos(f.current_occupation_code, $occupation) = 1)
    AND ($employer IS NULL OR strpos(lower(f.company_name), lower($employer)) > 0)
GROUP BY c.id, c.name
ORDER BY filings DESC, c.id
LIMIT $top
