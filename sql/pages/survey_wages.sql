-- OEWS estimates for all industries and owners. A metropolitan area is listed under each state in its name.
WITH listed AS (
    SELECT *, unnest(CASE area_type
        WHEN 'nation' THEN ['US']
        WHEN 'metropolitan' THEN string_split(regexp_extract(area_name, ', ([A-Z]{2}(-[A-Z]{2})*)', 1), '-')
        ELSE [state]
    END) AS within
    FROM occupation_wages
    WHERE naics_code = '000000' AND ownership_code = '1235' AND area_type <> 'nonmetropolitan'
        AND median_yearly_usd IS NOT NULL
)
SELECT
    concat_ws(' ', occupation_code, within) AS key,
    year, area_name, area_type, employment, p25_yearly_usd, median_yearly_usd, p75_yearly_usd
FROM listed
ORDER BY key, year DESC, area_name
