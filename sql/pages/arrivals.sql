-- For each day of loading, the earliest day on which the postings that it brought can count as first seen.
SELECT '' AS key, loaded_at::DATE AS loaded_on, min(observed_at)::DATE AS observed_on
FROM loads
WHERE loaded_at IS NOT NULL AND observed_at IS NOT NULL AND source IN (SELECT DISTINCT source FROM job_vacancies)
GROUP BY ALL
ORDER BY loaded_on DESC
LIMIT 30
