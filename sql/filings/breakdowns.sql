-- The selected filings of each kind: in all, and by their commonest occupations, titles, places and wage levels.
WITH described AS (
    SELECT
        kind, is_certified, certified_wage, fiscal_year,
        current_occupation_code AS occupation,
        upper(job_title) AS title,
        CASE WHEN worksite_city IS NOT NULL THEN concat_ws(', ', upper(worksite_city), worksite_state) END AS place,
        wage_level::TEXT AS level
    FROM selected
),
counted AS (
    SELECT
        kind,
        ['level', 'place', 'title', 'occupation', 'all'][
            list_position([grouping(level), grouping(place), grouping(title), grouping(occupation), 0], 0)
        ] AS breakdown,
        coalesce(occupation, title, place, level) AS value,
        count(*) AS filings,
        count(*) FILTER (is_certified) AS certified_filings,
        count(certified_wage) AS wages,
        if(wages >= $fewest, round(median(certified_wage)), NULL) AS median_filed_wage_usd,
        min(fiscal_year) FILTER (is_certified) AS first_year,
        max(fiscal_year) FILTER (is_certified) AS last_year
    FROM described
    GROUP BY kind, GROUPING SETS ((), occupation, title, place, level)
)
SELECT c.*, coalesce(o.title, value) AS name
FROM counted AS c
LEFT JOIN occupations AS o ON breakdown = 'occupation' AND o.code = value
WHERE value IS NOT NULL OR breakdown = 'all'
QUALIFY row_number() OVER (PARTITION BY kind, breakdown ORDER BY certified_filings DESC, filings DESC, value) <= $most
ORDER BY kind DESC, breakdown, if(breakdown = 'level', value, ''), certified_filings DESC, filings DESC, value
