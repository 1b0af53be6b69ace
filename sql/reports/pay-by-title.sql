-- Yearly pay by job title.
-- param top integer = 20: how many rows
-- params filters min_sample uncapped estimates money
-- headline
WITH {{ pay.offers("folded", "lower(o.title) AS folded, o.title") }}
SELECT t.title, {{ pay.columns() }}
FROM offers_quantiles AS b
JOIN (
    SELECT folded, coalesce(min(nullif(title, upper(title))), min(title)) AS title FROM offers GROUP BY folded
) AS t ON t.folded = b.folded
ORDER BY b.counted DESC, t.title
