-- Employers in the registers by year, most approvals first. Overlapping exports count once.
-- param top integer = 20: how many rows
-- param country country: US, GB, CA or NL
-- param year integer: one year, which is fiscal in the US
-- param employer text: only employers whose name contains this
SELECT
    c.name AS employer, r.register, r.year, r.approvals, r.denials, r.is_licensed, r.routes,
    c.id AS company_id, r.has_left
FROM register_totals AS r
JOIN companies AS c ON c.id = r.company_id
WHERE ($country IS NULL OR r.country_code = $country) AND ($year IS NULL OR r.year = $year)
    AND ($employer IS NULL OR strpos(lower(c.name), lower($employer)) > 0)
ORDER BY r.approvals DESC NULLS LAST, r.year DESC, c.id, r.register
LIMIT $top
