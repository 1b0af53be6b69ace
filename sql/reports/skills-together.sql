-- The pairs of skills that openings ask for together. A `lift` of 2 is twice as often as chance would have it.
-- param top integer = 20: how many rows
-- param among integer = 25: how many of the commonest skills are paired, up to 50
-- params filters min_sample uncapped
WITH {{ texts.chosen() }},
{{ texts.commonest("least($among, 50)") }},
-- An opening's skills are the bits of one number, so that its pairs need never be listed.
bits AS (SELECT tag, CAST(power(2, row_number() OVER (ORDER BY tag)) AS BIGINT) AS flag FROM commonest),
masks AS (
    SELECT
        r.employer, r.is_named, r.n, CASE WHEN r.is_known THEN r.n ELSE 0 END AS known,
        CASE WHEN r.is_known THEN r.n * w.weight ELSE 0 END AS weight, m.mask
    FROM chosen AS r
    JOIN (
        SELECT k.opening_key, CAST(sum(b.flag) AS BIGINT) AS mask
        FROM opening_skills AS k
        JOIN bits AS b ON b.tag = k.tag
        GROUP BY k.opening_key
    ) AS m ON m.opening_key = r.opening_key
    {{ samples.join_weights("chosen", "cell") }}
),
-- A skill that is paired with itself gives its own share.
candidates AS (SELECT a.tag, b.tag AS other_tag, a.flag | b.flag AS flags FROM bits AS a JOIN bits AS b ON a.flag <= b.flag),
pairs AS (
    SELECT c.tag, c.other_tag, p.*
    FROM (
        SELECT c.flags, CAST(sum(m.n) AS BIGINT) AS counted, CAST(sum(m.known) AS BIGINT) AS sampled, sum(m.weight) AS weight
        FROM (SELECT mask, sum(n) AS n, sum(known) AS known, sum(weight) AS weight FROM masks GROUP BY mask) AS m
        JOIN candidates AS c ON (m.mask & c.flags) = c.flags
        GROUP BY c.flags
    ) AS p
    JOIN candidates AS c ON c.flags = p.flags
),
largest AS (SELECT * FROM pairs WHERE tag < other_tag ORDER BY sampled DESC, counted DESC, tag, other_tag LIMIT $top),
named AS (SELECT t.flags, m.employer, m.is_named, m.n FROM masks AS m JOIN largest AS t ON (m.mask & t.flags) = t.flags),
{{ samples.counted("named", "flags") }},
shown AS (SELECT t.*, e.employers, e.largest_employer_percent FROM largest AS t JOIN named_base AS e ON e.flags = t.flags)
SELECT
    s.tag,
    s.other_tag,
    CASE WHEN s.sampled >= $min_sample THEN
        {{ samples.rounded("s.weight * b.weight / nullif(one.weight * other.weight, 0)", 2) }}
    END AS lift,
    {{ texts.share_columns() }}
FROM shown AS s
JOIN pairs AS one ON one.tag = s.tag AND one.other_tag = s.tag
JOIN pairs AS other ON other.tag = s.other_tag AND other.other_tag = s.other_tag
CROSS JOIN chosen_base AS b
ORDER BY s.sampled DESC, s.counted DESC, s.tag, s.other_tag
