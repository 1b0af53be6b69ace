-- Keeps the address of a posting alive once another one stands for its opening.
SELECT other.vacancy_id AS key, shown.vacancy_id AS primary_id
FROM vacancy_openings AS other
JOIN vacancy_openings AS shown USING (opening_id)
WHERE shown.is_primary AND NOT other.is_primary
ORDER BY key
