"""The terms in which tables are declared."""

from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import ClassVar

from job_assets.core.sql_files import SQL


class Type(Enum):
    """A column's type. The value is its name in DuckDB."""

    TEXT = "VARCHAR"
    INTEGER = "BIGINT"
    FLOAT = "DOUBLE"
    MONEY = "DECIMAL(18,2)"
    BOOLEAN = "BOOLEAN"
    DATE = "DATE"
    TIMESTAMP = "TIMESTAMP"
    PLACES = (
        "STRUCT(id BIGINT, city VARCHAR, region VARCHAR, country_code VARCHAR, latitude DOUBLE, longitude DOUBLE)[]"
    )


@dataclass(frozen=True)
class Column:
    """A row whose `required` column breaks its rules is rejected. In another column the value becomes null."""

    name: str
    type: Type
    description: str
    required: bool = False
    choices: tuple[str, ...] = ()
    bounds: tuple[float, float] | None = None
    pattern: str | None = None
    most_items: int | None = None  # in a list, or between commas; a row with more is rejected
    references: str | None = None  # "table.column"
    internal: bool = False  # kept in the files for building other tables; users do not see it
    private: bool = False  # only the user's own queries see it: it is never shown, indexed or published


@dataclass(frozen=True)
class Merged:
    """Staged rows of any number of inputs, one for each key.

    `sql/star/<choice>.sql` reads `contested`: the rows whose key occurs more than once, and those that match `revisit`.
    It returns the `file_index` and `file_row_number` of those that stay, and any columns to overwrite in them.
    """

    choice: str = "newest"
    revisit: str = "false"
    # Choose among another table's staged rows and key instead. Then only the chosen rows are kept.
    rows_of: "Table | None" = None
    layer: ClassVar[str] = "star"
    folder: ClassVar[str] = "star"


@dataclass(frozen=True)
class Derived:
    """The result of `sql/star/<table>.sql`, committed together with the tables that it reads."""

    # Offers the SQL a view `mentions`: these columns of every public merged table that has the first of them.
    gathers: tuple[str, ...] = ()
    # Runs the SQL once for each file of the one table that it reads, so unchanged files cost nothing.
    per_file: bool = False
    # "module:function" of (connection, vocabularies). Its frame is `computed` to the SQL, or else the table.
    compute: str | None = None
    reads: tuple[str, ...] = ()  # what `compute` queries
    vocabularies: tuple[str, ...] = ()  # patterns of the override files that `compute` depends on
    layer: ClassVar[str] = "star"
    folder: ClassVar[str] = "star"


@dataclass(frozen=True)
class Mart(Derived):
    """The result of `sql/marts/<table>.sql`, built after the star by the daemon or by the first query that needs it.

    If it `reads` the view `earlier`, that has its rows as they were last built by the same recipe, if they were.
    """

    layer: ClassVar[str] = "marts"
    folder: ClassVar[str] = "marts"


@dataclass(frozen=True)
class View(Derived):
    """`sql/views/<table>.sql`, evaluated when it is queried."""

    layer: ClassVar[str] = "views"
    folder: ClassVar[str] = "views"


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    description: str  # states the grain
    columns: tuple[Column, ...]
    build: Merged | Derived
    key: tuple[str, ...] = ()
    schema: str = "main"
    private: bool = False
    may_be_empty: bool = False  # even though what it is made from has rows
    max_rows_per_input_row: int = 1

    @property
    def qualified_name(self) -> str:
        return self.name if self.schema == "main" else f"{self.schema}.{self.name}"

    @property
    def public_columns(self) -> tuple[Column, ...]:
        return tuple(column for column in self.queryable_columns if not column.private)

    @property
    def queryable_columns(self) -> tuple[Column, ...]:
        return tuple(column for column in self.columns if not column.internal)

    @property
    def column_names(self) -> list[str]:
        return [column.name for column in self.columns]

    def column(self, name: str) -> Column:
        return self.columns[self.column_names.index(name)]

    @cached_property
    def sql(self) -> str:
        path = SQL / self.build.folder / f"{self.build.choice if isinstance(self.build, Merged) else self.name}.sql"
        if isinstance(self.build, Derived) and self.build.compute and not path.exists():
            return "SELECT * FROM computed"
        return path.read_text(encoding="utf-8")


# Every staged row carries these. They decide which version of a key is the newest.
OBSERVATION = (
    Column("load_id", Type.TEXT, "The input that the row came from.", required=True, references="loads.id"),
    Column("record_number", Type.INTEGER, "The row's number in that input, from 1.", required=True),
    Column("updated_at", Type.TIMESTAMP, "When the source last changed the row, if it says.", internal=True),
    Column("observed_at", Type.TIMESTAMP, "When the input was observed.", required=True, internal=True),
)
