-- What an opening takes from all its postings. `is_shown` marks those that may stand for it.
SELECT
    opening_id,
    arg_max(struct_pack(id, file_index), (is_primary, closed_on IS NULL, last_day, id)) FILTER (is_shown) AS shown,
    list_sort(list_distinct(list(provider_id) FILTER (is_shown))) AS providers,
    -- Cross-posts often leave the pay out. An employer's own figure beats an estimate.
    arg_max(
        struct_pack(salary, salary_max, currency_code, salary_frequency, salary_yearly_usd, salary_is_estimate),
        (salary_is_estimate IS NOT TRUE, is_primary, last_day, id)
    ) FILTER (is_shown AND coalesce(salary, salary_max) IS NOT NULL) AS pay,
    bool_or(has_relocation_package) FILTER (is_shown) AS relocation,
    bool_or(requires_right_to_work) AS requires_right_to_work,
    -- What any posting says holds for all of them, and a no outweighs a yes.
    min(visa_sponsorship) AS says
FROM (SELECT *, coalesce(open_until, '0001-01-01') AS last_day FROM postings)
WHERE share = $share
GROUP BY opening_id
HAVING bool_or(is_shown)
