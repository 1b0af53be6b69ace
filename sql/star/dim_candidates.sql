-- Keys ignore letter case, so one of the spellings is chosen, whatever the order of loading.
SELECT candidate_id, min(first_name) AS first_name, min(last_name) AS last_name, min(email) AS email
FROM fact_applications
GROUP BY candidate_id
ORDER BY candidate_id
