"""US filings, selected and summed up by the queries in `sql/filings/`."""

import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal

import duckdb
import msgspec
import pyarrow as pa
from msgspec import Meta

from job_assets.core.model.occupations import OCCUPATIONS
from job_assets.core.model.visas import GREEN_CARD_FILINGS, VISA_FILINGS
from job_assets.core.sql_files import SQL
from job_assets.parsers.occupation.occupation import explain as explain_occupation
from job_assets.parsers.place.names import name_key
from job_assets.serve.search.query import QueryError
from job_assets.warehouse.snapshot import Snapshot

Row = dict[str, Any]

FEWEST_WAGES = 5  # from which any figure is given
PAGE_SIZE, MAX_PAGES = 50, 200
_BAND_USD = 10_000
_TAIL_SHARE = 0.02  # the highest wages share one band, or a few would stretch the chart
_MOST_BANDS = 30
_REMEMBERED = 256
_SCANNING = threading.Semaphore(4)  # each scan uses every core, so more at once would only take memory
_ROWS_AT_ONCE = 50_000
_CITY_ALIASES = {"newyorkcity": "newyork", "nyc": "newyork", "washingtondc": "washington"}
_ORDERS = {
    "newest": "decided_on DESC NULLS LAST",
    "highest": "wage_yearly_usd DESC NULLS LAST",
    "lowest": "wage_yearly_usd NULLS LAST",
}
_CONDITIONS = {
    "entities": "company_id IN (SELECT unnest($entities::TEXT[]))",
    "cities": "worksite_city IN (SELECT unnest($cities::TEXT[]))",
    "whole_title": "upper(job_title) = upper($whole_title)",
    "state": "worksite_state = $state",
    "year": "fiscal_year = $year",
    "occupation": "starts_with(current_occupation_code, $occupation)",
    "level": "wage_level = $level",
    "certified": "is_certified = $certified",
}


def _text(description: str) -> Meta:
    return Meta(description=description, max_length=200)


class FilingQuery(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Filters combine with "and"."""

    employer: Annotated[str, _text("Words in a brand or legal name.")] = ""
    company: Annotated[str, _text("One employer's id. Its linked legal entities count.")] = ""
    title: Annotated[str, _text("Words in the job's title, or the whole title in double quotes.")] = ""
    city: Annotated[str, _text("The worksite, such as `Austin`, `Portland, OR` or `Texas`.")] = ""
    state: Annotated[str, _text("The worksite's state, such as CA.")] = ""
    year: Annotated[int, Meta(description="The fiscal year of the decision.", ge=0, le=9999)] = 0
    occupation: Annotated[str, _text("A code of the 2018 SOC, or its beginning.")] = ""
    level: Annotated[int, Meta(description="The prevailing wage's level, from 1 to 4.", ge=0, le=4)] = 0
    certified: Annotated[bool, Meta(description="Only certified filings.")] = False
    kind: Annotated[Literal["visa", "green_card"], Meta(description="LCA (H-1B, H-1B1, E-3) or PERM.")] = "visa"
    sort: Annotated[Literal["newest", "highest", "lowest"], Meta(description="By date, or by wage.")] = "newest"
    page: Annotated[int, Meta(description=f"From 1. Each has {PAGE_SIZE} filings.", ge=1, le=MAX_PAGES)] = 1


class Selection(msgspec.Struct, frozen=True):
    """A query's filters, with its employers as the ids of legal entities. None stands for all."""

    query: FilingQuery
    entities: tuple[str, ...] | None


class Summary(msgspec.Struct, frozen=True):
    """Wages are yearly ones in certified filings. From fewer than five there are no quartiles and no bands."""

    filings: int
    certified_filings: int
    wages: int
    p25_yearly_usd: float | None
    median_yearly_usd: float | None
    p75_yearly_usd: float | None
    bands: list[Row]  # `from_usd`, `below_usd` and `filings`. The last may have no upper end.


def city_key(name: str) -> str:
    """The same for a city in a posting, as filed and as typed."""
    key = name_key(name)
    return _CITY_ALIASES.get(key, key)


class Filings:
    """Those of one commit. Each answer is a scan of the star's Parquet, and is remembered."""

    def __init__(self, snapshot: Snapshot, states: dict[str, str]) -> None:
        self._snapshot = snapshot
        self._states = {name_key(name): code for code, full in states.items() for name in (code, full)}
        self._answer = lru_cache(_REMEMBERED)(self._run)

    @cached_property
    def years(self) -> list[int]:
        return [row["year"] for row in self._of_all("DISTINCT fiscal_year AS year", "year IS NOT NULL ORDER BY 1 DESC")]

    def summary(self, selection: Selection) -> Summary:
        unordered = Selection(msgspec.structs.replace(selection.query, sort="newest", page=1), selection.entities)
        (row,) = self._answer(_sql("summary"), unordered, fewest=FEWEST_WAGES, band=_BAND_USD)
        return msgspec.convert(row | {"bands": _bands(row["bands"] or {})}, Summary)

    def page(self, selection: Selection) -> list[Row]:
        skipped = (selection.query.page - 1) * PAGE_SIZE
        return self._answer(f"{_listing(selection)} LIMIT {PAGE_SIZE} OFFSET {skipped}", selection)

    def breakdowns(self, selection: Selection, most: int) -> list[Row]:
        """Of both kinds, whichever the query names."""
        return self._answer(_sql("breakdowns"), selection, kind=None, fewest=FEWEST_WAGES, most=most)

    def batches(self, selection: Selection) -> Iterator[pa.RecordBatch]:
        """Every filing. The first batch is empty, and is there even if no other follows."""
        with self._connect() as connection:
            reader = self._relation(connection, _listing(selection), selection).to_arrow_reader(_ROWS_AT_ONCE)
            yield pa.RecordBatch.from_pylist([], reader.schema)
            yield from reader

    @cached_property
    def _spellings_of_city(self) -> dict[str, list[str]]:
        spellings: dict[str, list[str]] = {}
        for row in self._of_all("DISTINCT worksite_city AS city", "city IS NOT NULL"):
            spellings.setdefault(city_key(row["city"]), []).append(row["city"])
        return spellings

    def _of_all(self, columns: str, condition: str) -> list[Row]:
        with self._connect() as connection:
            return _records(connection.sql(f"SELECT {columns} FROM filings WHERE {condition}"))

    @contextmanager
    def _connect(self) -> Iterator[duckdb.DuckDBPyConnection]:
        with self._snapshot.lake.engine() as connection:
            self._snapshot.attach(connection, (VISA_FILINGS, GREEN_CARD_FILINGS, OCCUPATIONS))
            yield connection.execute(_sql("filings"))

    def _run(self, sql: str, selection: Selection, **arguments: object) -> list[Row]:
        with _SCANNING, self._connect() as connection:
            return _records(self._relation(connection, sql, selection, **arguments))

    def _relation(
        self, connection: duckdb.DuckDBPyConnection, sql: str, selection: Selection, **arguments: object
    ) -> duckdb.DuckDBPyRelation:
        """`sql` reads the table `selected`."""
        given = {name: value for name, value in (self._filters(selection) | arguments).items() if value is not None}
        title = "" if "whole_title" in given else selection.query.title
        words = {f"word{number}": word for number, word in enumerate(re.findall(r'[^\s,"]+', title.lower()))}
        conditions = [condition for name, condition in _CONDITIONS.items() if name in given]
        if words:
            has_words = " AND ".join(f"contains(lower(coalesce(job_title, occupation_title)), ${n})" for n in words)
            # Some files give no titles, and their software engineers are "Software Developers".
            conditions.append(f"({has_words} OR job_title IS NULL AND current_occupation_code = $meant)")
            given["meant"] = _occupation_of(title)
        # Without the union, DuckDB reads the other columns only for the rows of a page.
        view = {"visa": "visa", "green_card": "green_card"}.get(str(given.pop("kind", "")), "filings")
        selected = f"""
            SELECT *, if(is_certified, wage_yearly_usd::DOUBLE, NULL) AS certified_wage
            FROM {view}
            WHERE {" AND ".join(conditions) or "true"}
        """
        return connection.sql(f"WITH selected AS NOT MATERIALIZED ({selected}) FROM ({sql}\n)", params=given | words)

    def _filters(self, selection: Selection) -> dict[str, Any]:
        query = selection.query
        city, state = self._place(query.city, query.state)
        return {
            **{name: getattr(query, name) or None for name in ("kind", "year", "occupation", "level", "certified")},
            "entities": None if selection.entities is None else list(selection.entities),
            "cities": self._spellings_of_city.get(city_key(city), []) if city else None,
            "state": state,
            "whole_title": quoted[1] if (quoted := re.fullmatch('"(.+)"', query.title)) else None,
        }

    def _place(self, city: str, state: str) -> tuple[str, str | None]:
        """A state may follow the city, or stand in its place."""
        if state and name_key(state) not in self._states:
            raise QueryError(f"No US state is known as {state!r}. Give its name or its code, such as CA.")
        if state:
            return city, self._states[name_key(state)]
        for start in (0, *(gap.end() for gap in re.finditer("[ ,]+", city))):
            head, tail = city[:start], name_key(city[start:])
            # New York and Port Washington are cities, though they end in a state's name.
            is_city = city_key(city) in self._spellings_of_city if head else tail == "newyork"
            if tail in self._states and (not is_city or "," in head or len(tail) == len("NY")):
                return head, self._states[tail]
        return city, None


@lru_cache(_REMEMBERED)
def _occupation_of(title: str) -> str | None:
    code = explain_occupation(title)["code"]
    return str(code) if code else None


def _sql(name: str) -> str:
    return (SQL / "filings" / f"{name}.sql").read_text(encoding="utf-8")


def _records(relation: duckdb.DuckDBPyRelation) -> list[Row]:
    return [dict(zip(relation.columns, row, strict=True)) for row in relation.fetchall()]


def _listing(selection: Selection) -> str:
    return f"{_sql('listing')} ORDER BY {_ORDERS[selection.query.sort]}, id"


def _bands(counts: dict[int, int]) -> list[Row]:
    """`counts` is by the number of the band. Empty bands between the others are listed too."""
    numbers: Sequence[int] = sorted(counts)
    if not numbers:
        return []
    tail, last = sum(counts.values()) * _TAIL_SHARE, numbers[-1]
    for last in reversed(numbers):
        if (tail := tail - counts[last]) < 0:
            break
    width = (last - numbers[0]) // _MOST_BANDS + 1
    starts = range(numbers[0] // width * width, last + 1, width)
    bands: list[Row] = [{"from_usd": n * _BAND_USD, "below_usd": (n + width) * _BAND_USD, "filings": 0} for n in starts]
    if numbers[-1] >= starts[-1] + width:
        bands.append({"from_usd": bands[-1]["below_usd"], "below_usd": None, "filings": 0})
    for number, count in counts.items():
        bands[min((number - starts[0]) // width, len(bands) - 1)]["filings"] += count
    return bands
