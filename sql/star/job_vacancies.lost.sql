-- For each content that is sighted and not staged, the first input that sighted it.
SELECT DISTINCT arg_min(load_id, turn) FROM sightings WHERE file_index IS NULL AND NOT is_removal GROUP BY content_key
