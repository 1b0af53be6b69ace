SELECT DISTINCT '' AS key, fiscal_year AS year FROM visa_filings WHERE fiscal_year IS NOT NULL ORDER BY year DESC
