"""Finds the openings that saved searches have not reported yet."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache

import duckdb
import msgspec
import polars as pl
import tantivy

from job_assets.core import clock
from job_assets.core.model.openings import OPENINGS, VACANCY_OPENINGS
from job_assets.core.model.sponsorship import COMPANY_SPONSORSHIP
from job_assets.serve.search.facets import count_of
from job_assets.serve.search.filters import Selection
from job_assets.serve.search.indexing import index_of_some, update_index
from job_assets.serve.search.matching import term
from job_assets.serve.search.query import QueryError
from job_assets.serve.search.results import Hit, Posting
from job_assets.serve.search.searcher import OpenIndex, Searcher
from job_assets.serve.watches.reported import POSTING, attach_reported, compact, record
from job_assets.serve.watches.rounds import current_round, note_reported
from job_assets.serve.watches.saved import FILES_LOCK, Watch, save
from job_assets.storage.lake import Lake
from job_assets.warehouse.snapshot import Snapshot

# An index of the changed openings alone is worth building up to this many of them for each search that uses it.
_INDEXED_FOR_A_SEARCH = 5_000
_REMEMBERED_POSTINGS = 50_000
_UNRECORDED = f"""
    SELECT watch, opening_id, posting, NOT bool_or(is_recorded) OVER (PARTITION BY watch, opening_id) AS is_new
    FROM (
        SELECT m.*, r.watch IS NOT NULL AS is_recorded
        FROM (SELECT matched.*, {POSTING} AS posting FROM matched JOIN vacancy_openings USING (opening_id)) AS m
        LEFT JOIN reported AS r USING (watch, posting)
    )
    QUALIFY NOT is_recorded
    ORDER BY position
"""


@dataclass(frozen=True)
class News:
    """What is new to one saved search."""

    watch: Watch
    selection: Selection | None = None
    problem: str | None = None  # why it cannot be run
    opening_ids: Sequence[str] = ()  # newest first
    waiting: int = 0  # new too, but left for a later report

    def first(self, count: int) -> "News":
        kept = self.opening_ids[:count]
        return replace(self, opening_ids=kept, waiting=self.waiting + len(self.opening_ids) - len(kept))


@dataclass
class Look:
    """One look at the warehouse. Nothing counts as reported until `mark` says so."""

    lake: Lake
    index: OpenIndex
    news: list[News]
    round: int = 0
    _unrecorded: Mapping[str, pl.DataFrame] = field(default_factory=dict)
    _done: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.posting = lru_cache(_REMEMBERED_POSTINGS)(self._posting)

    def hits(self, news: News) -> Iterator[Hit]:
        if news.selection:
            yield from self.index.hits(news.selection, list(map(self._address, news.opening_ids)))

    def mark(self, reported: Sequence[News]) -> None:
        """Also records the reposts that have joined, in case the postings that were reported are unloaded."""
        rows = []
        for news in reported:
            if (of_watch := self._unrecorded.get(news.watch.id)) is not None:
                is_reported = ~pl.col("is_new") | pl.col("opening_id").is_in(news.opening_ids)
                rows.append(of_watch.filter(is_reported) if news.waiting else of_watch)
        if rows:
            record(self.lake, pl.concat(rows))
        self._done += [news.watch.id for news in reported if news.selection and not news.waiting]

    def finish(self) -> None:
        if self._done:
            note_reported(self.lake, self._done, self.round)
        compact(self.lake)

    def _address(self, opening_id: str) -> tantivy.DocAddress:
        return self.index.searcher.search(term("opening_id", opening_id), 1, count=False).hits[0][1]

    def _posting(self, opening_id: str) -> Posting:
        return self.index.stored(self._address(opening_id))[0]


def newest_index(lake: Lake) -> OpenIndex:
    if Snapshot(lake).manifest.committed_at:
        update_index(lake)
    return Searcher(lake.home).index()


@contextmanager
def reporting(lake: Lake, watches: Sequence[Watch]) -> Iterator[Look]:
    """One report goes at a time, so that two do not send the same."""
    with lake.lock("watch-reports"):
        look = look_for_news(lake, newest_index(lake), watches)
        yield look
        look.finish()


def start_watching(lake: Lake, index: OpenIndex, watch: Watch, is_from_now: bool) -> int:
    """Saves it unless it cannot be run. Returns how many openings it matches now."""
    total = count_of(index.searcher, _selection(index, watch).without()) if index.manifest else 0
    if not is_from_now:
        save(lake, watch)
        return total
    look = look_for_news(lake, index, [watch])
    look.mark(look.news)  # first, so that no digest finds it in between
    save(lake, watch)
    look.finish()
    return total


def look_for_news(lake: Lake, index: OpenIndex, watches: Sequence[Watch]) -> Look:
    """It looks at the commit that the index was built from."""
    if not (index.manifest and watches):
        return Look(lake, index, list(map(News, watches)))
    snapshot, news = Snapshot(lake, index.manifest), [_understood(index, watch) for watch in watches]
    queries = {each.watch.id: each.selection.without() for each in news if each.selection}
    with lake.engine() as connection:
        snapshot.attach(connection, [OPENINGS, VACANCY_OPENINGS, COMPANY_SPONSORSHIP])
        with lake.lock(FILES_LOCK):
            rounds = current_round(snapshot, connection, clock.now().date())
        behind = {id_: last for id_ in queries if (last := rounds.reported.get(id_, 0)) != rounds.number}
        connection.register("matched", _matched(snapshot, index, connection, queries, behind))
        with lake.lock(FILES_LOCK):
            attach_reported(lake, connection)
            unrecorded = {key: rows for (key,), rows in connection.sql(_UNRECORDED).pl().group_by("watch")}
    new = {
        key: rows["opening_id"].filter(rows["is_new"]).unique(maintain_order=True).to_list()
        for key, rows in unrecorded.items()
    }
    news = [replace(each, opening_ids=new.get(each.watch.id, ())) for each in news]
    return Look(lake, index, news, rounds.number, unrecorded)


def _selection(index: OpenIndex, watch: Watch) -> Selection:
    query = watch.query
    # Nobody wants to hear of closed jobs for the mere reason that none is open today.
    query = msgspec.structs.replace(query, status="open") if query.status == "auto" else query
    # A word that no job has yet is no slip: it is what the search waits for.
    return index.select(query, corrects=False)


def _understood(index: OpenIndex, watch: Watch) -> News:
    try:
        selection = _selection(index, watch)
        selection.without()  # which checks the rest of its values
        return News(watch, selection)
    except QueryError as error:
        return News(watch, problem=str(error))


def _matched(
    snapshot: Snapshot,
    index: OpenIndex,
    connection: duckdb.DuckDBPyConnection,
    queries: Mapping[str, tantivy.Query],
    last_rounds: Mapping[str, int],
) -> pl.DataFrame:
    """Each search's matches, or at least those that have changed since its last round."""
    by_round = dict(connection.sql("SELECT since, count(*) FROM unchanged GROUP BY since").fetchall())

    def is_worth_an_index(last: int) -> bool:
        changed = sum(count for since, count in by_round.items() if since > last)
        users = sum(each >= last for each in last_rounds.values())
        return bool(changed <= min(sum(by_round.values()) / 2, _INDEXED_FOR_A_SEARCH * users))

    oldest = next(filter(is_worth_an_index, sorted({*last_rounds.values()})), None)
    recent = {id_ for id_, last in last_rounds.items() if oldest is not None and last >= oldest}
    found = _matches_in(index.searcher, {id_: queries[id_] for id_ in last_rounds if id_ not in recent})
    if recent and len(changed := connection.sql(f"SELECT id FROM unchanged WHERE since > {oldest}").pl()):
        with index_of_some(snapshot, index.names, changed) as searcher:
            found = pl.concat([found, _matches_in(searcher, {id_: queries[id_] for id_ in recent})])
    return found.with_row_index("position")


def _matches_in(searcher: tantivy.Searcher, queries: Mapping[str, tantivy.Query]) -> pl.DataFrame:
    known: dict[tuple[int, int], str] = {}
    parts = [pl.DataFrame(schema={"opening_id": pl.String, "watch": pl.String})]
    for watch_id, query in queries.items():
        if count := count_of(searcher, query):
            hits = {
                (hit.segment_ord, hit.doc): hit for _, hit in searcher.search(query, count, False, "published").hits
            }
            for place in sorted(place for place in hits if place not in known):  # neighbours share a compressed block
                stored = bytes(searcher.doc(hits[place])["posting"][0])
                known[place] = msgspec.json.decode(stored, type=_Id).opening_id
            parts.append(pl.DataFrame({"opening_id": [known[place] for place in hits], "watch": watch_id}))
    return pl.concat(parts)


class _Id(msgspec.Struct):
    opening_id: str
