SELECT company_id AS key, country_code, has_sponsored, evidence, median_filed_wage_usd, registers
FROM company_sponsorship
ORDER BY key, country_code
