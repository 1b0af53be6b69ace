{# The shared filters. warehouse/report_filters.py declares them, and makes one pattern of each filter's values. #}

{# The places that `city` names. A bare name that several cities have means the one with most openings. #}
{% macro cities() %}
{% set full_name %}lower(l.city || '/' || coalesce(l.region, '') || '/' || l.country_code){% endset %}
SELECT l.id FROM locations AS l WHERE regexp_matches({{ full_name }}, lower($city)) AND {{ any_of("l.country_code", "country") }}
UNION ALL
SELECT id FROM (
    SELECT l.id, row_number() OVER (PARTITION BY lower(l.city) ORDER BY count(*) DESC, l.id) AS place
    FROM opening_places AS p
    JOIN locations AS l ON l.id = p.location_id
    WHERE regexp_matches(lower(l.city), lower($city)) AND {{ any_of("l.country_code", "country") }}
    GROUP BY l.id, l.city
) AS named
WHERE place = 1
{% endmacro %}

{% macro any_of(column, filter) %}(${{ filter }} IS NULL OR regexp_matches({{ column }}, ${{ filter }})){% endmacro %}

{% macro published_in_range() %}
($since IS NULL OR o.published_on >= $since) AND ($until IS NULL OR o.published_on <= $until)
{% endmacro %}

{% macro in_region() %}
($region IS NULL OR o.opening_key IN (
    SELECT p.opening_key FROM opening_places AS p JOIN locations AS l ON l.id = p.location_id
    WHERE regexp_matches(lower(l.region), lower($region))
))
{% endmacro %}

{# Whether the opening `o` passes. A report that gives dates or places a meaning of its own leaves those out. #}
{% macro passes(dates=true, places=true) %}
{{ any_of("',' || o.tags || ','", "skill") }}
AND {{ any_of("o.occupation_code", "occupation") }}
AND {{ any_of("o.seniority", "seniority") }}
AND {{ any_of("o.workplace", "workplace") }}
AND {{ any_of("o.sources", "source") }}
AND ($title IS NULL OR regexp_matches(lower(o.title), lower($title)))
AND {{ any_of("o.company_id", "employer") }}
AND {{ in_region() }}
{% if dates %}AND {{ published_in_range() }}{% endif %}
{% if places %}
AND ({{ any_of("o.countries", "country") }}
    OR (strpos($workplace, 'remote') > 0 AND strpos(o.remote_regions, 'Worldwide') > 0))
AND ($city IS NULL OR o.opening_key IN (SELECT opening_key FROM opening_places WHERE location_id IN ({{ cities() }})))
{% endif %}
{% endmacro %}

{# Joins the opening `o` to those of its places `l` that the filters name. #}
{% macro join_places() %}
JOIN opening_places AS op ON op.opening_key = o.opening_key
JOIN (
    SELECT * FROM locations
    WHERE {{ any_of("country_code", "country") }}
        AND ($region IS NULL OR regexp_matches(lower(region), lower($region)))
        AND ($city IS NULL OR id IN ({{ cities() }}))
) AS l ON l.id = op.location_id
{% endmacro %}

{# What the parameter `by` puts in each row. #}
{% macro subject() %}
CASE $by
    WHEN 'month' THEN {{ month_name("o.published_on") }}
    WHEN 'country' THEN o.country_code
    WHEN 'occupation' THEN o.occupation_code
    WHEN 'seniority' THEN o.seniority
    WHEN 'workplace' THEN o.workplace
    ELSE 'all'
END
{% endmacro %}

{% macro month_name(day) %}substr(CAST({{ day }} AS VARCHAR), 1, 7){% endmacro %}

{# Whether the filing `f` passes. The year 0 stands for filings without a date. #}
{% macro filing_passes(years=true) %}
{{ any_of("f.worksite_state", "state") }}
AND ({{ any_of("f.occupation_code", "occupation") }} OR regexp_matches(f.current_occupation_code, $occupation))
AND {{ any_of("f.company_id", "employer") }}
{% if years %}AND ($year IS NULL OR coalesce(f.fiscal_year, 0) = $year){% endif %}
{% endmacro %}

{# A table of each `n` with up to this many digits. Engines have no series in common. #}
{% macro numbers(digits) %}
{% set ten %}({% for d in range(10) %}SELECT {{ d }} AS d{{ " UNION ALL " if not loop.last }}{% endfor %}){% endset %}
(
    SELECT {% for k in range(digits) %}{{ 10 ** k }} * d{{ k }}.d{{ " + " if not loop.last }}{% endfor %} AS n
    FROM {% for k in range(digits) %}{{ ten }} AS d{{ k }}{{ " CROSS JOIN " if not loop.last }}{% endfor %}
) AS numbers
{% endmacro %}
