-- How much more the openings that name a skill pay than others of the same occupation, country and year.
-- param top integer = 20: how many rows, of the skills with the largest samples
-- params filters min_sample uncapped estimates
WITH {{ texts.judged() }},
chosen AS (
    SELECT
        1 AS cell, o.opening_key, {{ samples.opening() }}, ln(CAST({{ pay.offered() }} AS DOUBLE)) AS log_pay,
        o.occupation_code, o.country_code, year(coalesce(o.published_on, o.first_seen_on)) AS year,
        {{ pay.offered() }} IS NOT NULL AND o.occupation_code IS NOT NULL AND o.country_code IS NOT NULL
            AND {{ texts.is_readable() }} AS is_known
    FROM openings AS o
    WHERE {{ filters.passes() }}
),
{{ samples.weighed("chosen", "cell") }},
offers AS (
    SELECT r.*, r.n * w.weight AS weight
    FROM chosen AS r
    {{ samples.join_weights("chosen", "cell") }}
    WHERE r.is_known
),
groups AS (
    SELECT
        occupation_code, country_code, year, count(*) AS offers, sum(weight) AS weight,
        sum(weight * log_pay) / sum(weight) AS mean, row_number() OVER (ORDER BY occupation_code, country_code, year) AS id
    FROM offers
    GROUP BY occupation_code, country_code, year
),
gaps AS (
    SELECT r.opening_key, r.employer, r.is_named, r.n, r.weight, g.id, r.log_pay - g.mean AS gap
    FROM offers AS r
    JOIN groups AS g ON {{ samples.same("occupation_code, country_code, year", "g", "r") }}
),
-- A group in which every offer names the skill has nothing to compare it with.
contrasts AS (
    SELECT k.tag, g.id, 1 - sum(r.weight) / g.weight AS share_without
    FROM gaps AS r
    JOIN opening_skills AS k ON k.opening_key = r.opening_key
    JOIN groups AS g ON g.id = r.id
    GROUP BY k.tag, g.id, g.weight, g.offers
    HAVING count(*) < g.offers
),
commonest AS (
    SELECT k.tag
    FROM gaps AS r
    JOIN opening_skills AS k ON k.opening_key = r.opening_key
    JOIN contrasts AS c ON c.tag = k.tag AND c.id = r.id
    GROUP BY k.tag
    ORDER BY sum(r.n) DESC, k.tag
    LIMIT $top
),
named AS (
    SELECT k.tag, r.employer, r.is_named, r.n, r.gap, c.share_without, true AS is_known
    FROM gaps AS r
    JOIN opening_skills AS k ON k.opening_key = r.opening_key
    JOIN contrasts AS c ON c.tag = k.tag AND c.id = r.id
    WHERE k.tag IN (SELECT tag FROM commonest)
),
{{ samples.weighed("named", "tag") }},
-- The slope of log pay on the skill, with a constant for each group.
slopes AS (
    SELECT
        r.tag,
        sum(r.n * w.weight * r.gap) / sum(r.n * w.weight * r.share_without) AS slope,
        sum(r.n * w.weight * r.share_without) / sum(r.n * w.weight) AS share_without
    FROM named AS r
    {{ samples.join_weights("named", "tag") }}
    GROUP BY r.tag
),
spread AS (SELECT sum(weight * gap * gap) / sum(weight) AS variance FROM gaps)
SELECT
    b.tag,
    b.counted AS openings,
    {% for name, sign in (("premium", 0), ("premium_low", -1), ("premium_high", 1)) %}
    {% set slope = "s.slope + (%s) * sqrt(v.variance / b.independent / s.share_without)" % (sign * samples.Z) %}
    CASE WHEN b.is_enough THEN {{ samples.percent("exp(" ~ slope ~ ") - 1", 1) }} END AS {{ name }}_percent,
    {% endfor %}
    (SELECT known_percent FROM chosen_base) AS known_percent,
    b.employers,
    b.largest_employer_percent,
    {{ texts.caveat() }} AS caveat
FROM named_base AS b
JOIN slopes AS s ON s.tag = b.tag
CROSS JOIN spread AS v
ORDER BY premium_percent DESC NULLS LAST, b.tag
