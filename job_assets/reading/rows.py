"""What every reader gives beside a row's fields."""

REASON = "reject_reason"  # null for a usable row
TEXT = "reject_text"  # the record as it stands, where it could not be split into fields
TITLE = "table_title"  # a field without columns that has this name gets the words above the header
