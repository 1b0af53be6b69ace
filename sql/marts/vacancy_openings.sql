-- An opening is shown by the posting that stays open longest, preferring an employer's own figure of pay.
SELECT
    vacancy_id,
    opening_id,
    row_number() OVER (
        PARTITION BY opening_id
        ORDER BY v.closed_on IS NULL DESC, v.open_until DESC NULLS LAST, v.salary_is_estimate NULLS LAST, vacancy_id
    ) = 1 AS is_primary
FROM computed
JOIN job_vacancies AS v ON v.id = vacancy_id
