-- An opening is shown by the posting that stays open longest. Its pay may be on another: the employer's own figure
-- comes before an estimate.
SELECT
    vacancy_id,
    opening_id,
    digest,
    row_number() OVER (
        PARTITION BY opening_id
        ORDER BY v.closed_on IS NULL DESC, v.open_until DESC NULLS LAST, v.salary_is_estimate NULLS LAST, vacancy_id
    ) = 1 AS is_primary,
    row_number() OVER (
        PARTITION BY opening_id
        ORDER BY v.salary_yearly_usd IS NULL, v.salary_is_estimate, v.open_until DESC NULLS LAST, vacancy_id
    ) = 1 AS is_primary_for_pay
FROM computed
JOIN job_vacancies AS v ON v.id = vacancy_id
