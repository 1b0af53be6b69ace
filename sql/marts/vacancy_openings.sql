-- An opening is shown by the posting that stays open longest. Its pay may be on another: the employer's own comes
-- before an estimate, and one with a yearly figure before one without.
SELECT
    vacancy_id,
    opening_id,
    company_id,
    pool,
    count(*) OVER (PARTITION BY opening_id) > 1 AS has_others,
    row_number() OVER (
        PARTITION BY opening_id
        ORDER BY v.closed_on IS NULL DESC, v.open_until DESC NULLS LAST, v.salary_is_estimate NULLS LAST, vacancy_id
    ) = 1 AS is_primary,
    row_number() OVER (
        PARTITION BY opening_id
        ORDER BY
            coalesce(v.salary, v.salary_max) IS NULL,
            v.salary_is_estimate IS TRUE,
            v.salary_yearly_usd IS NULL,
            v.open_until DESC NULLS LAST,
            vacancy_id
    ) = 1 AS is_primary_for_pay
FROM computed
JOIN job_vacancies AS v ON v.id = vacancy_id
