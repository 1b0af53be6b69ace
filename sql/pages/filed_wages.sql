SELECT company_id AS key, occupation_code, title AS occupation, certified_filings, median_filed_wage_usd
FROM filed_wages
JOIN occupations ON code = occupation_code
ORDER BY key, certified_filings DESC, occupation_code
