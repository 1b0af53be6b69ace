-- Exports overlap because one is a part of the other: a part of the year, one sector or one state.
-- So an employer's fullest export counts, whichever was loaded last.
WITH named AS (SELECT * FROM sponsor_records WHERE company_id IS NOT NULL),
exports AS (
    SELECT register, company_id, year, quarter, load_id, sum(approvals) AS approvals, sum(denials) AS denials
    FROM named
    GROUP BY ALL
),
-- Canada lists approvals and refusals in separate files. arg_max passes over a file that has no such figure.
periods AS (
    SELECT
        register, company_id, year, quarter,
        arg_max(approvals, (coalesce(approvals, 0) + coalesce(denials, 0), load_id)) AS approvals,
        arg_max(denials, (coalesce(approvals, 0) + coalesce(denials, 0), load_id)) AS denials
    FROM exports
    GROUP BY ALL
),
-- Quarters add up, and overlap with a list of the whole year.
years AS (
    SELECT
        register, company_id, year,
        greatest(sum(approvals) FILTER (quarter IS NOT NULL), sum(approvals) FILTER (quarter IS NULL)) AS approvals,
        greatest(sum(denials) FILTER (quarter IS NOT NULL), sum(denials) FILTER (quarter IS NULL)) AS denials
    FROM periods
    GROUP BY ALL
),
-- The UK and the Netherlands list who holds a licence now, so the newest copy says who still does.
copies AS (
    SELECT register, company_id, dense_rank() OVER (PARTITION BY register ORDER BY year, observed_at) AS copy,
        bool_or(is_licensed) AS is_licensed
    FROM named
    WHERE register IN ('uk_sponsors', 'nl_ind')
    GROUP BY register, company_id, year, observed_at
),
sizes AS (
    SELECT register, copy, count(*) AS employers, count(*) FILTER (copy_before = copy - 1) AS kept
    FROM (SELECT *, lag(copy) OVER (PARTITION BY register, company_id ORDER BY copy) AS copy_before FROM copies)
    GROUP BY ALL
),
-- An excerpt, or one part of a split file, says nothing about those whom it lacks.
whole_copies AS (
    SELECT register, copy
    FROM sizes
    WINDOW so_far AS (PARTITION BY register ORDER BY copy)
    QUALIFY 2 * employers >= max(employers) OVER so_far AND 2 * kept >= lag(employers, 1, 0) OVER so_far
),
standing AS (
    SELECT
        register, company_id,
        max(copy) < max(newest) AS has_left,
        coalesce(bool_or(is_licensed) FILTER (copy >= newest), false) AS is_still_licensed
    FROM copies
    JOIN (SELECT register, max(copy) AS newest FROM whole_copies GROUP BY register) USING (register)
    GROUP BY register, company_id
),
listings AS (
    SELECT
        register, country_code, company_id, year,
        bool_or(is_licensed) AS is_licensed,
        string_agg(DISTINCT route, '; ' ORDER BY route) AS routes
    FROM named
    GROUP BY ALL
)
SELECT * REPLACE (is_licensed AND coalesce(is_still_licensed, true) AS is_licensed)
FROM listings
JOIN years USING (register, company_id, year)
LEFT JOIN standing USING (register, company_id)
ORDER BY company_id, register, year
