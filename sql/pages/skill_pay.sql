WITH asked AS (
    SELECT unnest(string_split(v.tags, ',')) AS tag, coalesce(seniority, 'not_stated') AS seniority, salary_yearly_usd::DOUBLE AS pay
    FROM job_vacancies AS v
    JOIN vacancy_openings AS o ON o.vacancy_id = v.id AND is_primary_for_pay
    WHERE salary_yearly_usd IS NOT NULL AND NOT salary_is_estimate
)
SELECT
    tag AS key,
    seniority,
    count(*) AS openings,
    round(quantile_cont(pay, 0.25)) AS p25_yearly_usd,
    round(median(pay)) AS median_yearly_usd,
    round(quantile_cont(pay, 0.75)) AS p75_yearly_usd
FROM asked
GROUP BY ALL
ORDER BY key, median_yearly_usd DESC, seniority
