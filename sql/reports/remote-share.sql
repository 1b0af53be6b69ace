-- The share of openings that are fully remote, of those that have more than a snippet of text.
-- param by month|country|occupation|seniority|all = month: what each row is
-- param top integer = 500: how many rows
-- params filters min_sample uncapped
{{ panels.share_report("o.workplace = 'remote'") }}
