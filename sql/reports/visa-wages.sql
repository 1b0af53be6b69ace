-- Yearly wages in each fiscal year's certified US visa filings, by occupation in the 2018 SOC, legal entity or state.
-- param by occupation|employer|state = occupation: what each row is, with its SOC code, company_id or state as `code`
-- param top integer = 20: how many rows for each year
-- params year filings min_sample money
{% set code = "CASE $by WHEN 'occupation' THEN f.current_occupation_code WHEN 'employer' THEN f.company_id ELSE f.worksite_state END" %}
WITH {{ pay.filed_wages("year, code", "coalesce(f.fiscal_year, 0) AS year, " ~ code ~ " AS code") }},
ranked AS (
    SELECT *, row_number() OVER (PARTITION BY year ORDER BY counted DESC, code) AS place
    FROM wages_quantiles
    WHERE code IS NOT NULL AND counted > 0
)
SELECT
    coalesce(o.title, c.name, b.code) AS subject,
    b.code,
    b.counted AS filings,
    {{ pay.quartiles() }},
    {{ samples.rounded("b.p90") }} AS p90_yearly_usd,
    nullif(b.year, 0) AS fiscal_year,
    {{ pay.interval() }},
    {{ samples.base_columns("CASE WHEN $by <> 'employer' OR NOT b.is_enough THEN b.caveat END") }}
FROM ranked AS b
LEFT JOIN (SELECT code, title FROM occupations WHERE $by = 'occupation') AS o ON o.code = b.code
LEFT JOIN (SELECT id, name FROM companies WHERE $by = 'employer') AS c ON c.id = b.code
WHERE b.place <= $top
ORDER BY b.year DESC, b.place
