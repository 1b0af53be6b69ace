-- The worksite states with most certified visa filings in each fiscal year, as shares of those whose state is known.
-- param top integer = 10: how many rows for each year
-- params year filings
-- headline
WITH certified AS (
    SELECT f.fiscal_year, f.worksite_state AS state, {{ samples.filing() }}
    FROM visa_filings AS f
    WHERE f.status = 'certified' AND {{ filters.filing_passes() }}
),
{{ filings.ranked("state", "state IS NOT NULL") }}
SELECT fiscal_year, state, {{ filings.columns() }}
FROM ranked
WHERE place <= $top
ORDER BY fiscal_year DESC NULLS LAST, place
