-- Ties are settled by the value itself, so that the order of loading does not matter.
WITH spellings AS (
    SELECT company_id, company_name, count(*) AS uses
    FROM mentions
    WHERE company_id IS NOT NULL
    GROUP BY ALL
),
names AS (
    -- Registers write in capitals, so a spelling in mixed case reads better even if it is rarer.
    SELECT company_id, arg_max(company_name, (company_name <> upper(company_name), uses, company_name)) AS name
    FROM spellings
    GROUP BY ALL
),
details AS (
    SELECT
        company_id,
        arg_max(company_url, (observed_at, company_url)) AS remote_url,
        arg_max(company_size, (observed_at, company_size)) AS size,
        arg_max(sector, (observed_at, sector)) AS sector,
        arg_max(company_rating, (observed_at, company_rating)) AS rating
    FROM mentions
    WHERE coalesce(company_url, company_size, sector) IS NOT NULL OR company_rating IS NOT NULL
    GROUP BY ALL
)
SELECT company_id AS id, name, remote_url, size, sector, rating
FROM names
LEFT JOIN details USING (company_id)
ORDER BY id
