SELECT
    case_number, fiscal_year, status, visa_class, received_on, decided_on, starts_on,
    company_id, company_name, job_title, current_occupation_code AS occupation_code, occupation_title,
    worksite_city, worksite_state,
    wage, wage_max, wage_frequency, wage_yearly_usd, prevailing_wage_yearly_usd, wage_level, workers
FROM selected
