SELECT company_id AS key, * EXCLUDE (company_id) FROM sponsor_history ORDER BY key, year DESC NULLS LAST, country_code
