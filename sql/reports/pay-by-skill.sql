-- How much more the openings that name a skill pay than others of the same occupation, country and year.
-- param top integer = 20: how many rows, of the skills that most offers name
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
    SELECT r.opening_key, r.employer, r.is_named, true AS is_known, r.n, r.weight, g.id, r.log_pay - g.mean AS gap
    FROM offers AS r
    JOIN groups AS g ON {{ samples.same("occupation_code, country_code, year", "g", "r") }}
),
{{ texts.commonest("$top", "gaps") }},
naming AS (
    SELECT k.tag, r.employer, r.is_named, r.n, r.weight, r.id, r.gap
    FROM opening_skills AS k
    JOIN gaps AS r ON r.opening_key = k.opening_key
    WHERE k.tag IN (SELECT tag FROM commonest)
),
-- A group in which every offer names the skill has nothing to compare it with.
contrasts AS (
    SELECT x.tag, x.id, 1 - x.weight / g.weight AS share_without
    FROM (SELECT tag, id, count(*) AS offers, sum(weight) AS weight FROM naming GROUP BY tag, id) AS x
    JOIN groups AS g ON g.id = x.id
    WHERE x.offers < g.offers
),
named AS (
    SELECT
        r.tag, r.employer, r.is_named, true AS is_known, CAST(sum(r.n) AS BIGINT) AS n,
        sum(r.n * r.gap) AS gaps, sum(r.n * c.share_without) AS shares_without
    FROM naming AS r
    JOIN contrasts AS c ON c.tag = r.tag AND c.id = r.id
    GROUP BY r.tag, r.employer, r.is_named
),
{{ samples.weighed("named", "tag") }},
-- The slope of log pay on the skill, with a constant for each group.
slopes AS (
    SELECT
        r.tag,
        sum(w.weight * r.gaps) / sum(w.weight * r.shares_without) AS slope,
        sum(w.weight * r.shares_without) / sum(w.weight * r.n) AS share_without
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
