-- Openings by the country of their places. One that is offered in several countries counts in each.
-- param top integer = 50: how many rows
-- params filters
-- headline
WITH chosen AS (
    SELECT DISTINCT l.country_code, o.opening_key, {{ samples.opening() }}
    FROM openings AS o
    {{ filters.join_places() }}
    WHERE l.country_code IS NOT NULL AND {{ filters.passes() }}
),
{{ samples.counted("chosen", "country_code") }}
SELECT country_code, counted AS openings, employers AS companies, employers, largest_employer_percent
FROM chosen_base
ORDER BY openings DESC, country_code
LIMIT $top
