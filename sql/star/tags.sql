WITH used AS (SELECT DISTINCT unnest(string_split(tags, ',')) AS tag FROM mentions)
SELECT tag, coalesce(computed.name, tag) AS name, computed.category
FROM used
LEFT JOIN computed USING (tag)
ORDER BY tag
