-- The market in one row. Pay leaves out estimates, and the remote share is of all openings.
-- param country country: a code or name, such as DE or Germany
-- param since date: only postings published on or after this day
SELECT
    count(*) FILTER (WHERE o.is_primary) AS openings,
    count(*) FILTER (WHERE o.is_primary AND v.closed_on IS NULL AND v.open_until >= current_date) AS open_now,
    count(DISTINCT v.company_id) AS employers,
    round(percentile_cont(0.5) WITHIN GROUP (
        ORDER BY CASE WHEN o.is_primary_for_pay AND NOT v.salary_is_estimate THEN CAST(v.salary_yearly_usd AS DOUBLE) END
    )) AS median_pay_usd,
    round(
        100.0 * count(*) FILTER (WHERE o.is_primary AND v.workplace = 'remote')
        / nullif(count(*) FILTER (WHERE o.is_primary), 0), 1
    ) AS remote_percent
FROM job_vacancies AS v
JOIN vacancy_openings AS o ON o.vacancy_id = v.id AND (o.is_primary OR o.is_primary_for_pay)
WHERE ($country IS NULL OR v.id IN (
        SELECT vl.vacancy_id FROM vacancy_locations AS vl JOIN locations AS l ON l.id = vl.location_id
        WHERE l.country_code = $country
    ))
    AND ($since IS NULL OR v.published_on >= $since)
