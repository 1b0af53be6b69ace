-- Keeps the address of a posting alive once another one stands for its opening.
SELECT other.vacancy_id AS key, o.vacancy_id AS primary_id
FROM vacancy_openings AS other
JOIN openings AS o ON o.id = other.opening_id
WHERE NOT other.is_primary
ORDER BY key
