SELECT survey_year, person_id, unnest(string_split(tags, ',')) AS tag FROM developers
