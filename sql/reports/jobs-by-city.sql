-- Openings by city. One that is offered in several cities counts in each.
-- param top integer = 20: how many rows
-- params filters
WITH chosen AS (
    SELECT l.id, {{ samples.opening() }}
    FROM openings AS o
    {{ filters.join_places() }}
    WHERE l.city IS NOT NULL AND {{ filters.passes() }}
),
{{ samples.counted("chosen", "id") }}
SELECT
    l.city, l.region, l.country_code, b.counted AS openings, l.latitude, l.longitude,
    b.employers, b.largest_employer_percent
FROM chosen_base AS b
JOIN locations AS l ON l.id = b.id
ORDER BY openings DESC, l.city, l.id
LIMIT $top
