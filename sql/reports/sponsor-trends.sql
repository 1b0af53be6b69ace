-- Certified US visa filings and their wages by fiscal year. The change compares the months that are loaded of both years.
-- params filings min_sample money
WITH {{ pay.filed_wages("year", "coalesce(f.fiscal_year, 0) AS year, coalesce(month(f.decided_on), 0) AS month", false) }},
loaded AS (
    SELECT fiscal_year AS year, coalesce(month(decided_on), 0) AS month, count(*) AS all_filings
    FROM visa_filings
    WHERE fiscal_year IS NOT NULL
    GROUP BY 1, 2
),
months AS (
    SELECT l.*, coalesce(w.filings, 0) AS filings
    FROM loaded AS l
    LEFT JOIN (SELECT year, month, count(*) AS filings FROM wages GROUP BY 1, 2) AS w ON w.year = l.year AND w.month = l.month
),
years AS (
    SELECT
        m.year, count(CASE WHEN m.month > 0 THEN 1 END) AS months_loaded,
        sum(CASE WHEN e.filings IS NOT NULL THEN m.filings ELSE 0 END) AS later, coalesce(sum(e.filings), 0) AS earlier,
        -- If all filings together double or halve, one of the years is loaded only in part.
        sum(CASE WHEN e.filings IS NOT NULL THEN m.all_filings END) / sum(e.all_filings) BETWEEN 0.5 AND 2 AS are_alike
    FROM months AS m
    LEFT JOIN months AS e ON e.year = m.year - 1 AND e.month = m.month AND m.month > 0
    GROUP BY m.year
),
totals AS (SELECT year, {{ samples.employer_counts("matching") }} FROM wages_employers GROUP BY year)
SELECT
    nullif(b.year, 0) AS fiscal_year,
    b.matching AS certified_filings,
    y.months_loaded,
    CASE WHEN y.are_alike THEN {{ samples.percent("exp(" ~ panels.growth("y.later", "y.earlier") ~ ") - 1", 1) }} END
        AS change_percent,
    {{ pay.quartiles() }},
    {{ pay.interval() }},
    t.employers, t.largest_employer_percent, b.known_percent AS pay_known_percent, b.caveat AS pay_caveat
FROM wages_quantiles AS b
JOIN totals AS t ON t.year = b.year
LEFT JOIN years AS y ON y.year = b.year
ORDER BY fiscal_year NULLS LAST
