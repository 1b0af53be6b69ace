"""What every reader gives beside a row's fields."""

from dataclasses import dataclass, field

REASON = "reject_reason"  # null for a usable row
TEXT = "reject_text"  # the record as it stands, where it could not be split into fields
UNREAD = "unread_columns"  # on a later header of joined tables: the names that the first header lacks
TITLE = "table_title"  # a field without columns that has this name gets the words above the header


@dataclass
class LeftOut:
    """What a table holds beside its rows, so that none of it goes unseen."""

    lines: list[str] = field(default_factory=list)  # titles, repeated headers, totals and footnotes
    columns: set[str] = field(default_factory=set)
    sheets: list[str] = field(default_factory=list)


# A number such as 15.125 gains a zero when it becomes text, or it would be read as thousands.
LIKE_THOUSANDS = r"^-?[1-9]\d{0,2}\.\d{3}$"
