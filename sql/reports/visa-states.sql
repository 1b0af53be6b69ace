-- The worksite states with most certified visa filings in each fiscal year.
-- param top integer = 10: how many rows for each year
-- param year integer: one fiscal year
-- headline
WITH counted AS (
    SELECT
        fiscal_year,
        worksite_state,
        count(*) AS certified_filings,
        sum(count(*)) OVER (PARTITION BY fiscal_year) AS all_certified
    FROM visa_filings
    WHERE status = 'certified' AND ($year IS NULL OR fiscal_year = $year)
    GROUP BY fiscal_year, worksite_state
),
ranked AS (
    SELECT *, row_number() OVER (PARTITION BY fiscal_year ORDER BY certified_filings DESC, worksite_state) AS place
    FROM counted
    WHERE worksite_state IS NOT NULL
)
SELECT
    fiscal_year,
    worksite_state AS state,
    certified_filings,
    floor(1000.0 * certified_filings / all_certified + 0.5) / 10 AS percent
FROM ranked
WHERE place <= $top
ORDER BY fiscal_year DESC NULLS LAST, place
