"""Limits on input, each well above what real files need. Past one, the input or the record is refused."""

MEBIBYTE = 1 << 20
GIBIBYTE = 1 << 30

FIELD_BYTES = MEBIBYTE
RECORD_BYTES = 8 * MEBIBYTE
# One JSON, XML or HTML document is parsed whole. JSON Lines and CSV are read in batches and have no limit.
DOCUMENT_BYTES = GIBIBYTE
HTML_DEPTH = 5_000
# Real archives expand 3 to 20 times. Small ones may expand further, since they can do no harm.
ARCHIVE_RATIO = 200
ARCHIVE_FREE_BYTES = 64 * MEBIBYTE
ARCHIVE_MEMBERS = 10_000
WORKBOOK_BYTES = 8 * GIBIBYTE
# From a sheet's first cell to its last, empty cells too. A sheet with more filled cells than this is not limited.
SHEET_SPAN_CELLS = 20_000_000
# The header is looked for among this many rows.
HEADER_ROWS = 30
# Not limits on input. A file is read in blocks that are small enough to reuse their memory and stay in the cache.
BLOCK_BYTES = 4 * MEBIBYTE
# Rows are cleaned in batches that bound memory, and are large enough to repay compiling the parsers' patterns.
BATCH_BYTES = 64 * MEBIBYTE
