-- The empty key has all openings, whatever they ask for.
WITH asked AS (
    SELECT unnest(list_prepend('', string_split(tags, ','))) AS tag, date_trunc('month', published_on) AS first_day
    FROM openings
    WHERE published_on IS NOT NULL
)
SELECT tag AS key, strftime(first_day, '%Y-%m') AS month, count(*) AS openings
FROM asked
GROUP BY tag, first_day
ORDER BY key, month
