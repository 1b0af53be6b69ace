"""Whole real postings, as staging reads them. `labels/postings.md` says how they were drawn and labelled.

python -m benchmarks.accuracy.postings [--part tune|test] [--misses [WORD]]
"""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import groupby
from typing import Any

import click
import polars as pl

from benchmarks.accuracy import LABELS, SHARED_DATA, Score, print_scores
from benchmarks.derived_postings import derived, derived_from_table
from job_assets.parsers.occupation.occupation import INPUTS, occupation_columns

Row = dict[str, Any]
PARTS = ("tune", "test")
_SKILL_LISTS = ("tools", "other_skills", "not_asked")


@dataclass(frozen=True)
class Posting:
    label: Row
    answer: Row


@dataclass(frozen=True)
class Verdict:
    is_right: bool
    detail: str


@dataclass(frozen=True)
class Measure:
    name: str
    # A verdict for each thing that the measure counts in a posting: usually one, and none where it does not apply.
    judge: Callable[[Posting], Iterable[Verdict]]
    target: float | None = None


def _labels(part: str) -> list[Row]:
    with (LABELS / f"postings_{part}.jsonl").open(encoding="utf-8") as lines:
        return sorted(map(json.loads, lines), key=lambda label: (label["file"], label["record"]))


@cache
def _postings(part: str) -> list[Posting]:
    labels = _labels(part)
    answers = [
        answer
        for file, in_file in groupby(labels, key=lambda label: label["file"])
        for answer in derived(SHARED_DATA / file, [label["record"] for label in in_file])
    ]
    codes = occupation_columns(pl.DataFrame(answers, dict.fromkeys(INPUTS, pl.String)))["occupation_code"]
    spellings = _spellings({term for label in labels for name in _SKILL_LISTS for term in label[name]})
    return [
        Posting(
            label | {name: {term: spellings[term] for term in label[name]} for name in _SKILL_LISTS},
            answer | {"occupation_code": code},
        )
        for label, answer, code in zip(labels, answers, codes, strict=True)
    ]


def _spellings(terms: set[str]) -> dict[str, set[str]]:
    """Each term with the tags that the product makes of it alone, so that the labels suit any vocabulary."""
    ordered = sorted(terms)
    answers = derived_from_table(
        {"title": "Vacancy", "description": f"You need experience with {term}.", "tags": term} for term in ordered
    )
    return {term: {term} | _items(answer["tags"]) for term, answer in zip(ordered, answers, strict=True)}


def _items(text: str | None) -> set[str]:
    return set(text.split(",")) if text else set()


def _one_of(answer: object, accepted: list[Any]) -> list[Verdict]:
    return [Verdict(answer in accepted, f"{answer} instead of {' or '.join(map(str, accepted))}")]


def _column(name: str) -> Callable[[Posting], list[Verdict]]:
    return lambda posting: _one_of(posting.answer.get(name), posting.label[name])


def _flag(name: str) -> Callable[[Posting], list[Verdict]]:
    """False and null are one answer, since sources write false where the employer ticked nothing."""
    return lambda posting: _one_of(bool(posting.answer.get(name)), [bool(value) for value in posting.label[name]])


def _where_stated(name: str, judge: Callable[[Posting], list[Verdict]]) -> Callable[[Posting], list[Verdict]]:
    return lambda posting: judge(posting) if None not in posting.label[name] else []


def _pay(posting: Posting) -> list[Verdict]:
    least, most, *unit = (posting.answer[n] for n in ("salary", "salary_max", "currency_code", "salary_frequency"))
    amounts = [None if amount is None else float(amount) for amount in (least, None if most == least else most)]
    return _one_of([*amounts, *unit] if any(amounts) else None, posting.label["pay"])


def _country(posting: Posting) -> list[Verdict]:
    country, labelled = posting.answer["country_code"], posting.label["countries"]
    if country is None and labelled and _items(posting.answer["remote_countries"]) >= set(labelled):
        country = labelled[0]
    return _one_of(country, labelled or [None])


def _no_false_sponsorship(posting: Posting) -> list[Verdict]:
    return _one_of(posting.answer["visa_sponsorship"], [*posting.label["visa_sponsorship"], None])


def _major_group(posting: Posting) -> list[Verdict]:
    code = posting.answer["occupation_code"]
    return _one_of(code and code[:2], [labelled[:2] for labelled in posting.label["occupation_code"]])


def _languages(posting: Posting) -> list[Verdict]:
    accepted = [_items(languages) for languages in posting.label["languages"]]
    return _one_of(_items(posting.answer.get("languages")), accepted)


def _tags_in(posting: Posting, *lists: str) -> set[str]:
    return {tag for name in lists for spellings in posting.label[name].values() for tag in spellings}


def _tags_beyond_the_asked(posting: Posting) -> set[str]:
    return _items(posting.answer["tags"]) - _tags_in(posting, "tools", "other_skills")


def _no_unasked_skill(posting: Posting) -> list[Verdict]:
    wrong = _tags_beyond_the_asked(posting) & _tags_in(posting, "not_asked")
    return [Verdict(not wrong, ", ".join(sorted(wrong)))]


def _only_labelled_skills(posting: Posting) -> list[Verdict]:
    extra = _tags_beyond_the_asked(posting)
    return [Verdict(not extra, ", ".join(sorted(extra)))]


def _found(name: str) -> Callable[[Posting], Iterator[Verdict]]:
    return lambda posting: (
        Verdict(bool(spellings & _items(posting.answer["tags"])), term)
        for term, spellings in posting.label[name].items()
    )


MEASURES = (
    Measure("pay", _pay, 0.99),
    Measure("pay, where stated", _where_stated("pay", _pay)),
    Measure("country", _country, 0.99),
    Measure("sponsorship", _column("visa_sponsorship"), 0.99),
    Measure("sponsorship, where stated", _where_stated("visa_sponsorship", _column("visa_sponsorship"))),
    Measure("no false yes or no on sponsorship", _no_false_sponsorship, 0.99),
    Measure("right to work", _flag("requires_right_to_work")),
    Measure("relocation", _flag("has_relocation_package")),
    Measure("workplace", _column("workplace"), 0.97),
    Measure("workplace, where stated", _where_stated("workplace", _column("workplace"))),
    Measure("seniority", _column("seniority"), 0.97),
    Measure("occupation, detailed", _column("occupation_code"), 0.85),
    Measure("occupation, major group", _major_group, 0.93),
    Measure("no skill labelled as not asked for", _no_unasked_skill, 0.95),
    Measure("no skill beyond those labelled as asked for", _only_labelled_skills),
    Measure("named tools and certifications found", _found("tools")),
    Measure("other hard skills found", _found("other_skills")),
    Measure("years of experience", _column("min_years_experience")),
    Measure("years, where stated", _where_stated("min_years_experience", _column("min_years_experience"))),
    Measure("degree", _column("min_degree")),
    Measure("degree, where stated", _where_stated("min_degree", _column("min_degree"))),
    Measure("languages", _languages),
    Measure("languages, where stated", _where_stated("languages", _languages)),
    Measure("security clearance", _flag("security_clearance")),
)


def scores_of(part: str) -> list[Score]:
    found = []
    for measure in MEASURES:
        rights = [verdict.is_right for posting in _postings(part) for verdict in measure.judge(posting)]
        task = f"Whole postings, {part} part"
        found.append(Score(task, measure.name, sum(rights) / len(rights), measure.target, len(rights)))
    return found


def scores() -> list[Score]:
    return [score for part in PARTS for score in scores_of(part)]


def _print_misses(word: str, with_text: bool) -> None:
    """Only ever of the tune part, so that no rule is fitted to the test part."""
    for posting in _postings("tune"):
        misses = [
            f"  {measure.name}: {'; '.join(details)}"
            for measure in MEASURES
            if word in measure.name and (details := [v.detail for v in measure.judge(posting) if not v.is_right])
        ]
        if misses:
            label, answer = posting.label, posting.answer
            click.echo(f"{label['file']} {label['record']}: {answer['title']} ({answer['location']})")
            click.echo("\n".join([*misses, f"{answer['description']}\n"] if with_text else misses))


@click.command()
@click.option("--part", type=click.Choice(PARTS), help="Score only this part.")
@click.option("--misses", is_flag=False, flag_value="", help="List the tune part's misses in measures with this word.")
@click.option("--text/--no-text", default=True, help="Print each missed posting's description.")
def main(part: str | None, misses: str | None, text: bool) -> None:
    if misses is None:
        print_scores(scores_of(part) if part else scores())
    elif part == "test":
        raise click.UsageError("The test part's misses are never listed.")
    else:
        _print_misses(misses, text)
        print_scores(scores_of("tune"))


if __name__ == "__main__":
    main()
