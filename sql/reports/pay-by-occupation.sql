-- Yearly pay by occupation, for all levels together and for each seniority. Rare occupations are pooled by major group.
-- param top integer = 40: how many rows
-- param levels boolean = true: give a row for each seniority that has the least sample
-- params filters min_sample uncapped estimates money
{% set major_groups = {
    11: "Management", 13: "Business and Financial Operations", 15: "Computer and Mathematical",
    17: "Architecture and Engineering", 19: "Life, Physical, and Social Science", 21: "Community and Social Service",
    23: "Legal", 25: "Educational Instruction and Library", 27: "Arts, Design, Entertainment, Sports, and Media",
    29: "Healthcare Practitioners and Technical", 31: "Healthcare Support", 33: "Protective Service",
    35: "Food Preparation and Serving Related", 37: "Building and Grounds Cleaning and Maintenance",
    39: "Personal Care and Service", 41: "Sales and Related", 43: "Office and Administrative Support",
    45: "Farming, Fishing, and Forestry", 47: "Construction and Extraction", 49: "Installation, Maintenance, and Repair",
    51: "Production", 53: "Transportation and Material Moving", 55: "Military Specific",
} %}
WITH pools AS (
    SELECT
        occupation_code,
        CASE
            WHEN sum(CASE WHEN is_paid THEN n ELSE 0 END) >= $min_sample OR $occupation IS NOT NULL THEN occupation_code
            ELSE substr(occupation_code, 1, 2) || '-0000'
        END AS code
    FROM (
        SELECT o.occupation_code, {{ pay.offered() }} IS NOT NULL AS is_paid, {{ samples.opening() }}
        FROM openings AS o
        WHERE {{ filters.passes() }}
    ) AS r
    GROUP BY occupation_code
),
{{ pay.offers(
    "code, level",
    "g.code, CASE WHEN k.is_split THEN o.seniority ELSE 'all' END AS level",
    "JOIN pools AS g ON g.occupation_code = o.occupation_code CROSS JOIN (SELECT false AS is_split UNION SELECT $levels) AS k",
) }}
SELECT
    CASE b.code
        {% for number, name in major_groups.items() %}WHEN '{{ number }}-0000' THEN '{{ name }}, pooled' {% endfor %}
        ELSE c.title
    END AS occupation,
    b.code AS occupation_code, b.level AS seniority, {{ pay.columns() }}
FROM (SELECT *, max(counted) OVER (PARTITION BY code) AS largest FROM offers_quantiles) AS b
LEFT JOIN occupations AS c ON c.code = b.code
WHERE b.level = 'all' OR b.is_enough
ORDER BY b.largest DESC, b.code, b.level <> 'all', b.p50 NULLS LAST, b.level
