"""The rival: the same openings in PostgreSQL, with full-text search on a GIN index."""

import io
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import polars as pl
import psycopg2

from job_assets.core import clock
from job_assets.serve.search.names import Names
from job_assets.serve.search.query import Query
from job_assets.warehouse.documents import documents_of
from job_assets.warehouse.snapshot import Snapshot
from job_assets_tests.postgres_server import running_postgres

# Memory, parallel workers and no waiting for the disk: settings in its favour.
_SETTINGS = {
    "shared_buffers": "4GB",
    "work_mem": "512MB",
    "maintenance_work_mem": "2GB",
    "max_wal_size": "8GB",
    "wal_level": "minimal",
    "max_wal_senders": 0,
    "fsync": "off",
    "jit": "off",
    "default_toast_compression": "lz4",
    "random_page_cost": 1.1,
}
_ROWS = """
    SELECT id, title, description, company_name, location,
        array_to_string(skills, '|'), array_to_string(countries, '|'), array_to_string(providers, '|'),
        array_to_string([concat_ws(', ', c.city, c.region, c.country_code) FOR c IN cities], '|'),
        workplace, seniority, employment_type, offered_yearly_usd, published_at,
        CASE WHEN closed_on IS NULL THEN open_until END,
        has_relocation_package, visa_sponsorship = 'yes', has_sponsored
    FROM documents
"""
_RAW = """
    CREATE TABLE raw (
        id text, title text, description text, company text, location text,
        skills text, countries text, providers text, cities text,
        workplace text, seniority text, employment_type text, pay bigint, published_at timestamp, open_until date,
        relocation boolean, says_sponsors boolean, has_sponsored boolean
    )
"""
_INDEX = """
    CREATE TABLE jobs AS
    SELECT id, title, description, company, location,
        string_to_array(skills, '|') AS skill, string_to_array(countries, '|') AS country,
        string_to_array(providers, '|') AS provider, string_to_array(cities, '|') AS city,
        workplace, seniority, employment_type, pay, published_at, open_until, relocation, says_sponsors, has_sponsored,
        to_tsvector('simple', title) AS title_words,
        to_tsvector('simple', concat_ws(' ', title, company, location, skills, description)) AS words
    FROM raw;
    CREATE INDEX ON jobs USING gin (words);
    CREATE INDEX ON jobs USING gin (skill, country, provider, city);
"""
_LISTS = ("skill", "country", "provider", "city")
_SINGLES = ("workplace", "seniority", "employment_type", "relocation", "says_sponsors", "has_sponsored")
_CONDITIONS = {
    "skill": "skill @> %(skill)s",
    **{name: f"{name} && %({name})s" for name in _LISTS[1:]},
    **{name: f"{name} = ANY(%({name})s)" for name in _SINGLES[:3]},
    **{name: name for name in _SINGLES[3:]},
    "min_pay": "pay >= %(min_pay)s",
    "days": "published_at >= %(today)s - %(days)s",
}
_STEPS = {
    "min_pay": "width_bucket(pay, '{25000,50000,75000,100000,150000,200000}'::bigint[])",
    "days": "width_bucket(%(today)s - published_at::date, '{2,8,31,366}'::int[])",
}
_ORDERS = {
    "relevance": "title_words @@ {words} DESC, ts_rank(title_words, {words}) DESC, published_at DESC",
    "date": "published_at DESC NULLS LAST",
    "pay": "pay DESC NULLS LAST",
}


class Rival:
    def __init__(self, cursor: Any) -> None:
        self.cursor = cursor

    def copy(self, snapshot: Snapshot) -> None:
        self.cursor.execute(_RAW)
        with documents_of(snapshot) as documents:
            for batch in documents.batches(_ROWS):
                rows = io.StringIO(pl.DataFrame(batch).write_csv(include_header=False))
                self.cursor.copy_expert("COPY raw FROM STDIN (FORMAT csv)", rows)
        self.cursor.execute("ANALYZE raw")

    def index(self) -> float:
        """The seconds that it takes, given rows that are in the database already."""
        start = time.perf_counter()
        self.cursor.execute(_INDEX)
        seconds = time.perf_counter() - start
        self.cursor.execute("DROP TABLE raw")
        self.cursor.execute("VACUUM ANALYZE jobs")
        return seconds

    def search(self, query: Query, names: Names) -> int:
        """Fetches the page with its snippets, both totals and every facet in one statement. Returns the open total.

        It is spared two things: it ranks by title only, and looks for no plurals, slips or aliases.
        """
        values = {name: [*value] if isinstance(value := getattr(query, name), tuple) else value for name in _CONDITIONS}
        if query.city:
            (centre,) = (city for city in names.cities if city.key in query.city)
            values["city"] = names.within(centre, query.radius_km)
        self.cursor.execute(_statement(query), {**values, "q": query.q, "today": clock.now().date()})
        total: int = self.cursor.fetchone()[0]
        return total


def _statement(query: Query) -> str:
    words = "websearch_to_tsquery('simple', %(q)s)"
    chosen = {name: condition for name, condition in _CONDITIONS.items() if getattr(query, name)}
    # Filters whose own counts do not need the rows that they exclude can use the indexes.
    early = [chosen.pop(name) for name in ("skill", "city", *_SINGLES[3:]) if name in chosen]

    def passing(but: str = "", status: str = "open_until >= %(today)s") -> str:
        return " AND ".join([status, *(condition for name, condition in chosen.items() if name != but)])

    facets = {name: f"unnest({name})" for name in _LISTS} | {name: name for name in _SINGLES} | _STEPS
    counts = [
        f"""(SELECT json_agg(c) FROM (
            SELECT value, count(*) FROM (SELECT {value} AS value FROM found WHERE {passing(name)}) AS v
            GROUP BY 1 ORDER BY 2 DESC LIMIT 20) AS c)"""
        for name, value in facets.items()
    ]
    order = _ORDERS["date" if query.sort == "relevance" and not query.q else query.sort].format(words=words)
    return f"""
        WITH found AS MATERIALIZED (
            SELECT ctid AS row, title_words, pay, published_at, open_until, {", ".join(_LISTS + _SINGLES)}
            FROM jobs WHERE {" AND ".join([f"words @@ {words}" if query.q else "true", *early])}
        ),
        page AS (SELECT row FROM found WHERE {passing()} ORDER BY {order} LIMIT {query.page_size})
        SELECT
            (SELECT count(*) FROM found WHERE {passing()}),
            (SELECT count(*) FROM found WHERE {passing(status="true")}),
            (SELECT json_agg((id, title, company, location, pay, ts_headline('simple', description, {words})))
             FROM jobs WHERE ctid = ANY(ARRAY(SELECT row FROM page))),
            {", ".join(counts)}
    """


@contextmanager
def rival() -> Iterator[Rival]:
    with running_postgres(**_SETTINGS) as server, closing(psycopg2.connect(server.url())) as connection:
        connection.autocommit = True
        yield Rival(connection.cursor())
