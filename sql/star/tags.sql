SELECT tag, coalesce(computed.name, tag) AS name, computed.category
FROM mentions
LEFT JOIN computed USING (tag)
ORDER BY tag
