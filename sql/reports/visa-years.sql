-- US visa filings by fiscal year. A certified filing is not a granted visa.
-- params filings
SELECT fiscal_year, count(*) AS filings, count(*) FILTER (WHERE status = 'certified') AS certified_filings
FROM visa_filings AS f
WHERE {{ filters.filing_passes(years=false) }}
GROUP BY fiscal_year
ORDER BY fiscal_year NULLS LAST
