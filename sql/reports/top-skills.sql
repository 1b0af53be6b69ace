-- The skills that openings ask for most often. `percent` is of the openings that have more than a snippet of text.
-- param top integer = 20: how many rows
-- params filters min_sample uncapped
-- headline
WITH {{ texts.chosen() }},
{{ texts.commonest("$top") }},
{{ texts.shares_naming("commonest", "tag") }}
SELECT s.tag, {{ texts.share_columns() }}
FROM commonest_shares AS s
CROSS JOIN chosen_base AS b
ORDER BY s.counted DESC, s.tag
