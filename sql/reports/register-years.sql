-- Named employers, approvals and denials in each register and year. Overlapping exports count once.
-- param country country: US, GB, CA or NL
SELECT r.register, r.year, count(*) AS employers, sum(r.approvals) AS approvals, sum(r.denials) AS denials
FROM register_totals AS r
WHERE $country IS NULL OR r.country_code = $country
GROUP BY r.register, r.year
ORDER BY r.register, r.year DESC
