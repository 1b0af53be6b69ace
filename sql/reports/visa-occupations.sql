-- The occupations with most certified visa filings in each fiscal year, as shares of those whose occupation is known.
-- param top integer = 10: how many rows for each year
-- param current_codes boolean = true: count older SOC codes under their 2018 successors
-- params year filings
-- headline
-- Filings without a SOC code, as before FY2010, are told apart by their occupation's name.
WITH certified AS (
    SELECT f.fiscal_year, coalesce(o.title, upper(f.occupation_title)) AS occupation, f.code, {{ samples.filing() }}
    FROM (
        SELECT *, CASE WHEN $current_codes THEN current_occupation_code ELSE occupation_code END AS code FROM visa_filings
    ) AS f
    LEFT JOIN occupations AS o ON o.code = f.code
    WHERE f.status = 'certified' AND {{ filters.filing_passes() }}
),
{{ filings.ranked("occupation, code", "coalesce(code, occupation) IS NOT NULL") }}
SELECT fiscal_year, code AS occupation_code, occupation, {{ filings.columns() }}
FROM ranked
WHERE place <= $top
ORDER BY fiscal_year DESC NULLS LAST, place
