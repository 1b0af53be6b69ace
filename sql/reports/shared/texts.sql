{# Shares of what only a posting's text can say. A snippet that says nothing is no evidence, so it is left out. #}
{% import "samples.sql" as samples %}
{% import "filters.sql" as filters %}

{# A source's list of skills is evidence on skills, and on nothing else. #}
{% macro says_enough(on_skills=true) %}(o.has_whole_text{{ " OR o.has_skill_list" if on_skills }}){% endmacro %}

{# `texts`: whether the chosen openings have nothing but snippets. Then those are counted, with a caveat. #}
{% macro judged(on_skills=true) %}
texts AS (
    SELECT count(*) = 0 AS are_snippets
    FROM (SELECT 1 AS found FROM openings AS o WHERE {{ says_enough(on_skills) }} AND {{ filters.passes() }} LIMIT 1) AS whole
)
{% endmacro %}

{% macro is_readable(on_skills=true) %}({{ says_enough(on_skills) }} OR (SELECT are_snippets FROM texts)){% endmacro %}

{% macro caveat() %}coalesce(b.caveat, CASE WHEN (SELECT are_snippets FROM texts) THEN 'only snippets' END){% endmacro %}

{#
`<named>_shares`: for each of the `keys` in the table `named`, which has `opening_key`, its share of the table `chosen`.
`chosen` has `opening_key`, and has been weighed by `cell`.
#}
{% macro shares_naming(named, keys) %}
{{ named }}_shares AS (
    SELECT
        cell, {{ keys }}, CAST(sum(n) AS BIGINT) AS counted, CAST(sum(known) AS BIGINT) AS sampled,
        sum(known_weight) AS weight,
        {{ samples.employer_counts() }}
    FROM (
        SELECT
            r.cell, {{ samples.of("x", keys) }}, r.is_named, sum(r.n) AS n, sum(CASE WHEN r.is_known THEN r.n ELSE 0 END) AS known,
            sum(CASE WHEN r.is_known THEN r.n * w.weight ELSE 0 END) AS known_weight
        FROM chosen AS r
        {{ samples.join_weights("chosen", "cell") }}
        JOIN {{ named }} AS x ON x.opening_key = r.opening_key
        GROUP BY r.cell, {{ samples.of("x", keys) }}, r.employer, r.is_named
    ) AS by_employer
    GROUP BY cell, {{ keys }}
)
{% endmacro %}

{# The openings that pass the filters, weighed as one cell. #}
{% macro chosen() %}
{{ judged() }},
chosen AS (
    SELECT 1 AS cell, o.opening_key, {{ samples.opening() }}, {{ is_readable() }} AS is_known
    FROM openings AS o
    WHERE {{ filters.passes() }}
),
{{ samples.weighed("chosen", "cell") }}
{% endmacro %}

{# Of a row `s` of `_shares`, in the cell `b`. #}
{% macro share_columns() %}
s.counted AS openings,
CASE WHEN b.is_enough THEN {{ samples.percent("s.weight", "b.weight") }} END AS percent,
s.sampled AS openings_in_sample,
b.counted AS openings_sample,
b.known_percent,
s.employers,
s.largest_employer_percent,
{{ caveat() }} AS caveat
{% endmacro %}

{# `commonest`: the skills that most of the sample in the table `rows` name. #}
{% macro commonest(how_many, rows="chosen") %}
commonest AS (
    SELECT k.tag
    FROM opening_skills AS k
    JOIN {{ rows }} AS r ON r.opening_key = k.opening_key
    GROUP BY k.tag
    ORDER BY sum(CASE WHEN r.is_known THEN r.n ELSE 0 END) DESC, sum(r.n) DESC, k.tag
    LIMIT {{ how_many }}
)
{% endmacro %}
