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
listings AS (
    SELECT
        register, country_code, company_id, year,
        bool_or(is_licensed) AS is_licensed,
        string_agg(DISTINCT route, '; ' ORDER BY route) AS routes
    FROM named
    GROUP BY ALL
)
SELECT * FROM listings JOIN years USING (register, company_id, year)
ORDER BY company_id, register, year
