SELECT row_key FROM repeats
