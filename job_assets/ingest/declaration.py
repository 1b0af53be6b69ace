"""The terms in which sources are declared."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto

import polars as pl

from job_assets.core.home import Home
from job_assets.core.model.declaration import Table
from job_assets.ingest.downloads.declaration import Download
from job_assets.ingest.feeds.declaration import Feed
from job_assets.ingest.periods import Period
from job_assets.ingest.reading.dates import DateOrder
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.records import Record
from job_assets.parsers.vocabulary import Vocabularies
from job_assets.storage.raw import ColumnMapping

# A boolean column "warning <field>: <problem>" from `derive` is counted in the `values_readable` check.
WARNING = "warning "


class Value(Enum):
    """How a field's text is read."""

    TEXT = auto()
    IDENTIFIER = auto()
    NUMBER = auto()
    WHOLE_NUMBER = auto()
    BOOLEAN = auto()
    MOMENT = auto()


@dataclass(frozen=True)
class Context:
    source: "Source"
    layout: "Layout"
    home: Home
    vocabularies: Vocabularies


@dataclass(frozen=True)
class RowKind:
    """What the layouts of one or more sources yield, and how that becomes rows of a table."""

    table: Table
    # The fields that a layout may supply. `derive` gets them all, typed, and null where the layout has none.
    fields: Mapping[str, Value]
    # Adds the table's columns, and may set REASON to reject a row. It also gets record_number and the input's
    # load_id, observed_at, loaded_at, partition_key, read_board, is_live and is_complete. It may not drop rows.
    derive: Callable[[pl.DataFrame, Context], pl.DataFrame]
    dated_by: tuple[str, ...] = ()  # the first of these fields that a layout has files an input, by its latest year
    signs_of_life: tuple[str, ...] = ()  # the MOMENT fields whose latest value shows how old a file is
    settings: tuple[str, ...] = ()  # the sections of the settings file that it depends on
    keeps_rejected_text: bool = True  # false where a malformed line holds columns that must stay in raw


@dataclass(frozen=True, eq=False)
class Layout:
    """One arrangement of a source's columns. Names match whatever their case, spacing and punctuation."""

    name: str
    # Our field: the column, or its alternatives in order. In JSON, dots lead into objects and across lists.
    fields: Mapping[str, str | tuple[str, ...]]
    # Our fields, or the source's columns, that must all be there.
    signature: tuple[str, ...]
    # Of these, one must be there too, unless the user named the source or there is no unknown column.
    hints: tuple[str, ...] = ()
    # Patterns (with *) of the columns that are known and left in raw. Any other column is warned about.
    ignored: tuple[str, ...] = ()
    # Finds the records inside an envelope, a feed or a page. None where the document is not of this layout.
    unwrap: Callable[[Document], list[Record] | None] | None = None
    # Its records are only ever where `unwrap` finds them, so it is not tried on a table's header or on bare records.
    is_wrapped: bool = False
    # For a layout with another's columns: whether this document, for which no source was named, is its own.
    claims: Callable[[Document], bool] | None = None
    # Reshapes one JSON record, after recognition. If it raises, that record is rejected.
    prepare: Callable[[Record], Record] | None = None
    # Works on the fields as text, before they are typed. It may set REASON, and may not drop rows.
    convert: Callable[[pl.DataFrame], pl.DataFrame] | None = None
    missing: tuple[str, ...] = ()  # the source's ways of saying nothing
    fill_down: tuple[str, ...] = ()  # fields that are left blank while they repeat
    is_markdown: bool = False
    guesses_tags: bool = False  # the board makes them from the text, and the employer does not choose them
    zone: str = "UTC"  # of times that name none
    date_order: DateOrder | None = None  # the source's habit, for when the file's dates do not show it
    year: int | None = None  # the latest year that the layout was used for
    needs_year: bool = False  # its rows take the year that it is filed under, so that is never guessed
    kind: RowKind | None = None  # where it is not the source's
    mapping: ColumnMapping | None = None  # what it was made from, if no source declares it

    @property
    def records_at(self) -> tuple[str, ...]:
        """The path through each envelope, where a mapping found the records inside one."""
        return self.mapping.records_at if self.mapping else ()

    def columns_for(self, name: str) -> tuple[str, ...]:
        columns = self.fields.get(name, name)
        return (columns,) if isinstance(columns, str) else columns


@dataclass(frozen=True)
class Provider:
    id: str
    name: str
    url: str | None = None
    attribution: str | None = None
    may_republish: bool = True


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    description: str
    kind: RowKind
    layouts: tuple[Layout, ...]
    period: Period = Period.YEAR
    provider: Provider | None = None
    # Whatever it lists is open when it is observed. False for archives and for services that have closed.
    lists_open_jobs: bool = False
    other_providers: tuple[Provider, ...] = ()
    feed: Feed | None = None  # how it is read live, once the user turns it on
    download: Download | None = None  # where `fetch` finds its files

    def layout(self, name: str) -> Layout:
        return next(layout for layout in self.layouts if layout.name == name)

    def kind_of(self, layout: Layout) -> RowKind:
        return layout.kind or self.kind

    @property
    def kinds(self) -> list[RowKind]:
        return list({kind.table.name: kind for kind in map(self.kind_of, self.layouts)}.values())

    @property
    def is_private(self) -> bool:
        return any(kind.table.private for kind in self.kinds)
