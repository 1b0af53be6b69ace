-- A board that is watched lists what is open, so it covers the days from its first read to its last: of the jobs before
-- that, it shows only the survivors. Files cover the days on which their postings were published.
WITH days AS (
    SELECT
        load_id, provider_id, board, published_on, count(*) AS postings, count(closed_on) AS closings,
        count_if(first_seen_on < last_seen_on) AS repeats,
        min(first_seen_on) AS first_read, max(coalesce(closed_on, last_seen_on)) AS last_read
    FROM job_vacancies
    GROUP BY ALL
),
-- `age` is zero or less in an input's last four weeks.
aged_days AS (SELECT *, max(published_on) OVER (PARTITION BY load_id, provider_id, board) - 27 - published_on AS age FROM days),
inputs AS (
    SELECT
        v.load_id, v.provider_id, coalesce(v.board, '') AS board,
        l.source || '/' || v.provider_id || '/' || lower(coalesce(l.board, v.board, '')) AS series,
        bool_or(l.is_live OR v.board IS NOT NULL) AS is_listing,
        sum(postings) AS postings, sum(repeats) AS repeats, sum(closings) AS closings,
        min(first_read) AS first_read, max(last_read) AS last_read,
        min(published_on) AS oldest, max(published_on) AS last_published,
        sum(postings) FILTER (age <= 0) AS recent,
        sum(postings) FILTER (age > 0) AS older,
        -- From the postings' mean age, which one stray date hardly moves.
        2 * sum(age * postings) FILTER (age > 0) / older - 1 AS older_days,
        -- If the last weeks are twice as busy, the file is a scrape, and its older postings are survivors too.
        if(recent / 28 > 2 * older / older_days, last_published - 27, oldest) AS first_published
    FROM aged_days AS v
    JOIN loads AS l ON l.id = v.load_id
    GROUP BY 1, 2, 3, 4
),
judged AS (
    SELECT
        *,
        coalesce(bool_or(is_listing) OVER whole OR (max(repeats) OVER whole > 0 AND count(*) OVER whole > 1), false) AS is_watched,
        max(last_published) OVER earlier > first_published + 45 AS is_beside_another,
        -- A month's file that opens with a quiet weekend is no scrape.
        oldest < first_published - 7 AS is_scrape
    FROM inputs
    WINDOW whole AS (PARTITION BY series),
        earlier AS (PARTITION BY series ORDER BY first_published, load_id ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
),
named AS (SELECT *, if((is_beside_another OR is_scrape) AND NOT is_watched, series || '/' || load_id, series) AS name FROM judged)
SELECT
    load_id, provider_id, board, is_watched,
    CAST('0x' || left(md5(name), 15) AS BIGINT) AS origin,
    2 * sum(closings) OVER same > sum(postings) OVER same AS has_closings,
    min(if(is_watched, first_read, first_published)) OVER same AS first_day,
    max(if(is_watched, last_read, last_published)) OVER same AS last_day
FROM named
WINDOW same AS (PARTITION BY name)
ORDER BY ALL
