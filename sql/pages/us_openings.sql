-- What an opening's pay is compared by. Filed and surveyed wages are American, and say nothing of a job elsewhere.
SELECT
    o.id AS key,
    occupation_code,
    k.title AS occupation,
    [{'city': place.city, 'region': place.region} FOR place IN places IF place.country_code = 'US'] AS us_places,
    coalesce(published_on, first_seen_on) AS dated_on
FROM openings AS o
JOIN occupations AS k ON k.code = occupation_code
WHERE 'US' IN string_split(countries, ',')
ORDER BY key
