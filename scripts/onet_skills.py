"""Derives `skills_onet.csv` from O*NET's technology skills: `python -m scripts.onet_skills "Technology Skills.txt"`.

O*NET writes "QSR International NVivo" where a posting writes "NVivo", and lists kinds of software beside products. So a
product is kept under its one word that no language has, or else under its short name if several occupations use it.
"""

import re
import sys

import polars as pl
from wordfreq import zipf_frequency

from job_assets.parsers.skills.names import COMMON_WORDS
from job_assets.parsers.skills.terms import RULES, term_key
from job_assets.parsers.vocabulary import BUILT_IN, VOCABULARY_FILES

LANGUAGES = ("en", "de", "sv", "fr", "es", "nl")
RARE_ZIPF = 2.2
FEWEST_OCCUPATIONS = 3
# The first pattern that a commodity's title holds gives the category.
CATEGORIES = {
    "medical": "health",
    "computer aided|industrial control": "engineering",
    "map creation|geographic|business intelligence|data mining|reporting": "analytics",
    "scientific": "science",
    "graphics|video creation|music|publishing": "design",
    "data base management": "database",
    "security": "security",
    "network": "networking",
    "testing": "testing",
    "web ": "web",
    "development|compiler|configuration": "developer tool",
    "operating system|server|backup|filesystem": "infrastructure",
}


def is_distinctive(word: str, common: set[str]) -> bool:
    shortest = 5 if word.isupper() or word.istitle() else 4
    return (
        len(word) >= shortest
        and re.fullmatch(r"[a-z]{0,3}[A-Z][A-Za-z0-9]+", word) is not None
        and word.lower() not in common
        and all(zipf_frequency(word, language) < RARE_ZIPF for language in LANGUAGES)
    )


def name_of(example: str, occupations: int, known: set[str], common: set[str]) -> str | None:
    words = example.removesuffix(" software").split()
    keys = [word.lower().replace("-", " ") for word in words]
    runs = {" ".join(keys[first:last]) for first in range(len(keys)) for last in range(first + 1, len(keys) + 1)}
    if any(" ".join(keys[first:]) in known for first in range(len(keys))):
        return None
    if words[0].istitle() and all(word.islower() for word in example.split()[1:]) and " " in example:
        return None
    # A maker's name alone says little ("ReliaSoft Prism"), unless the maker is known by it.
    rare = [word for word in words[1:] or words if is_distinctive(word, common)]
    if rare and rare[-1].lower() not in known:
        return rare[-1]
    if is_distinctive(words[0], common) and occupations >= FEWEST_OCCUPATIONS and keys[0] not in known:
        return words[0]
    is_short_name = 2 <= len(words) <= 3 and all(re.fullmatch(r"[A-Z][A-Za-z0-9]*", word) for word in words)
    # A longer name would hide a known one inside it.
    is_product = is_short_name and not example.endswith(" software") and not runs & known
    return " ".join(words) if is_product and occupations >= FEWEST_OCCUPATIONS else None


def main(path: str) -> None:
    terms = pl.concat_str("name", *RULES, separator="|", ignore_nulls=True).str.split("|").explode()
    known = set(BUILT_IN.rows("skills").select(term_key(terms)).to_series())
    common = set(COMMON_WORDS.read_text("utf-8").split())
    title = pl.col("Commodity Title").min().str.to_lowercase()
    category = pl.coalesce(pl.when(title.str.contains(words)).then(pl.lit(name)) for words, name in CATEGORIES.items())
    examples = (
        pl.read_csv(path, separator="\t", quote_char=None)
        .group_by("Example")
        .agg(occupations=pl.len(), category=category.fill_null("business software"))
        .sort("occupations", "Example", descending=[True, False])
    )
    names = [name_of(example, count, known, common) for example, count in examples["Example", "occupations"].rows()]
    skills = examples.select(pl.Series("name", names), "category").drop_nulls()
    # In lower case, a name like "Topline" is more often a rare word than the product.
    skills = skills.with_columns(exact_case=pl.when(pl.col("name").str.contains("^[A-Z][a-z]+$")).then("name"))
    skills.filter(term_key(pl.col("name")).is_first_distinct()).sort("name").write_csv(VOCABULARY_FILES["skills_onet"])


if __name__ == "__main__":
    main(sys.argv[1])
