-- Ties are settled by the value itself, so that the order of loading does not matter.
WITH spellings AS (
    SELECT company_id, company_name, sum(uses) AS uses, count(provider_id) > 0 AS is_own
    FROM mentions
    WHERE company_id IS NOT NULL
    GROUP BY ALL
),
chosen AS (
    -- A posting has the employer's own spelling. Registers write in capitals, which some copies turn into "Ibm Corp".
    SELECT
        company_id,
        arg_max(company_name, (is_own, is_mixed, is_own OR NOT is_recased, uses, company_name)) AS name,
        bool_or(is_own) AS is_own
    FROM (
        SELECT
            *,
            company_name <> upper(company_name) AS is_mixed,
            NOT regexp_matches(company_name, '\pL\p{Lu}| \p{Ll}') AS is_recased
        FROM spellings
    )
    GROUP BY ALL
),
-- In such a copy, legal forms and letters that cannot be said as a word get their capitals back.
-- No employer writes "Llc", so a posting that does is a copy too.
names AS (
    SELECT
        company_id,
        CASE WHEN (is_own AND NOT regexp_matches(name, ' Ll[cp]\b')) OR name = upper(name) THEN name ELSE array_to_string([
            CASE
                WHEN regexp_full_match(
                    word,
                    '(Ltd|Pvt|Mfg|Mgmt|Svcs?|Ctr|[SMF]t|[DJS]r|Mc|Dba|Ski|Spa|In[cknt]|E(l[km]|nd)|O(ff|ld|wl)'
                    || '|A(ct|dd|ll|n[dnt]|pp|r[ckmt]|s[hk]))[.,]*'
                ) THEN word
                WHEN regexp_full_match(
                    word,
                    '\(?(Usa?|Uk|It|Ai|Ii+|[A-Z](\.[a-z])+|[A-Z][b-df-hj-np-tv-xz]{2}'
                    || '|[B-DF-HJ-NP-TV-XZ]([b-df-hj-np-tv-xz]{1,4}|[b-dfgjkmnpqstvxz][aeiou]))[.,)]*'
                ) THEN upper(word)
                ELSE word
            END
            FOR word IN string_split(name, ' ')
        ], ' ') END AS name
    FROM chosen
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
