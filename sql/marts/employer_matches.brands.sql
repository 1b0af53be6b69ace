-- What the postings say of each brand in `uncertain`.
WITH postings AS (SELECT * FROM job_vacancies SEMI JOIN uncertain USING (company_id)),
traits AS (
    SELECT company_id, 'domain' AS kind, company_url AS value FROM postings
    UNION ALL
    SELECT company_id, 'town', unnest(places).city FROM postings
    UNION ALL
    SELECT company_id, 'sector', sector FROM postings
    UNION ALL
    SELECT company_id, 'title', title FROM postings
)
SELECT *, count(*) AS uses FROM traits WHERE value IS NOT NULL GROUP BY ALL
