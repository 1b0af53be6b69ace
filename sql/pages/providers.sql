SELECT '' AS key, id, name, url, attribution FROM providers ORDER BY lower(name)
