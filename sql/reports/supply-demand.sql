-- Per skill or role and country: its share of openings against its share of surveyed developers.
-- param by skill|role = skill: skill or role
-- param country country: a code or name, such as DE or Germany
-- param name text: only this skill or role
-- param year integer: only this survey
-- param min_sample integer = 20: leave out countries with fewer developers or openings than this
-- param top integer = 50: how many rows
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
wanted AS (
    SELECT v.id, v.country_code, x.name
    FROM job_vacancies AS v
    JOIN vacancy_openings AS o ON o.vacancy_id = v.id AND o.is_primary
    JOIN (
        SELECT vacancy_id, tag AS name FROM vacancy_tags WHERE $by = 'skill'
        UNION ALL
        SELECT vacancy_id, role AS name FROM vacancy_roles WHERE $by = 'role'
    ) AS x ON x.vacancy_id = v.id
    WHERE x.name IN (SELECT name FROM offered)
),
markets AS (SELECT country_code, count(DISTINCT id) AS total FROM wanted GROUP BY 1),
demand AS (SELECT country_code, name, count(*) AS openings FROM wanted GROUP BY 1, 2),
shares AS (
    SELECT
        a.name,
        a.country_code,
        coalesce(d.openings, 0) AS openings,
        m.total AS openings_sample,
        100.0 * coalesce(d.openings, 0) / m.total AS demand_percent,
        coalesce(s.developers, 0) AS developers,
        a.total AS developers_sample,
        100.0 * coalesce(s.developers, 0) / a.total AS supply_percent
    FROM asked AS a
    JOIN markets AS m ON m.country_code = a.country_code
    LEFT JOIN demand AS d ON d.country_code = a.country_code AND d.name = a.name
    LEFT JOIN supply AS s ON s.country_code = a.country_code AND s.name = a.name
    WHERE a.total >= $min_sample AND m.total >= $min_sample AND (d.openings > 0 OR s.developers > 0)
        AND ($country IS NULL OR a.country_code = $country) AND ($name IS NULL OR a.name = lower($name))
)
SELECT
    name,
    country_code,
    round(demand_percent, 1) AS openings_percent,
    round(supply_percent, 1) AS developers_percent,
    CASE
        WHEN openings * developers_sample * 2 > developers * openings_sample * 3 THEN 'short'
        WHEN developers * openings_sample * 2 > openings * developers_sample * 3 THEN 'saturated'
        ELSE 'balanced'
    END AS market,
    openings,
    openings_sample,
    developers,
    developers_sample
FROM shares
ORDER BY openings + developers DESC, country_code, name
LIMIT $top
