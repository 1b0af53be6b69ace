"""Turns the star into what the index holds."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date

import duckdb
import polars as pl
import pyarrow
import pycountry
import tantivy
from msgspec.structs import replace

from job_assets.core.model.declaration import Column, Type
from job_assets.core.model.postings import JOB_VACANCIES
from job_assets.ingest.overrides import vocabularies_of
from job_assets.parsers.skills.skills import aliases
from job_assets.serve.search.generations import DOCUMENTS_SQL, OPENINGS_SQL, indexed_tables
from job_assets.serve.search.names import City, Names, folded
from job_assets.serve.search.results import Posting
from job_assets.serve.search.schema import SHORT_FACETS, schema, seconds_at
from job_assets.serve.search.words import INSERTIONS
from job_assets.storage.lake import Lake
from job_assets.storage.manifest import TableState
from job_assets.storage.views import create_view, select_files
from job_assets.warehouse.snapshot import Snapshot

ROWS_AT_ONCE = 2_000
FILES_AT_ONCE = 16
_GROUPED_AT_ONCE = 50_000
_FILE_INDEX = Column("file_index", Type.INTEGER, "Which of the table's files holds the row.")
_EPOCH = date(1970, 1, 1)


@dataclass(frozen=True)
class Documents:
    """Shows a few files' documents at a time, since joining all the descriptions at once would fill the memory."""

    connection: duckdb.DuckDBPyConnection
    lake: Lake
    postings: TableState

    @property
    def parts(self) -> range:
        return range(math.ceil(len(self.postings.files) / FILES_AT_ONCE))

    def show(self, part: int) -> None:
        """Makes the view `documents` hold this part."""
        first = part * FILES_AT_ONCE
        files = replace(self.postings, files=self.postings.files[first : first + FILES_AT_ONCE])
        self.connection.execute(f"""
            CREATE OR REPLACE VIEW documents AS
            WITH job_vacancies AS ({select_files(self.lake, JOB_VACANCIES.columns, files)}),
                openings AS (FROM main.openings WHERE file_index BETWEEN {first} AND {first + FILES_AT_ONCE - 1})
            FROM ({DOCUMENTS_SQL.read_text()})
        """)

    def batches(self, query: str, parts: Iterable[int] | None = None) -> Iterator[pyarrow.RecordBatch]:
        """The result of a query of `documents`, for each part in turn. `{part}` in it stands for the part's number."""
        for part in self.parts if parts is None else parts:
            self.show(part)
            yield from self.connection.sql(query.replace("{part}", str(part))).to_arrow_reader(ROWS_AT_ONCE)


@contextmanager
def documents_of(snapshot: Snapshot, shown: str = "true") -> Iterator[Documents]:
    """`shown` is a condition on the postings that may stand for an opening."""
    lake, states = snapshot.lake, {table: snapshot.state(table) for table in indexed_tables()}
    postings = states[JOB_VACANCIES] or TableState("", [], [])
    with lake.engine() as connection:
        for table, state in states.items():
            create_view(connection, table, select_files(lake, table.columns, state))
        with_files = replace(postings, columns=[*postings.columns, _FILE_INDEX.name])
        # DuckDB cannot spill the lists that it gathers, so it groups a share of the postings at a time.
        shares = 1 + postings.rows // _GROUPED_AT_ONCE
        connection.execute(f"""
            -- Joins run as written, so that descriptions stream past a hash table and never fill one.
            SET disabled_optimizers = 'join_order,build_side_probe_side';
            CREATE TABLE postings AS
            SELECT
                id, file_index, opening_id, is_primary, provider_id, closed_on, open_until,
                visa_sponsorship, requires_right_to_work, has_relocation_package,
                salary, salary_max, currency_code, salary_frequency, salary_yearly_usd, salary_is_estimate,
                {shown} AS is_shown,
                hash(opening_id) % {shares} AS share
            FROM ({select_files(lake, [*JOB_VACANCIES.columns, _FILE_INDEX], with_files)})
            JOIN vacancy_openings ON vacancy_id = id
            -- Sorted here and below, so that reading one piece skips the others.
            ORDER BY share
        """)
        for share in range(shares):
            target = "INSERT INTO grouped" if share else "CREATE TABLE grouped AS"
            connection.execute(f"{target} {OPENINGS_SQL.read_text()}", {"share": share})
        connection.execute("""
            DROP TABLE postings;
            CREATE TABLE openings AS SELECT unnest(shown), * EXCLUDE shown FROM grouped ORDER BY shown.file_index;
            DROP TABLE grouped;
            SET preserve_insertion_order = false
        """)
        yield Documents(connection, lake, postings)


def for_the_index(documents: pl.DataFrame, names: Names) -> Iterator[tantivy.Document]:
    place = pl.element().struct.field
    city = pl.concat_str(place("city"), place("region"), place("country_code"), separator=", ", ignore_nulls=True)
    offers = {
        "relocation": pl.col("has_relocation_package"),
        "says_sponsors": pl.col("visa_sponsorship") == "yes",
        "has_sponsored": pl.col("has_sponsored"),
    }
    lists = {
        "sponsored_country": pl.col("sponsored_countries"),
        "sponsored_city": pl.col("sponsored_cities").list.eval(city).list.unique(),
        "skill": pl.col("skills"),
        "country": pl.col("countries"),
        "city": pl.col("cities").list.eval(city).list.unique(),
        "provider": pl.col("providers"),
        "company": pl.concat_list("company_id"),
        "offers": pl.concat_list(pl.when(holds).then(pl.lit(name)) for name, holds in offers.items()),
        **{name: pl.concat_list(name) for name in ("workplace", "seniority", "employment_type")},
    }
    heading = [
        *("title", "company_name", "location", "workplace"),
        pl.col("cities").list.eval(place("city")).list.join(", "),
        pl.col("country_code").replace(names.labels["country"]),
        pl.col("skills").list.join(", "),
    ]
    days_open = pl.when(pl.col("closed_on").is_null()).then(pl.col("open_until").dt.epoch("d") + _EPOCH.toordinal())
    fields = documents.select(
        "id",
        *(values.list.drop_nulls().alias(name) for name, values in lists.items()),
        *(lists[name].list.join(",").alias(f"{name}_set") for name in SHORT_FACETS),
        title=_with_signs(pl.col("title")),
        text=_with_signs(pl.col("description").fill_null("")),
        heading=_with_signs(pl.concat_str(heading, separator=", ", ignore_nulls=True)),
        posting=pl.struct(Posting.__struct_fields__).struct.json_encode().cast(pl.Binary),
        published=(pl.col("published_at").dt.epoch("s") + seconds_at(_EPOCH)).fill_null(0),
        open_until=days_open.fill_null(0),
        pay=pl.col("offered_yearly_usd").fill_null(0),
        recency=pl.coalesce("published_at", "first_seen_on").dt.epoch("d").clip(0).fill_null(0),
    )
    for row in fields.iter_rows(named=True):
        row["text"] = [row["text"], row.pop("heading")]
        yield tantivy.Document.from_dict(row, schema())


def _with_signs(text: pl.Expr) -> pl.Expr:
    for pattern, template in INSERTIONS:
        text = text.str.replace_all(pattern, template.format("${1}", "${2}"))
    return text


def names_in(snapshot: Snapshot, connection: duckdb.DuckDBPyConnection) -> Names:
    rarest_first = connection.execute("""
        WITH used AS (SELECT unnest(places).id AS id FROM job_vacancies)
        SELECT city, region, country_code, latitude, longitude
        FROM used JOIN locations USING (id)
        WHERE city IS NOT NULL AND latitude IS NOT NULL
        GROUP BY ALL
        ORDER BY count(*), city, region
    """).fetchall()
    cities = [City(*row) for row in rarest_first]
    spellings = aliases(vocabularies_of(snapshot.lake.home))
    labels = {
        "skill": dict(connection.execute("SELECT tag, name FROM tags").fetchall()),
        "provider": dict(connection.execute("SELECT id, name FROM providers").fetchall()),
        "country": {each.alpha_2: getattr(each, "common_name", each.name) for each in pycountry.countries},
        "city": {c.key: f"{c.name}, {c.region if c.country_code == 'US' else c.country_code}" for c in cities},
    }
    return Names(
        labels,
        # Where two spellings fold to the same words, the one that is just those words wins.
        {folded(name): spellings[name] for name in sorted(spellings, key=lambda name: folded(name) == name)},
        {folded(name): i for i, city in enumerate(cities) for name in (city.name, city.key, labels["city"][city.key])},
        cities,
    )
