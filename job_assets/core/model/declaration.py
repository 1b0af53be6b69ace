"""The terms in which tables are declared."""

from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from pathlib import Path
from typing import ClassVar

from job_assets.core.sql_files import scripts_in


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

    @classmethod
    def named(cls, name: str) -> "Type":
        """Any of DuckDB's types, as a user's own mart may have."""
        other = object.__new__(cls)
        other._name_ = other._value_ = name
        return next((known for known in cls if known.value == name), other)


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
class Staged(Merged):
    """Rows that are only staged, for the SQL of another table to read."""


@dataclass(frozen=True)
class Derived:
    """The result of `sql/star/<table>.sql`, committed together with the tables that it reads."""

    # Offers the SQL a view `mentions`: the distinct values of these columns in every public merged table that has the
    # first of them, each with its number of `uses`. Only the files that have changed are counted again.
    gathers: tuple[str, ...] = ()
    mention: str = "*"  # what to count instead, as SQL over those columns
    # Runs the SQL once for each file of the one table that it reads, so unchanged files cost nothing.
    per_file: bool = False
    # "module:function" of (connection, vocabularies). Its frame is `computed` to the SQL, or else the table.
    compute: str | None = None
    reads: tuple[str, ...] = ()  # what `compute` queries, beyond the table's SQL files
    layer: ClassVar[str] = "star"
    folder: ClassVar[str] = "star"


@dataclass(frozen=True)
class Mart(Derived):
    """The result of `sql/marts/<table>.sql`, built after the star by the daemon or by the first query that needs it."""

    # After a change, its SQL sees only some postings, and the rows with their `vacancy_id` are replaced. They are those
    # that changed, or else those that `<table>.stale.sql` finds from the views `changed_<parent>` and `earlier`.
    # If `<table>.passes.sql` gives postings a `pass`, the SQL sees one at a time, which bounds its memory.
    by_posting: bool = False
    layer: ClassVar[str] = "marts"
    folder: ClassVar[str] = "marts"


@dataclass(frozen=True, kw_only=True)
class OwnMart(Mart):
    """The result of a SQL file in the home's `marts/`. It may ask for the date, so a build lasts a day at most."""

    path: Path
    sql: str
    parents: "tuple[Table, ...]"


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
    tracked: tuple[str, ...] = ()  # of each row that changes, these columns are recorded, before and after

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
    def shape(self) -> str:
        """All of its declaration that bears on its rows."""
        return repr((self.key, self.tracked, [replace(column, description="") for column in self.columns]))

    @cached_property
    def scripts(self) -> dict[str, str]:
        """Its SQL files: the main one under "", and each `<name>.<part>.sql` under its part."""
        if isinstance(self.build, OwnMart):
            return {"": self.build.sql}
        name = self.build.choice if isinstance(self.build, Merged) else self.name
        shared = self.build.rows_of.scripts if isinstance(self.build, Merged) and self.build.rows_of else {}
        own = {part: path.read_text(encoding="utf-8") for part, path in scripts_in(self.build.folder)[name].items()}
        return {"": "SELECT * FROM computed"} | shared | own

    @cached_property
    def sql(self) -> str:
        return self.scripts[""]


# Every staged row carries these. They decide which version of a key is the newest.
OBSERVATION = (
    Column("load_id", Type.TEXT, "The input that the row came from.", required=True, references="loads.id"),
    Column("record_number", Type.INTEGER, "The row's number in that input, from 1.", required=True),
    Column("updated_at", Type.TIMESTAMP, "When the source last changed the row, if it says.", internal=True),
    Column("observed_at", Type.TIMESTAMP, "When the input was observed.", required=True, internal=True),
)
