SELECT job_id, min(technology) AS technology, min(seniority) AS seniority FROM fact_applications GROUP BY 1 ORDER BY 1
