-- Yearly wages in certified US visa filings, by occupation in the 2018 SOC, by legal entity or by worksite state.
-- param by occupation|employer|state = occupation: what each row is, with its SOC code, company_id or state as `code`
-- param top integer = 20: how many rows
-- param year integer: one fiscal year
-- param state state: the worksite's state, such as CA
-- param occupation text: a SOC code or its start, as filed or in the 2018 SOC
-- param employer text: only employers whose name contains this
WITH wages AS (
    SELECT
        CASE $by WHEN 'occupation' THEN current_occupation_code WHEN 'employer' THEN company_id ELSE worksite_state END
            AS code,
        CAST(wage_yearly_usd AS DOUBLE) AS wage
    FROM visa_filings
    WHERE status = 'certified' AND wage_yearly_usd IS NOT NULL
        AND ($year IS NULL OR fiscal_year = $year) AND ($state IS NULL OR worksite_state = $state)
        AND ($occupation IS NULL
            OR strpos(occupation_code, $occupation) = 1 OR strpos(current_occupation_code, $occupation) = 1)
        AND ($employer IS NULL OR strpos(lower(company_name), lower($employer)) > 0)
)
SELECT
    coalesce(o.title, c.name, w.code) AS subject,
    w.code,
    count(*) AS filings,
    round(round(percentile_cont(0.25) WITHIN GROUP (ORDER BY wage), 4)) AS p25_yearly_usd,
    round(round(percentile_cont(0.5) WITHIN GROUP (ORDER BY wage), 4)) AS median_yearly_usd,
    round(round(percentile_cont(0.75) WITHIN GROUP (ORDER BY wage), 4)) AS p75_yearly_usd,
    round(round(percentile_cont(0.9) WITHIN GROUP (ORDER BY wage), 4)) AS p90_yearly_usd
FROM wages AS w
LEFT JOIN (SELECT code, title FROM occupations WHERE $by = 'occupation') AS o ON o.code = w.code
LEFT JOIN (SELECT id, name FROM companies WHERE $by = 'employer') AS c ON c.id = w.code
WHERE w.code IS NOT NULL
GROUP BY w.code, o.title, c.name
ORDER BY filings DESC, w.code
LIMIT $top
