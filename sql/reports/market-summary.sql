-- The market in one row. Pay leaves out estimates, and the remote share is of all openings.
-- param country text: an ISO code such as DE
-- param since date: only postings published on or after this day
SELECT
    count(*) AS openings,
    count(*) FILTER (WHERE v.closed_on IS NULL AND v.open_until >= current_date) AS open_now,
    count(DISTINCT v.company_id) AS employers,
    round(percentile_cont(0.5) WITHIN GROUP (
        ORDER BY CASE WHEN NOT v.salary_is_estimate THEN CAST(v.salary_yearly_usd AS DOUBLE) END
    )) AS median_pay_usd,
    round(100.0 * count(*) FILTER (WHERE v.workplace = 'remote') / nullif(count(*), 0), 1) AS remote_percent
FROM job_vacancies AS v
JOIN vacancy_openings AS o ON o.vacancy_id = v.id AND o.is_primary
WHERE ($country IS NULL OR v.country_code = upper($country)) AND ($since IS NULL OR v.published_on >= $since)
