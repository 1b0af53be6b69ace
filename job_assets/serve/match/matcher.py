"""Ranks jobs for a profile. The index finds the closest, and only those are read and weighed one by one."""

from collections import Counter
from dataclasses import dataclass, field

import msgspec
import tantivy

from job_assets.core import clock
from job_assets.serve.match.cv import CvError
from job_assets.serve.match.fit import Fit, SkillGap, fit_of, skill_gaps
from job_assets.serve.match.profile import Profile
from job_assets.serve.match.relevance import Relevance
from job_assets.serve.search.filters import Selection
from job_assets.serve.search.matching import all_of, term
from job_assets.serve.search.query import Query
from job_assets.serve.search.ranking import best
from job_assets.serve.search.results import Posting, Results
from job_assets.serve.search.searcher import OpenIndex

WEIGHED = 300
_WEIGHED_FOR_SIMILAR = 30
_A_REPEAT = 0.8  # what is left of the score each time that an employer's title comes again, as for another city


class Matches(msgspec.Struct, frozen=True):
    profile: Profile
    results: Results
    fits: dict[str, Fit]  # by the id of each hit's posting
    skill_gaps: tuple[SkillGap, ...]


@dataclass
class _Ranking:
    index: OpenIndex
    profile: Profile
    relevance: Relevance
    weighed: int
    fits: list[Fit] = field(default_factory=list)  # of the jobs in the profile's occupations that it last weighed

    def __call__(
        self, searcher: tantivy.Searcher, selection: Selection, sort: str, count: int
    ) -> list[tantivy.DocAddress]:
        selected = tantivy.Query.const_score_query(selection.without(), 0)
        scored = tantivy.Query.boolean_query(
            [(tantivy.Occur.Must, selected), (tantivy.Occur.Should, self.relevance.closeness)]
        )
        closest = searcher.search(scored, max(count, self.weighed), count=False).hits
        occupations = {role.occupation_code for role in self.profile.roles}
        seen: Counter[tuple[str, str | None]] = Counter()
        scores, fits = [], []
        for closeness, address in closest[: self.weighed]:
            job, _ = self.index.stored(address)
            fit, key = fit_of(job, self.profile, self.index.names), (job.title.lower(), job.company_id)
            scores.append((-closeness * fit.factor * _A_REPEAT ** seen[key], job.id, address))
            seen[key] += bool(job.company_id)
            if job.occupation_code in occupations or not occupations:
                fits.append(fit)
        self.fits = fits
        if sort != "relevance":
            return best(searcher, selection, sort, count)
        weighed = [address for *_, address in sorted(scores, key=lambda each: each[:2])]
        return [*weighed, *(address for _, address in closest[self.weighed :])][:count]


def match(index: OpenIndex, cv: str, query: Query, with_facets: bool = False) -> Matches:
    from job_assets.ingest.overrides import vocabularies_of
    from job_assets.serve.match.reading import profile_of

    profile = profile_of(cv, vocabularies_of(index.home), clock.now().date())
    if not profile.roles and not profile.skills:
        raise CvError(
            "No job title or skill was found in the CV. Add a line with your title, and one with your skills."
        )
    relevance = Relevance(profile, index.searcher)
    ranking = _Ranking(index, profile, relevance, WEIGHED)
    results = index.search(query, with_facets, within=relevance.candidates, ranking=ranking)
    fits = {hit.posting.id: fit_of(hit.posting, profile, index.names) for hit in results.hits}
    return Matches(profile, results, fits, skill_gaps(ranking.fits))


def similar_jobs(index: OpenIndex, job: Posting, count: int) -> list[Posting]:
    """Open ones in the job's country, at other employers."""
    profile = Profile.of_job(job)
    relevance = Relevance(profile, index.searcher)
    query = Query(country=(job.country_code,) if job.country_code else (), status="open")
    own = [term("id", job.id), *([term("company", job.company_id)] if job.company_id else [])]
    ranking = _Ranking(index, profile, relevance, _WEIGHED_FOR_SIMILAR)
    # Scoring takes time for each candidate, so a wider circle is tried only when a narrow one has too few.
    for circle in (relevance.same_title, relevance.same_work, relevance.candidates):
        selection = index.select(query, within=all_of([circle], own))
        if len(found := ranking(index.searcher, selection, "relevance", _WEIGHED_FOR_SIMILAR)) == _WEIGHED_FOR_SIMILAR:
            break
    return [index.stored(address)[0] for address in found[:count]]
