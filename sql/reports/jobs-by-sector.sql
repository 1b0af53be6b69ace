-- Openings by sector: the posting's own, else its employer's.
-- param top integer = 20: how many rows
-- params filters
WITH chosen AS (
    SELECT coalesce(o.sector, c.sector) AS sector, {{ samples.opening() }}
    FROM openings AS o
    LEFT JOIN companies AS c ON c.id = o.company_id
    WHERE {{ filters.passes() }}
),
{{ samples.counted("chosen", "sector") }},
known AS (
    SELECT sum(CASE WHEN sector IS NOT NULL THEN counted END) AS part, sum(counted) AS whole FROM chosen_base
)
SELECT
    sector, counted AS openings, employers AS companies, {{ samples.percent("part", "whole") }} AS known_percent,
    employers, largest_employer_percent
FROM chosen_base
CROSS JOIN known
WHERE sector IS NOT NULL
ORDER BY openings DESC, sector
LIMIT $top
