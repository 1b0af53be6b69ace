-- The skills that openings ask for most often. `percent` is of the openings that have more than a snippet of text.
-- param top integer = 20: how many rows
-- params filters min_sample uncapped
-- headline
WITH {{ texts.chosen() }},
{{ texts.commonest("$top") }},
named AS (SELECT opening_key, tag FROM opening_skills WHERE tag IN (SELECT tag FROM commonest)),
{{ texts.shares_naming("named", "tag") }}
SELECT s.tag, {{ texts.share_columns() }}
FROM named_shares AS s
CROSS JOIN chosen_base AS b
ORDER BY s.sampled DESC, s.counted DESC, s.tag
