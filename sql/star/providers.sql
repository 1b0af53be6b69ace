-- A JobSpy export can name a site that no source declares.
WITH used AS (SELECT provider_id AS id FROM mentions)
SELECT id, coalesce(name, id) AS name, url, attribution, coalesce(may_republish, true) AS may_republish
FROM used
LEFT JOIN computed USING (id)
ORDER BY id
