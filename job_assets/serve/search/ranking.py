"""Puts what a search has selected in order."""

from collections.abc import Callable

import tantivy
from tantivy import Occur

from job_assets.serve.search.filters import Selection
from job_assets.serve.search.matching import all_of, any_of

_TITLE_WEIGHT = 3

Ranking = Callable[[tantivy.Searcher, Selection, str, int], list[tantivy.DocAddress]]


def best(searcher: tantivy.Searcher, selection: Selection, sort: str, count: int) -> list[tantivy.DocAddress]:
    if sort != "relevance" or not selection.matching.wishes:
        order = "pay" if sort == "pay" else "published"
        return [address for _, address in searcher.search(selection.without(), count, False, order).hits]

    def highest(query: tantivy.Query, count: int) -> list[tantivy.DocAddress]:
        # The weight is a logarithm of the day's number: too slight to do more than settle near ties.
        return [address for _, address in searcher.search(query, count, False, weight_by_field="recency").hits]

    # Titles that hold every word come first. If they fill the page, no other posting needs a score.
    in_title = selection.matching.in_title()
    found = highest(all_of([*in_title, tantivy.Query.const_score_query(selection.without(), 0)]), count)
    if len(found) < count:
        bonus = any_of([tantivy.Query.boost_query(any_of(in_title), _TITLE_WEIGHT), *selection.matching.in_skills()])
        scored = tantivy.Query.boolean_query([(Occur.Must, selection.scored_by_words()), (Occur.Should, bonus)])
        taken = {(address.segment_ord, address.doc) for address in found}
        found += [address for address in highest(scored, count) if (address.segment_ord, address.doc) not in taken]
    return found[:count]
