-- Every posting of each opening, the one that stands for it first.
SELECT
    opening_id AS key,
    v.id,
    provider_id,
    remote_url,
    location,
    published_on,
    first_seen_on,
    last_seen_on,
    closed_on,
    expires_at::DATE AS expires_on,
    visa_sponsorship,
    visa_evidence,
    right_to_work_evidence,
    min_years_experience,
    experience_evidence,
    min_degree,
    degree_evidence,
    languages,
    languages_evidence,
    clearance_evidence
FROM job_vacancies AS v
JOIN vacancy_openings AS o ON o.vacancy_id = v.id
ORDER BY key, is_primary DESC, published_on, v.id
