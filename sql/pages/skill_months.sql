-- The empty key has all openings, whatever they ask for. Snippets are left out, as in the reports' shares.
WITH readable AS (SELECT tags, published_on, {{ texts.says_enough() }} AS is_known FROM openings AS o),
asked AS (
    SELECT unnest(list_prepend('', string_split(tags, ','))) AS tag, date_trunc('month', published_on) AS first_day
    FROM readable
    WHERE published_on IS NOT NULL AND (is_known OR NOT EXISTS (FROM readable WHERE is_known))
)
SELECT tag AS key, strftime(first_day, '%Y-%m') AS month, count(*) AS openings
FROM asked
GROUP BY tag, first_day
ORDER BY key, month
