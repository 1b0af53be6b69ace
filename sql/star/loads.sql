SELECT * FROM staged_loads ORDER BY source, partition_key, file, id
