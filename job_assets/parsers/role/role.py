"""Seniority, from the title or else the source's own field, and employment type, the other way round."""

from functools import cache
from typing import Any

import polars as pl

from job_assets.parsers.text.passages import ascii_boundaries
from job_assets.parsers.text.plain import lowered, rewritten, unaccented
from job_assets.parsers.vocabulary import BUILT_IN, Vocabularies

# Where a text names several, the earlier wins: a senior manager is a manager, a full-time contract is a contract.
PRECEDENCE = {
    "seniority": ("intern", "executive", "manager", "lead", "senior", "junior", "mid"),
    "employment_type": ("internship", "volunteer", "contract", "temporary", "full_time", "part_time"),
}
# A phrase with this value hides the shorter ones inside it, as "senior living" hides "senior".
NO_VALUE = "none"

_RANKS = "c[efoitmrp]o|ciso|chro|[se]?vp|president|director|head|chief|founder|manager|leadership|senior|executive|vd"
# Words in a title that name whom the job serves or what it works on, and not its own level or contract.
_ABOUT_OTHERS = "|".join(
    (
        r"\b(?:to|for|supporting|reports? to|office of|till|at|der|des|du|de la|del|van de) (?:the |our |a )?"
        rf"(?:[a-z]+ )?(?:{_RANKS}|geschaftsf[a-z]+|geschaftsleitung|vorstand[a-z]*|leitung|directeur|seniors"
        rf"|interns)\b"
        r"(?: (?:of|and|&|/) [a-z]+| (?:director|manager|vice president|president|officer|[se]?vp))*",
        r"\b(?:c[efoit]o|ciso|president|director|chief|vd|vorstand)(?:'s)?[ -](?:office|advisory|services|suite|support"
        r"|assist[ae]nt|sekreterare|agenda|practice|solutions|organi[sz]ation)",
        r"\b(?:intern(?:ship)?s?|graduate|apprentice(?:ship)?s?|early careers?|trainee|volunteers?|co-op)"
        r"(?: (?:programs?|programmes?))? (?:coordinator|recruit[a-z]*|admissions?|director|manager|advis[eo]r"
        r"|supervisor|assessor|coach|medical education|school|studies|engagement|programs\b|programmes\b)",
        r"\bsenior (?:citizens?|adults?|housing|apartments?|residen[a-z]+|nutrition|companion|caregiver|helpers?"
        r"|market)\b",
        r"\blead[ -](?:paint|based|poison[a-z]*|risk|qualification|nurtur[a-z]*|to[ -]cash|acid|response)\b",
        r"\bhead (?:and|&) neck|\b(?:level|tier) (?:i+|iv|[1-4]) (?:trauma|nicu|nursery)|\btitle (?:i+|iv)\b",
        r"(?:^|[,(/-] ?)iv\b [a-z]+|\biv (?:infusion|therap[a-z]+|nurse|room|team|certified|compound[a-z]*|hydration)",
        r"\b(?:phase|class|division|grade|stage|type|series) (?:i+|iv)\b|\bmid[ -](?:size[d]?|cap|south|town|valley"
        r"|office)",
        r"\bcontracts? (?:review|law[a-z]*|compliance|billing|research|officer|lifecycle|support|logistics|sales"
        r"|pricing|furniture|operations|admin[a-z]*|and procurement|catering)"
        r"|\b(?:government|federal|commercial) contract",
        r"\btemporary (?:works?|housing|power|traffic|staffing|accommodation)\b|\bvolunteer (?:program|relations"
        r"|experience)",
    )
)
# A grade ends the name of the job: "Clerk I", "Analyst 2 (Payments)".
_GRADE = r"[a-z]{2}(?:er|or|st|nt|an|ve|te|rk|ct|se|ic) (i|[1-4])(?:$| ?[(,|]| - )"
_GRADES = {"i": "junior", "1": "junior", "2": "mid", "3": "senior", "4": "senior"}
# "Staff" is a high level in technical work, and the first level elsewhere.
_STAFF = (
    (r"(entry.level.*)\bstaff\b", "$1"),
    (
        r"\bstaff ((?:[a-z/&-]+ ){1,3}(?:engineer|scientist|researcher|designer|developer|architect))",
        "staff engineer $1",
    ),
)
_AFTER_THE_NAME = r"(?:,| [-–—|] |\(|:).*"


def _own_words(title: pl.Expr) -> pl.Expr:
    """A title in lower case, less what it says of others."""
    return rewritten(lowered(title), (_ABOUT_OTHERS, " x "), *_STAFF)


def _words(text: pl.Expr) -> pl.Expr:
    """Lower case without accents, and a space on both sides of each word so that neighbouring phrases both match."""
    plain = unaccented(text.str.to_lowercase())
    return " " + plain.str.replace_all("[^a-z0-9\u00df-\u1fff\u3040-\ud7a3]+", "  ").str.strip_chars() + " "


@cache
def _phrases(vocabularies: Vocabularies, attribute: str, read_in: str) -> dict[str, str]:
    """Each phrase's value, longest phrase first. A leading `*` lets it end a compound word."""
    rows = vocabularies.rows("role_words").filter(
        pl.col("attribute") == attribute, pl.col("read_in").fill_null("both").is_in([read_in, "both"])
    )
    allowed = (*PRECEDENCE[attribute], NO_VALUE)
    if unknown := set(rows["value"]) - set(allowed):
        raise ValueError(f"role_words: {unknown.pop()!r} is no {attribute}. Use one of {', '.join(allowed)}.")
    phrase = pl.col("phrases")
    spelt = pl.when(phrase.str.starts_with("*")).then(_words(phrase).str.slice(1)).otherwise(_words(phrase))
    pairs = rows.with_columns(phrase.str.split("|")).explode("phrases").select(spelt, "value").drop_nulls()
    return dict(sorted(dict(pairs.rows()).items(), key=lambda pair: -len(pair[0])))


def _read(words: pl.Expr, phrases: dict[str, str], attribute: str) -> pl.Expr:
    values = PRECEDENCE[attribute]
    ranks = {phrase: values.index(value) for phrase, value in phrases.items() if value != NO_VALUE}
    found = words.str.extract_many(list(phrases), leftmost=True)
    rank = found.list.eval(pl.element().replace_strict(ranks, default=None, return_dtype=pl.UInt8)).list.min()
    return rank.replace_strict(dict(enumerate(values)), default=None, return_dtype=pl.String)


def role_columns(frame: pl.DataFrame, vocabularies: Vocabularies = BUILT_IN) -> pl.DataFrame:
    """`seniority` and `employment_type` for each row of `title`, `seniority` and `employment_type`."""
    given = frame.select(pl.col("title", *PRECEDENCE).cast(pl.String))

    def read(text: pl.Expr, attribute: str, read_in: str) -> pl.Expr:
        return _read(_words(text), _phrases(vocabularies, attribute, read_in), attribute)

    def from_field(name: str) -> pl.Series:
        distinct = given.select(pl.col(name).unique()).with_columns(value=read(pl.col(name), name, "field"))
        return given.select(name).join(distinct, on=name, how="left", maintain_order="left")["value"]

    own, whole = pl.col("own"), pl.col("whole")
    grade = own.str.extract(ascii_boundaries(_GRADE)).replace_strict(_GRADES, default=None, return_dtype=pl.String)
    # The job's name comes first, and its team or programme after: "Senior Analyst, Manager Research".
    in_the_name = read(own.str.replace(_AFTER_THE_NAME, ""), "seniority", "title")
    titles = (
        given.select(pl.col("title").unique())
        .with_columns(own=_own_words(pl.col("title")))
        .with_columns(whole=read(own, "seniority", "title"))
        .select(
            "title",
            seniority=pl.coalesce(pl.when(whole != "intern").then(in_the_name), whole, grade),
            employment_type=read(own, "employment_type", "title"),
        )
    )
    from_title = given.select("title").join(titles, on="title", how="left", maintain_order="left")
    return from_title.select(
        pl.col("seniority").fill_null(from_field("seniority")),
        employment_type=pl.lit(from_field("employment_type")).fill_null(pl.col("employment_type")),
    )


def explain(line: str, vocabularies: Vocabularies = BUILT_IN) -> dict[str, Any]:
    """What a title says about seniority and employment type."""
    posting = pl.DataFrame([dict.fromkeys(PRECEDENCE) | {"title": line}])
    return role_columns(posting, vocabularies).row(0, named=True)
