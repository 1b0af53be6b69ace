-- The employers with the most openings.
-- param top integer = 20: how many rows
-- params filters
-- headline
WITH totals AS (
    SELECT company_id, CAST(sum(n) AS BIGINT) AS openings, max(published_on) AS last_published_on
    FROM (SELECT o.company_id, o.published_on, {{ samples.opening() }} FROM openings AS o WHERE {{ filters.passes() }}) AS r
    GROUP BY company_id
)
SELECT
    c.id AS company_id, c.name AS company, t.openings, t.last_published_on,
    {{ samples.percent("t.openings", "(SELECT sum(openings) FROM totals WHERE company_id IS NOT NULL)") }} AS percent
FROM totals AS t
JOIN companies AS c ON c.id = t.company_id
ORDER BY t.openings DESC, c.id
LIMIT $top
