"""`match`."""

from typing import TYPE_CHECKING, Any, BinaryIO

import click

from job_assets.cli.output import format_option, print_rows, printable
from job_assets.cli.search import current_index, hit_columns, hit_row, query_from, query_options, summary
from job_assets.core.errors import EMPTY_WAREHOUSE, JobAssetsError

if TYPE_CHECKING:
    from job_assets.serve.match.fit import Fit
    from job_assets.serve.match.profile import Profile
    from job_assets.serve.search.names import Names
    from job_assets.serve.search.results import Posting

# The fields that follow those of `search`, and what joins their items in a CSV.
_WHY = {"matched_skills": ",", "missing_skills": ",", "reasons": ". ", "doubts": ". "}


@click.command(params=query_options())
@click.argument("cv", type=click.File("rb"))
@click.argument("words", nargs=-1)
@click.option("--missing-skills", is_flag=True, help="Show the skills that would open the most jobs, instead.")
@format_option
def match(cv: BinaryIO, words: tuple[str, ...], missing_skills: bool, output_format: str, **options: Any) -> None:
    """Rank the openings for a CV: a PDF, docx or text file, or - for standard input. The CV is not stored.

    \b
    job-assets match cv.pdf --country DE --hide-no-sponsorship
    """
    from job_assets.serve.match import matcher
    from job_assets.serve.match.cv import MAX_BYTES, text_of

    query, text = query_from(words, options), text_of(cv.read(MAX_BYTES + 1))
    index = current_index()
    if index.manifest is None:
        raise JobAssetsError(EMPTY_WAREHOUSE)
    found = matcher.match(index, text, query)
    fits, gaps = found.fits, found.skill_gaps
    if missing_skills:
        rows = [(gap.skill, gap.opens, gap.required_by) for gap in gaps]
        print_rows(["skill", "opens", "required_by"], rows, output_format)
    else:
        hits = found.results.hits
        whys = (_why(fits[hit.posting.id], hit.posting, output_format) for hit in hits)
        names = [*hit_columns(output_format), *(["why"] if output_format == "table" else _WHY)]
        print_rows(
            names, (hit_row(hit, output_format) + why for hit, why in zip(hits, whys, strict=True)), output_format
        )
    notes = [_as_read(found.profile, index.names), summary(index, found.results)]
    if gaps and not missing_skills:
        notes.append(printable(f"The missing skills that would open most jobs: {', '.join(g.skill for g in gaps)}."))
    click.echo("\n".join(notes), err=True)


def _why(fit: "Fit", job: "Posting", output_format: str) -> list[object]:
    if output_format == "table":
        return [fit.in_brief(job)]
    return [
        getattr(fit, name) if output_format == "json" else joint.join(getattr(fit, name))
        for name, joint in _WHY.items()
    ]


def _as_read(profile: "Profile", names: "Names") -> str:
    """In the warehouse's words, not the CV's, since standard error may go to a log."""
    codes = dict.fromkeys(role.occupation_code for role in profile.roles if role.occupation_code)
    occupations = "; ".join(names.label("occupation", code) for code in codes) or "none"
    years = "unknown" if profile.years is None else profile.years
    return f"Read from the CV. Skills: {len(profile.skills)}. Years of work: {years}. Occupations: {occupations}."
