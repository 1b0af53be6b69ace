-- By the method of the reports on pay. The seniority `all` has every level.
-- params employer min_sample uncapped estimates
-- param every_posting boolean = false: as in the reports
WITH paid AS (
    SELECT k.tag, o.seniority, {{ samples.opening() }}, CAST({{ pay.offered() }} AS DOUBLE) AS amount, true AS is_known
    FROM openings AS o
    JOIN opening_skills AS k USING (opening_key)
    WHERE amount IS NOT NULL
),
offers AS (SELECT * REPLACE (unnest(['all', coalesce(seniority, 'not_stated')]) AS seniority) FROM paid),
{{ samples.quantiles("offers", "tag, seniority") }}
SELECT tag AS key, seniority, b.counted AS openings, {{ pay.quartiles() }}, b.employers, b.caveat
FROM offers_quantiles AS b
ORDER BY key, median_yearly_usd DESC, seniority
