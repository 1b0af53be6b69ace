-- The occupations with most certified visa filings in each fiscal year.
-- param top integer = 10: how many rows for each year
-- param year integer: one fiscal year
-- param current_codes boolean = false: count older SOC codes under their 2018 successors
-- headline
WITH coded AS (
    SELECT
        fiscal_year,
        CASE WHEN $current_codes THEN current_occupation_code ELSE occupation_code END AS code,
        occupation_title
    FROM visa_filings
    WHERE status = 'certified' AND ($year IS NULL OR fiscal_year = $year)
),
-- Filings without a SOC code, as before FY2010, are told apart by their occupation's name.
counted AS (
    SELECT
        f.fiscal_year,
        f.code,
        coalesce(o.title, upper(f.occupation_title)) AS occupation,
        count(*) AS certified_filings,
        sum(count(*)) OVER (PARTITION BY f.fiscal_year) AS all_certified
    FROM coded AS f
    LEFT JOIN occupations AS o ON o.code = f.code
    GROUP BY f.fiscal_year, f.code, coalesce(o.title, upper(f.occupation_title))
),
ranked AS (
    SELECT *, row_number() OVER (PARTITION BY fiscal_year ORDER BY certified_filings DESC, occupation, code) AS place
    FROM counted
    WHERE coalesce(code, occupation) IS NOT NULL
)
SELECT
    fiscal_year,
    code AS occupation_code,
    occupation,
    certified_filings,
    floor(1000.0 * certified_filings / all_certified + 0.5) / 10 AS percent
FROM ranked
WHERE place <= $top
ORDER BY fiscal_year DESC NULLS LAST, place
