SELECT survey_year, person_id, unnest(string_split(roles, ',')) AS role FROM developers
