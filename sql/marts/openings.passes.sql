-- Merging takes some 4 KB for each opening, which cannot be spilled to disk. So many are merged a share at a time.
WITH counted AS (SELECT count(*) // 200000 + 1 AS passes FROM vacancy_openings WHERE has_others HAVING count(*) > 20000)
SELECT unnest(range(passes + 1)) AS pass, passes FROM counted
