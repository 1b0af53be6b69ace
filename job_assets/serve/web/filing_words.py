"""Filings and employers' records as people read them. Each function is a filter in the templates."""

from job_assets.serve.employers.directory import Employer
from job_assets.serve.web import wording
from job_assets.serve.web.lookups import Row

_LEVELS = {1: "I, entry", 2: "II, qualified", 3: "III, experienced", 4: "IV, fully competent"}
_LONGEST_INITIALS = 3
_SHORT_WORDS = frozenset(["AND", "OF", "FOR", "THE", "IN", "TO", "SR", "JR", "WEB", "TAX", "LAB", "APP", "DEV", "ART"])


def wage_level(level: int | str) -> str:
    return f"Level {_LEVELS.get(int(level), level)}"


def as_filed(title: str | None) -> str:
    """Many files shout. Words such as QA, II and JC65 keep their capitals."""
    if not title or not title.isupper():
        return title or wording.UNKNOWN
    return " ".join(word if _is_code(word.strip(".,()")) else word.title() for word in title.split())


def _is_code(word: str) -> bool:
    return any(map(str.isdigit, word)) or (len(word) <= _LONGEST_INITIALS and word not in _SHORT_WORDS)


def breakdown_name(row: Row) -> str:
    if row["breakdown"] == "level":
        return wage_level(row["value"])
    if row["breakdown"] == "place":
        city, comma, state = row["value"].rpartition(", ")
        return f"{city.title()}{comma}{state}"
    return as_filed(row["name"])


def fiscal_years(row: Row) -> str:
    years = [str(year) for year in dict.fromkeys([row["first_year"], row["last_year"]]) if year]
    return f"FY{'–'.join(years)}" if years else ""


def filed_in_words(row: Row) -> str:
    filings = wording.counted(row["filings"], "visa filing" if row["kind"] == "visa" else "green-card filing")
    years, median = fiscal_years(row), row["median_filed_wage_usd"]
    said = f"{row['certified_filings']:,} of {filings} certified{years and f' in {years}'}"
    return (
        f"{said}, at a median of {wording.money(median)} a year (of {row['wages']:,} wages)." if median else f"{said}."
    )


def wage_note(filing: Row) -> str:
    """What stands under a filing's yearly wage."""
    notes = [filing["wage_level"] and wage_level(filing["wage_level"]).partition(",")[0]]
    if filing["wage"] and filing["wage"] != filing["wage_yearly_usd"]:
        notes.append(f"filed as {wording.money(filing['wage'])} {filing['wage_frequency'] or ''}".strip())
    elif not filing["wage"] and filing["prevailing_wage_yearly_usd"]:
        notes.append(f"prevailing {wording.money(filing['prevailing_wage_yearly_usd'])}")
    return " · ".join(filter(None, notes))


def us_record(employer: Employer) -> str:
    counts = {
        "certified visa filing": employer.certified_filings,
        "approved H-1B petition": employer.approvals,
        "certified green-card filing": employer.certified_green_card_filings,
    }
    return " · ".join(wording.counted(count, what) for what, count in counts.items() if count)
