-- Employers in the registers by year, most approvals first. Overlapping exports count once.
-- param top integer = 20: how many rows
-- param country country: US, GB, CA or NL
-- param year integer: one year, which is fiscal in the US
-- param employer any_registered: a brand or legal name, or a part of one
SELECT
    c.name AS employer, r.register, r.year, r.approvals, r.denials, r.is_licensed, r.routes,
    c.id AS company_id, r.has_left
FROM register_totals AS r
JOIN companies AS c ON c.id = r.company_id
WHERE ($country IS NULL OR r.country_code = $country) AND ($year IS NULL OR r.year = $year)
    AND {{ filters.any_of("c.id", "employer") }}
ORDER BY r.approvals DESC NULLS LAST, r.year DESC, c.id, r.register
LIMIT $top
