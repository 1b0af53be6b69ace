-- US visa filings by fiscal year. A certified filing is not a granted visa.
SELECT fiscal_year, count(*) AS filings, count(*) FILTER (WHERE status = 'certified') AS certified_filings
FROM visa_filings
GROUP BY fiscal_year
ORDER BY fiscal_year NULLS LAST
