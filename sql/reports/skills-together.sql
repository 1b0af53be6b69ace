-- The pairs of skills that openings ask for together. A `lift` of 2 is twice as often as chance would have it.
-- param top integer = 20: how many rows
-- param among integer = 25: how many of the commonest skills are paired
-- params filters min_sample uncapped
WITH {{ texts.chosen() }},
{{ texts.commonest("$among") }},
{{ texts.shares_naming("commonest", "tag") }},
pairs AS (
    SELECT a.opening_key, a.tag, b.tag AS other_tag
    FROM commonest AS a
    JOIN commonest AS b ON b.opening_key = a.opening_key AND a.tag < b.tag
),
{{ texts.shares_naming("pairs", "tag, other_tag") }}
SELECT
    s.tag,
    s.other_tag,
    CASE WHEN s.counted >= $min_sample THEN
        {{ samples.rounded("s.weight * b.weight / nullif(one.weight * other.weight, 0)", 2) }}
    END AS lift,
    {{ texts.share_columns() }}
FROM pairs_shares AS s
JOIN commonest_shares AS one ON one.tag = s.tag
JOIN commonest_shares AS other ON other.tag = s.other_tag
CROSS JOIN chosen_base AS b
ORDER BY s.counted DESC, s.tag, s.other_tag
LIMIT $top
