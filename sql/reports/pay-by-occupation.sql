-- Yearly pay by occupation: a row for all its levels together, and a row for each seniority that postings state.
-- param top integer = 40: how many rows
-- param levels boolean = true: give the rows for each seniority
-- params filters min_sample uncapped estimates money
WITH {{ pay.offers(
    "code, level",
    "o.occupation_code AS code, CASE WHEN k.is_split THEN o.seniority ELSE 'all' END AS level",
    "CROSS JOIN (SELECT false AS is_split UNION SELECT $levels) AS k",
) }}
SELECT c.title AS occupation, b.code AS occupation_code, b.level AS seniority, {{ pay.columns() }}
FROM offers_quantiles AS b
LEFT JOIN occupations AS c ON c.code = b.code
ORDER BY max(b.counted) OVER (PARTITION BY b.code) DESC, b.code, b.level <> 'all', b.p50 NULLS LAST, b.level
