"""What jobs are ranked against: a person's CV, or another job."""

import msgspec

from job_assets.serve.search.results import Posting


class Role(msgspec.Struct, frozen=True):
    title: str
    occupation_code: str | None
    weight: float = 1  # less for earlier jobs


class Profile(msgspec.Struct, frozen=True):
    roles: tuple[Role, ...]  # the latest first
    skills: frozenset[str]  # tags
    text: str
    seniority: str | None = None
    years: int | None = None
    degree: str | None = None
    languages: frozenset[str] = frozenset()  # empty if it names none

    @classmethod
    def of_job(cls, job: Posting) -> "Profile":
        """Without its description, much of which the employer's other jobs share."""
        return cls((Role(job.title, job.occupation_code),), frozenset(job.skills), "", job.seniority)
