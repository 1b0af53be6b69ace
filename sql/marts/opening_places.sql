SELECT opening_key, vacancy_id, unnest(list_distinct([place.id FOR place IN places])) AS location_id FROM openings
