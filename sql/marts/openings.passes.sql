-- Joining and merging these wide rows cannot spill to disk, so a large star is taken a share at a time.
-- Postings that stand alone go by their position, so that a pass reads few files.
WITH grouped AS (SELECT vacancy_id, opening_id FROM vacancy_openings WHERE has_others)
FROM (
    SELECT vacancy_id, -1 - (hash(opening_id) % (SELECT count(*) // 200000 + 1 FROM grouped))::BIGINT AS pass
    FROM grouped
    UNION ALL
    SELECT vacancy_id, position // 400000
    FROM (SELECT id AS vacancy_id, row_number() OVER () AS position FROM job_vacancies)
    ANTI JOIN grouped USING (vacancy_id)
)
WHERE (SELECT count(*) FROM job_vacancies) > 200000
