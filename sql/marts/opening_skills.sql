SELECT opening_key, vacancy_id, unnest(string_split(tags, ',')) AS tag FROM openings
