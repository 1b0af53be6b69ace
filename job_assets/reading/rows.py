"""What every reader gives beside a row's fields."""

REASON = "reject_reason"  # null for a usable row
TEXT = "reject_text"  # the record as it stands, where it could not be split into fields
