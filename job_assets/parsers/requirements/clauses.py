"""The clauses in which a posting demands something of the applicant, without those that only wish for it."""

from dataclasses import replace

import polars as pl

from job_assets.parsers.distinct import once_each
from job_assets.parsers.parts.parts import NARROWING, OPTIONAL
from job_assets.parsers.parts.statements import Statements
from job_assets.parsers.text.passages import scanned
from job_assets.parsers.text.plain import IN_CLAUSE, has, plain, rewritten

_WISH = (
    OPTIONAL.translate(str.maketrans("öäüé", "oaue"))
    + r"|\b(?:prefer(?:ed)?\b|a plus|bonus:|valued|welcomed?\b|appreciated|not needed"
    r"|no\b[a-z ]{0,25} (?:required|needed)|pre\b[^-]|pluspunt|inget krav|plus\)|plus[.!]?$)"
)
_DEMAND = r"\b(?:required|must|minimum|at least|krav|kravs|erforderlich|voraussetzung|mandatory)\b"
_NEXT_LEVEL = r"(?:an? )?(?:master|m\.?s\b|m\.?sc|mba|ph\.?d|advanced|graduate|bachelor|b\.?[sa]\b|college|[0-9])"
_ASKED = "years?|jahre|ars|degree|diploma|ged|english|deutsch[a-z]*|svenska|engelska"
_INSISTED = r"\((?:required|minimum)\)|\bis required|must have|ett krav"
# In a list that lost its line breaks.
_NEXT_ITEM = (
    r"([a-z)]) ?(Experience (?:with|in)|Strong|Excellent|Ability|Knowledge|Must|Proficien|Familiar|Bachelor|Minimum"
    r"|Fluent|Ideally|[*-] [A-Z]|[0-9]+\+ [Yy])",
    "$1; $2",
)
# Each confines a wish to its own clause.
_SCOPES = (
    (r" ?\((?:[a-z]+ly )?(preferred|desired|a plus|optional|not required|nice to have)\)", " $1;"),
    (rf"\([ -'*-~]*(?:{_WISH})[ -'*-~]*\)", ""),
    (
        rf"([a-z)]{{2}}[ ,(-]+)(?:{NARROWING}|garna|idealement|preferiblemente|with (?:a )?preference)\b[ -+\--:<-~]*",
        "$1",
    ),
    (
        rf"\b(required|must|krav|erforderlich|essential)(?:,| and| but| with| och| \|)|,? (?:but|although|though|men) "
        rf"|(?:,| with| -| and| \|) ({_NEXT_LEVEL})|\. | - ",
        "$1; $2",
    ),
    (
        r"\b(det ar (?:aven |ocksa )?meriterande|meriterande (?:ar|om|for)|(?:preferred|desired) (?:qualif|skills|exp)"
        r"|nice.to.haves?:|bonus points|preference (?:will|is)|meriterande[ .:]*$)",
        "; $1",
    ),
    (r"(\b(?:must|minimum|at least)\b[^,;]*),|((?:preferred|desired|plus) )\|", "$1$2;"),
    # A wish after a comma is a clause of its own, unless it ends a list: "Physics, Math or similar preferred". The
    # doubled space marks such a list.
    (r" (or|and|oder|und|eller|och) |(,) (is|are) ", " $1$2  $3 "),
    (rf"(\b(?:{_ASKED})\b{IN_CLAUSE}*)(?:,| with) ((?:[a-z0-9/'+.-]+ ){{1,8}}(?:{_WISH}))", "$1; $2"),
    ("  +", " "),
)


def demanded(statements: Statements) -> Statements:
    """The passages about requirements, each with the plain `words` of its clauses that are not optional."""
    part = pl.col("part")
    passages = statements.about("experience", "degree", "languages", "clearance").with_row_index("place")
    passages = passages.hstack(once_each(passages["sentence"], words=plain(pl.col("sentence"))))
    passages = passages.hstack(once_each(passages["words"], has_wish=has(scanned(_WISH))))
    is_under_wishes = (part == "preferred") & (~pl.col("has_wish") | pl.col("previous_part").eq_missing("preferred"))
    passages = passages.filter(~is_under_wishes | (pl.col("has_wish") & has(_DEMAND)) | has(_INSISTED))
    mixed = passages.filter("has_wish")
    if mixed.height:
        clauses = rewritten(plain(rewritten(pl.col("sentence"), _NEXT_ITEM)), *_SCOPES, (rf"[^;]*(?:{_WISH})[^;]*", ""))
        mixed = mixed.with_columns(
            *once_each(mixed["sentence"], words=clauses), part=pl.lit("required", passages["part"].dtype)
        )
    return replace(statements, passages=pl.concat([passages.filter(~pl.col("has_wish")), mixed]).sort("place"))
