"""How well one job suits a profile, and why."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

import msgspec

from job_assets.parsers.vocabulary import BUILT_IN
from job_assets.serve.match.profile import Profile
from job_assets.serve.search.filters import DEGREES
from job_assets.serve.search.names import Names
from job_assets.serve.search.results import Posting
from job_assets.serve.web.wording import sponsorship

_LEVELS = {"intern": -0.5, "junior": 1, "mid": 2, "senior": 3, "lead": 3.5, "manager": 4, "executive": 5.5}
_UNSTATED_LEVEL = 2.2
_LEVEL_BY_YEARS = ((2, 1), (5, 2), (9, 2.7), (100, 3))  # up to so many years, that level
# What is left of a job's score for each step by which it is off.
_A_LEVEL, _A_YEAR, _A_DEGREE, _A_LANGUAGE = 0.78, 0.94, 0.88, 0.6
_FOR_COVERAGE = 0.4  # the part of the score that depends on having the job's skills
_MOST_GAPS = 8


class Fit(msgspec.Struct, frozen=True):
    matched_skills: tuple[str, ...]
    missing_skills: tuple[str, ...]  # of those that the job requires
    reasons: tuple[str, ...]
    doubts: tuple[str, ...]
    factor: float  # from 0 to 1

    @property
    def shortfall(self) -> int:
        """How many more skills it takes to have half of them."""
        return max((len(self.missing_skills) - len(self.matched_skills) + 1) // 2, 0)

    def in_brief(self, job: Posting) -> str:
        skills = {"Has": self.matched_skills, "Lacks": self.missing_skills}
        lists = (f"{verb} {', '.join(tags[:5])}{', …' if tags[5:] else ''}" for verb, tags in skills.items() if tags)
        return ". ".join(filter(None, (sponsorship(job), job.sponsor_record, *lists, *self.doubts)))


class SkillGap(msgspec.Struct, frozen=True):
    skill: str
    opens: int  # jobs of whose skills one would then have half
    required_by: int


def fit_of(job: Posting, profile: Profile, names: Names) -> Fit:
    kinds = _kinds()
    tags = sorted(job.skills, key=kinds.__contains__)  # a tool says more than a field, and long lists are cut
    matched = tuple(tag for tag in tags if tag in profile.skills)
    # A site's own tags can be any words, which no CV could be found to have.
    required = (tag for tag in tags if tag in names.spellings_of_skill and tag not in job.preferred_skills)
    languages = {name.lower() for name in names.labels.get("language", {}).values()}
    lacked = [tag for tag in required if tag not in profile.skills and tag not in languages]
    # A job that names few skills is taken to be nearer the middle.
    factor = 1 - _FOR_COVERAGE * (len(lacked) + 1.5) / (len(matched) + len(lacked) + 2)
    missing = tuple(tag for tag in lacked if kinds.get(tag) != "broad")  # no one sets out to learn "engineering"
    reasons, doubts = [], []
    if role := next((r for r in profile.roles if r.occupation_code and r.occupation_code == job.occupation_code), None):
        reasons.append(f"The same occupation as your work as {role.title}")
    if (level := _level(profile)) is not None:
        gap = _LEVELS[job.seniority] - level if job.seniority else (_UNSTATED_LEVEL - level) * 0.8
        factor *= _A_LEVEL ** max(abs(gap) - 0.7, 0)
        if job.seniority and abs(gap) > 1:
            doubts.append(f"{'Above' if gap > 0 else 'Below'} your level")
    if job.min_years_experience and profile.years is not None:
        lacking = job.min_years_experience - profile.years
        factor *= _A_YEAR ** max(lacking, 0)
        asked = f"Asks for {job.min_years_experience}+ years, and your CV shows {profile.years}"
        (doubts if lacking > 0 else reasons).append(asked)
    if (
        job.min_degree
        and profile.degree
        and (steps := DEGREES.index(job.min_degree) - DEGREES.index(profile.degree)) > 0
    ):
        factor *= _A_DEGREE**steps
        doubts.append("Asks for a higher degree than your CV shows")
    # Few who write a CV in English think to list it.
    if profile.text and (unspoken := sorted(set(job.languages) - profile.languages - {"en"})):
        factor *= _A_LANGUAGE
        doubts.append(f"Requires {' and '.join(names.label('language', code) for code in unspoken)}")
    return Fit(matched, missing, tuple(reasons), tuple(doubts), factor)


@cache
def _kinds() -> dict[str, str]:
    """Of the skills that are fields of work, and not named things."""
    return {name.lower(): kind for name, kind in BUILT_IN.rows("skills").select("name", "kind").rows() if kind}


def _level(profile: Profile) -> float | None:
    if profile.seniority:
        return max(_LEVELS[profile.seniority], 0.5)  # an intern is ready for a first job
    years = profile.years
    return None if years is None else next(level for most, level in _LEVEL_BY_YEARS if min(years, 99) < most)


def skill_gaps(fits: Iterable[Fit]) -> tuple[SkillGap, ...]:
    """The missing skills that would bring the most jobs within reach."""
    opens: Counter[str] = Counter()
    required: Counter[str] = Counter()
    for fit in fits:
        required.update(fit.missing_skills)
        opens.update(fit.missing_skills if fit.shortfall == 1 else ())
    best = sorted(required, key=lambda tag: (-opens[tag], -required[tag], tag))[:_MOST_GAPS]
    return tuple(SkillGap(tag, opens[tag], required[tag]) for tag in best)
