-- Per skill or role and country: its share of openings against its share of surveyed developers.
-- param by skill|role = skill: skill or role
-- param name any_skill_or_role: only these skills or roles
-- param year integer: only this survey, and the openings published in its year
-- param min_sample integer = 20: leave out countries with fewer developers or openings than this
-- param top integer = 50: how many rows
-- params filters uncapped
-- headline
WITH answers AS (
    SELECT d.survey_year, d.person_id, d.country_code, x.name
    FROM developers AS d
    JOIN (
        SELECT survey_year, person_id, tag AS name FROM developer_tags WHERE $by = 'skill'
        UNION ALL
        SELECT survey_year, person_id, role AS name FROM developer_roles WHERE $by = 'role'
    ) AS x ON x.survey_year = d.survey_year AND x.person_id = d.person_id
    WHERE $year IS NULL OR d.survey_year = $year
),
-- A survey offers a list to choose from, so only its years count in a share: silence elsewhere is not a no.
offered AS (SELECT DISTINCT survey_year, name FROM answers),
respondents AS (SELECT survey_year, country_code, count(DISTINCT person_id) AS total FROM answers GROUP BY 1, 2),
asked AS (
    SELECT r.country_code, o.name, CAST(sum(r.total) AS BIGINT) AS total
    FROM offered AS o
    JOIN respondents AS r ON r.survey_year = o.survey_year
    GROUP BY 1, 2
),
supply AS (SELECT country_code, name, count(*) AS developers FROM answers GROUP BY 1, 2),
-- Developers are compared with openings for developers: those that name anything on the survey's list.
{{ texts.judged() }},
listed AS (
    SELECT opening_key, name
    FROM (
        SELECT opening_key, tag AS name FROM opening_skills WHERE $by = 'skill'
        UNION ALL
        SELECT o.opening_key, r.role FROM openings AS o JOIN vacancy_roles AS r ON r.vacancy_id = o.vacancy_id WHERE $by = 'role'
    ) AS x
    WHERE name IN (SELECT name FROM offered)
),
chosen AS (
    SELECT o.country_code AS cell, o.opening_key, {{ samples.opening() }}, $by = 'role' OR {{ texts.is_readable() }} AS is_known
    FROM openings AS o
    WHERE {{ filters.passes() }} AND ($year IS NULL OR year(o.published_on) = $year)
        AND o.opening_key IN (SELECT opening_key FROM listed)
),
{{ samples.weighed("chosen", "cell") }},
{{ texts.shares_naming("listed", "name") }},
shares AS (
    SELECT
        a.name,
        a.country_code,
        coalesce(d.counted, 0) AS openings,
        m.counted AS openings_sample,
        round(100 * coalesce(d.weight, 0) / m.weight, 5) AS demand_percent,
        coalesce(s.developers, 0) AS developers,
        a.total AS developers_sample,
        round(100 * coalesce(s.developers, 0) / a.total, 5) AS supply_percent,
        m.known_percent,
        m.employers,
        m.largest_employer_percent
    FROM asked AS a
    JOIN chosen_base AS m ON m.cell = a.country_code
    LEFT JOIN listed_shares AS d ON d.cell = a.country_code AND d.name = a.name
    LEFT JOIN supply AS s ON s.country_code = a.country_code AND s.name = a.name
    WHERE a.total >= $min_sample AND m.is_enough AND (d.counted > 0 OR s.developers > 0)
        AND {{ filters.any_of("a.country_code", "country") }} AND {{ filters.any_of("a.name", "name") }}
)
SELECT
    name,
    country_code,
    round(demand_percent, 1) AS openings_percent,
    round(supply_percent, 1) AS developers_percent,
    CASE
        WHEN 2 * demand_percent > 3 * supply_percent + 0.0001 THEN 'short'
        WHEN 2 * supply_percent > 3 * demand_percent + 0.0001 THEN 'saturated'
        ELSE 'balanced'
    END AS market,
    openings,
    openings_sample,
    developers,
    developers_sample,
    known_percent,
    employers,
    largest_employer_percent
FROM shares
ORDER BY openings + developers DESC, country_code, name
LIMIT $top
