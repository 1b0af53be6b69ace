SELECT company_id AS key, * EXCLUDE (company_id) FROM company_sponsorship ORDER BY key, country_code
