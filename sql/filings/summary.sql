WITH totals AS (
    SELECT
        count(*) AS filings,
        count(*) FILTER (is_certified) AS certified_filings,
        count(certified_wage) AS wages,
        quantile_cont(certified_wage, [0.25, 0.5, 0.75]) AS quartiles,
        histogram(floor(certified_wage / $band)::INTEGER) AS bands
    FROM selected
)
SELECT
    * EXCLUDE (quartiles, bands),
    if(wages >= $fewest, round(quartiles[1]), NULL) AS p25_yearly_usd,
    if(wages >= $fewest, round(quartiles[2]), NULL) AS median_yearly_usd,
    if(wages >= $fewest, round(quartiles[3]), NULL) AS p75_yearly_usd,
    if(wages >= $fewest, bands, NULL) AS bands
FROM totals
