"""Reads a job title as a role (its head noun: engineer, nurse) and the words around it, and lists its features."""

from collections.abc import Collection

import polars as pl

from job_assets.parsers.titles.words import BREAK, title_words
from job_assets.parsers.vocabulary import Vocabularies

# The features for a title's role, and for all its main words together, start with these.
ROLE, WHOLE = "=", "!"
_MOST_WORDS = 24
# How much a word counts outside the part of the title that names the role: "Cook, Sales Office Canteen".
_ASIDE = 0.35
# Within that part, a word counts for less with each step from the role.
_STEP_AWAY = 0.8
# Beside a word, how much the role counts, and the start or end of a word.
_OF_ROLE, _AFFIX = 2.0, 0.5
_SHORTEST_JOB_NAME = 4
# Plural, definite and feminine endings in Swedish, German and Dutch.
_ENDINGS = ("", "er", "ar", "e", "n", "en", "in", "innen")
_GRADES = (
    r"\b(?:senior|junior|mid|entry|level|experienced|parttime|temporary|seasonal|freelance|prn|per diem|us"
    r"|\d+(?:st|nd|rd|th)?|working student|werkstudent(?:in)?|praktikant(?:in)?|teilzeit|erfaren|erfarna|vi|soker"
    r"|interim|fractional|unpaid|gesucht|driven|drivna|engagerad|duktig|urval"
    r"|sommarvikari\w+|y|et|och|und|en|ett|de|du|la|der|die)\b"
)
_LINKS = r" (?:of|for|in|with|at|to|till|fur|im|inom|mit|pa|som|bei) "
_EMPLOYER_SEEKS = r"^(?:[a-z0-9]+ ){1,4}(?:soker|sucht|zoekt|seeks|is (?:hiring|seeking|looking for)) "
_NO_JOB = (
    r"^(?:(?:general|open|spontaneous|unsolicited) applications?|(?:join our )?talent (?:community|pool|network)"
    r"|initiativbewerbung|spontanansokan|candidature spontanee)\b"
)
# These say how high a job is. They are its role only where their part of the title has no other.
RANKS = ["lead", "leader", "associate", "intern", "trainee", "apprentice", "staff", "principal", "fellow", "graduate"]
RANKS += ["expert", "professional", "member", "head", "chief", "resident", "student", "partner", "deputy", "contractor"]
# A field means much the same beside each role of a family.
_FAMILIES = {
    "manager": ["manager", "director", "head", "vp", "chief", "president"],
    "specialist": [
        *("specialist", "analyst", "coordinator", "associate", "consultant", "advisor", "expert", "intern"),
        *("professional", "officer", "strategist", "partner", "generalist", "trainee", "lead", "executive"),
    ],
    "supervisor": ["supervisor", "leader", "foreman", "superintendent"],
    "engineer": ["engineer", "developer", "architect", "programmer"],
    "technician": ["technician", "tech", "technologist", "mechanic", "installer", "repairer"],
    "worker": ["worker", "assistant", "aide", "helper", "attendant", "member", "operative", "clerk", "staff"],
    "agent": ["agent", "representative"],
    "professor": ["professor", "lecturer", "faculty", "instructor"],
    "scientist": ["scientist", "researcher", "fellow"],
}
_FAMILY_OF = {role: family for family, roles in _FAMILIES.items() for role in roles}

_ROW, _WORD, _PART = pl.col("row"), pl.col("word"), pl.col("part")


def title_keys(title: pl.Expr, vocabularies: Vocabularies) -> pl.Expr:
    """The title's words without grades and plurals, with `BREAK` between its parts."""
    return (
        # Without its dots, the Swedish "operatör" would pass for an English role, and "på" for a PA.
        title_words(title.str.replace_all("(?i)tör", "toer").str.replace_all(" [Pp][åÅ] ", ", "), vocabularies)
        .str.replace(_NO_JOB, "")
        .str.replace(_EMPLOYER_SEEKS, "")
        .str.replace_all(_GRADES, "")
        .str.replace_all(r"\b(?:engineer|developer) in test(?:ing)?\b", "test engineer")
        .str.replace_all(_LINKS, f" {BREAK} ")
        .str.replace_all(r"([a-z]{2}[a-z--csiu])s\b", "$1")
        .str.replace_all(r"\bsale\b", "sales")
        .str.replace_all(rf" *\{BREAK}[ {BREAK}]*", f" {BREAK} ")
        .str.replace_all("  +", " ")
        .str.strip_chars(f" {BREAK}")
        .replace("", None)
    )


def with_compounds_parted(keys: pl.Series, known_words: pl.Series, job_names: pl.Series) -> pl.Series:
    """Parts each unknown word that ends in a job's name: "byggingenjorer" becomes "bygg ingenjor"."""
    stem, start = pl.col("stem"), pl.col("start")
    words = keys.str.split(" ").explode().unique().to_frame("word")
    unknown = words.filter(_WORD.str.len_chars().is_between(7, 40), ~_WORD.is_in(known_words.implode()))
    stems = pl.concat(unknown.with_columns(stem=_WORD.str.strip_suffix(ending)) for ending in _ENDINGS).unique()
    parted = (
        stems.with_columns(start=pl.int_ranges(stem.str.len_chars() - _SHORTEST_JOB_NAME + 1))
        .explode("start")
        .filter((start == 0) | (start >= 3), stem.str.slice(start).is_in(job_names.implode()))
        .sort(start, -stem.str.len_chars().cast(pl.Int64))
        .unique("word", keep="first")
        .select(pl.format(" {} ", _WORD), parted=pl.format(" {} {} ", stem.str.head(start), stem.str.slice(start)))
    )
    if parted.is_empty():
        return keys
    padded = " " + keys.str.replace_all(" ", "  ", literal=True) + " "
    return padded.str.replace_many(dict(parted.rows())).str.replace_all(" +", " ").str.strip_chars()


def read_words(keys: pl.Series, roles: Collection[str]) -> pl.DataFrame:
    """A row for each `word`, with its key's `row` and `role`, its `part`, whether that `is_main`, and its `value`.

    English puts the head noun last, and what follows a comma or "of" only narrows it. So the role is the last one in
    the first part that has any. Where it stands alone, as in "Director, Nursing", the next part is main too.
    """
    words = (
        keys.to_frame("word")
        .select(_WORD.str.split(" ").list.head(_MOST_WORDS))
        .with_row_index("row")
        .explode("word")
        .drop_nulls()
        .with_columns(part=((_WORD == BREAK) | (_ROW.shift(fill_value=0) != _ROW)).cum_sum().set_sorted())
        .filter(_WORD != BREAK)
        .with_row_index("place")
    )
    is_rank = _WORD.is_in(RANKS)
    is_modifier = is_rank | _WORD.is_in(["assistant", "executive", "global", "regional", "team", "vp"])
    heads = (
        words.with_columns(
            is_alone=(~is_modifier & (_PART.shift(-1) == _PART).fill_null(False)).sum().over("part") == 0
        )
        .filter(_WORD.is_in(list(roles)))
        .sort("row", is_rank & pl.col("is_alone") & (_WORD != "head"), "part", is_rank, -pl.col("place").cast(pl.Int64))
        .unique("row", keep="first")
        .select("row", "is_alone", role="word", main_part="part", role_place="place")
    )
    step = _PART.cast(pl.Int64) - pl.col("main_part")
    is_main = (step == 0) | ((step == 1) & pl.col("is_alone"))
    after = pl.col("place").cast(pl.Int64) - pl.col("role_place")
    steps = (
        pl.when(after > 0).then(pl.when("is_alone").then(after / 2 - 0.5).otherwise(after + 1)).otherwise(-after - 1)
    )
    nearness = (_STEP_AWAY ** steps.clip(0)).clip(_ASIDE)
    is_first_part = _PART.first().over("row") == _PART
    return words.join(heads, on="row", how="left", maintain_order="left").select(
        "row",
        "word",
        "part",
        "role",
        is_main=is_main.fill_null(True),
        value=pl.when(is_main)
        .then(nearness)
        .when(is_main.is_not_null())
        .then(_ASIDE)
        .when(is_first_part)
        .then(1.0)
        .otherwise(2 * _ASIDE),
    )


def main_words(words: pl.DataFrame) -> pl.DataFrame:
    """`row, main`: what each title was read as."""
    return words.filter("is_main").group_by("row").agg(main=_WORD).with_columns(pl.col("main").list.join(" "))


def title_features(words: pl.DataFrame) -> pl.DataFrame:
    """`row, feature, value` from the result of `read_words`."""
    role, is_main, letters = pl.col("role"), pl.col("is_main"), _WORD.str.len_bytes()
    words = words.with_columns(
        following=pl.when(_PART.shift(-1) == _PART).then(_WORD.shift(-1)),
        family=role.replace_strict(_FAMILY_OF, default=None),
    )
    beside_role = words.filter(role != _WORD)
    # "Project Manager - Construction" also reads as a whole, like "Construction Project Manager".
    is_next = pl.when(is_main).then(_PART).max().over("row") + 1 >= _PART
    spans = words.filter(is_next).group_by("row").agg(main=_WORD.filter(is_main), longer=_WORD)
    wholes = pl.concat(
        [
            spans.select("row", word="main"),
            spans.filter(pl.col("longer") != pl.col("main")).select("row", word="longer"),
        ]
    ).with_columns(value=1.0)
    affixes = words.with_columns(pl.col("value") * _AFFIX)
    kinds = [
        (words, _WORD),
        (words, pl.format("{} {}", _WORD, "following")),
        (words.filter(is_main, role == _WORD).with_columns(value=_OF_ROLE), ROLE + role),
        (beside_role, pl.format("{}>{}", _WORD, role)),
        (beside_role, pl.format("{}>{}+", _WORD, "family")),
        (wholes, WHOLE + _WORD.list.sort().list.join(" ")),
        # A word's start and end carry over to its kin, its misspellings and its compounds: "pediat…", "…skoterska".
        *((affixes.filter(letters >= size), pl.format("{}-", _WORD.str.head(size))) for size in (5, 8)),
        *((affixes.filter(letters >= size), pl.format("-{}", _WORD.str.tail(size))) for size in (6, 9)),
    ]
    return pl.concat(frame.select("row", feature=text, value="value").drop_nulls() for frame, text in kinds)
