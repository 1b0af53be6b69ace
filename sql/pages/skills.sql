SELECT t.tag AS key, t.tag, name, category, count(o.id) AS openings, count(DISTINCT company_id) AS employers
FROM tags AS t
LEFT JOIN (opening_skills AS k JOIN openings AS o USING (opening_key)) ON k.tag = t.tag
GROUP BY ALL
ORDER BY key
