-- The market in one row. `undated_openings` have no day of publication, so any `since` or `until` leaves them out.
-- params filters min_sample uncapped estimates money
WITH {{ pay.offers("cell", "1 AS cell", top=1) }},
{{ texts.judged(on_skills=false) }},
chosen AS (
    SELECT
        1 AS cell, {{ samples.opening() }}, o.open_until >= current_date AS is_open,
        {{ texts.is_readable(on_skills=false) }} AS is_known, o.workplace = 'remote' AS is_hit
    FROM openings AS o
    WHERE {{ filters.passes() }}
),
{{ samples.shares("chosen", "cell") }},
totals AS (
    SELECT CAST(coalesce(sum(matching), 0) AS BIGINT) AS openings, {{ samples.employer_counts("matching") }}
    FROM chosen_employers
)
SELECT
    t.openings,
    (SELECT CAST(coalesce(sum(n), 0) AS BIGINT) FROM chosen WHERE is_open) AS open_now,
    t.employers,
    {{ samples.rounded("b.p50") }} AS median_pay_usd,
    {{ samples.percent("r.share", 1) }} AS remote_percent,
    (SELECT count(*) FROM openings AS o WHERE o.published_on IS NULL AND {{ filters.passes(dates=false) }})
        AS undated_openings,
    t.largest_employer_percent,
    {{ samples.rounded("b.p25") }} AS p25_yearly_usd,
    {{ samples.rounded("b.p75") }} AS p75_yearly_usd,
    {{ pay.interval() }},
    b.known_percent AS pay_known_percent,
    b.employers AS pay_employers,
    b.caveat AS pay_caveat
FROM totals AS t
LEFT JOIN offers_quantiles AS b ON true
LEFT JOIN chosen_shares AS r ON true
