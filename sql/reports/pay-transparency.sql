-- The share of openings in which the employer states pay, of those that have more than a snippet of text.
-- param by month|country|occupation|seniority|workplace|all = country: what each row is
-- param top integer = 500: how many rows
-- params filters min_sample uncapped
{{ panels.share_report("coalesce(o.salary, o.salary_max) IS NOT NULL AND NOT o.salary_is_estimate") }}
