"""Answers searches from the newest index there is. It never builds one, and never waits for whoever does."""

import math
import threading
from collections.abc import Iterator, Sequence
from datetime import date
from functools import lru_cache, partial

import msgspec
import tantivy
from msgspec.structs import replace

from job_assets.core import clock
from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home
from job_assets.serve.search.facets import THREADS, count_all, count_of
from job_assets.serve.search.filters import Selection, between
from job_assets.serve.search.generations import CURRENT, Generation, current_generation, index_store
from job_assets.serve.search.guessing import Guesser
from job_assets.serve.search.marking import Marker
from job_assets.serve.search.matching import Matching, all_of, term
from job_assets.serve.search.names import NAMES_FILE, Names, occupations_named
from job_assets.serve.search.query import MAX_DEPTH, Query
from job_assets.serve.search.ranking import Ranking, best
from job_assets.serve.search.renewals import stand_ins
from job_assets.serve.search.results import Hit, Posting, Results
from job_assets.serve.search.schema import open_index, schema
from job_assets.serve.search.understanding import understood
from job_assets.serve.search.words import without_signs
from job_assets.storage.manifest import Manifest

_REMEMBERED_COUNTS = 256
_POSTING = msgspec.json.Decoder(Posting)


class OpenIndex:
    """One generation of the index. All its answers are of one commit. Without a generation it finds nothing."""

    def __init__(self, home: Home, generation: Generation | None) -> None:
        self.home, self.folder = home, generation.folder if generation else ""
        self.manifest: Manifest | None = generation.manifest if generation else None
        if generation:
            folder = index_store(home).fetch(generation.folder)
            self.names = msgspec.json.decode((folder / NAMES_FILE).read_bytes(), type=Names)
            self.searcher = open_index(folder / "index").searcher()
        else:
            self.names, self.searcher = Names(), tantivy.Index(schema()).searcher()
        self._stand_ins = stand_ins(generation.shared_days if generation else {})
        self._guesser = Guesser(self.searcher)
        # Counts are most of the work, and are the same for each page and order of a search, and for each first visit.
        self._counts = lru_cache(_REMEMBERED_COUNTS)(partial(count_all, self.searcher, self.names))
        self._within = lru_cache(_REMEMBERED_COUNTS)(self.names.within)

    def select(
        self, query: Query, today: date | None = None, within: tantivy.Query | None = None, corrects: bool = True
    ) -> Selection:
        """Raises QueryError for a value that nobody knows. Its query has no order or page."""
        query, today = understood(query, self.searcher, self.names, self.home), today or clock.now().date()
        centres = (city for typed in query.city for city in self.names.cities_named(typed, self.home))
        return Selection(
            replace(query, sort="relevance", page=1, page_size=1),
            today,
            [number for number, day in self._stand_ins.items() if day < today],
            Matching(query.q, self._guesser, self.names, corrects),
            [key for centre in centres for key in self._within(centre, query.radius_km)],
            [code for typed in query.occupation for code in occupations_named(typed)],
            [code for code in self.names.labels.get("language", ()) if code not in query.language],
            within,
        )

    def search(
        self,
        query: Query,
        with_facets: bool = True,
        today: date | None = None,
        within: tantivy.Query | None = None,
        ranking: Ranking = best,
    ) -> Results:
        selection = self.select(query, today, within)
        query = replace(selection.query, sort=query.sort, page=query.page, page_size=query.page_size)
        hits = THREADS.submit(self._page, selection, query, ranking)
        # `within` may come from a CV, of which nothing is to be remembered.
        count = self._counts.__wrapped__ if within else self._counts
        open_total, historical_total, facets = count(selection, with_facets)
        if query.status == "auto" and historical_total and not open_total:
            hits.result()  # a ranking serves one search at a time
            historical = self.search(replace(query, status="historical"), with_facets, today, within, ranking)
            return replace(historical, query=query, fell_back=True)
        total = {"all": open_total + historical_total, "historical": historical_total}.get(query.status, open_total)
        return Results(
            query,
            total,
            hits.result(),
            facets,
            open_total,
            historical_total,
            False,
            selection.matching.corrections,
            min(math.ceil(total / query.page_size), MAX_DEPTH // query.page_size),
        )

    def every(self, query: Query) -> Iterator[Hit]:
        """All the results, however many, each read when it is asked for."""
        found = self.search(replace(query, page=1, page_size=1), with_facets=False)
        selection = self.select(replace(query, status="historical") if found.fell_back else query)
        return self.hits(selection, best(self.searcher, selection, query.sort, found.total) if found.total else [])

    def arrivals(self, query: Query, since: date, least: int) -> tuple[Selection, list[tantivy.DocAddress]]:
        """The results that were first seen on or after a day, or the last few if those are more. Newest first."""
        selection = self.select(query)
        count = count_of(self.searcher, all_of([selection.without(), between("first_seen", since.toordinal())]))
        found = self.searcher.search(selection.without(), max(count, least), False, "first_seen")
        return selection, [address for _, address in found.hits]

    def hits(self, selection: Selection, addresses: Sequence[tantivy.DocAddress], marks: bool = True) -> Iterator[Hit]:
        """Without `marks` a hit's passage is the start of its description, which is quicker to find."""
        matching = selection.matching
        marker = Marker(self.searcher, matching.marked_in("text") if marks and matching.wishes and addresses else None)
        for posting, text in map(self.stored, addresses):
            yield Hit(posting, posting.is_open_on(selection.today), marker.title(posting.title), marker.passage(text))

    def posting(self, vacancy_id: str) -> tuple[Posting, str] | None:
        """With its description. None unless it is the posting that stands for its opening."""
        hits = self.searcher.search(term("id", vacancy_id), 1, count=False).hits
        if not hits:
            return None
        posting, description = self.stored(hits[0][1])
        return posting, without_signs(description)

    def _page(self, selection: Selection, query: Query, ranking: Ranking) -> tuple[Hit, ...]:
        end = query.page * query.page_size
        return tuple(self.hits(selection, ranking(self.searcher, selection, query.sort, end)[end - query.page_size :]))

    def stored(self, address: tantivy.DocAddress) -> tuple[Posting, str]:
        document = self.searcher.doc(address)
        posting = _POSTING.decode(bytes(document["posting"][0]))
        if day := self._stand_ins.get(document["open_until"][0]):
            posting = replace(posting, open_until=day)
        return posting, document["text"][0]


class Searcher:
    """Lives as long as its process, and serves any number of threads."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._pointer = index_store(home).fetch(CURRENT)
        self._lock = threading.Lock()
        self._stamp: tuple[int, int] | None = None
        self._index = OpenIndex(home, None)

    def index(self) -> OpenIndex:
        """The newest generation, for the price of one `stat`. Keep it for the length of one request."""
        if self._stamp != self._pointer_stamp():
            with self._lock:
                self._reopen()
        return self._index

    def search(self, query: Query, with_facets: bool = True) -> Results:
        return self.index().search(query, with_facets)

    def _pointer_stamp(self) -> tuple[int, int] | None:
        try:
            status = self._pointer.stat()
        except FileNotFoundError:
            return None
        return status.st_ino, status.st_mtime_ns

    def _reopen(self) -> None:
        while self._stamp != (stamp := self._pointer_stamp()):
            try:
                self._index, self._stamp = OpenIndex(self._home, current_generation(self._home)), stamp
            except (OSError, ValueError) as error:
                # If the pointer has moved, an update deleted this generation, and the next turn opens the new one.
                if stamp == self._pointer_stamp():
                    raise JobAssetsError(
                        f"The search index cannot be read: {error}. "
                        f"Delete {self._pointer.parent} to have it built afresh."
                    ) from error
