"""Whether a job asks for what it names. Postings also use topics (logistics, German) to describe the employer."""

import polars as pl

from job_assets.parsers.skills.colleagues import names_colleagues
from job_assets.parsers.skills.context import (
    ASKED_FOR,
    LIST_GAP_BYTES,
    earlier,
    has,
    is_among_labels,
    is_near,
    later,
    passing,
    stands_alone,
)
from job_assets.parsers.skills.meaning import CUE_AFTER

_ABOUT_EMPLOYER = (
    r"\b(?:we|our|us|company|is|has|was|leader in|provider of|provides|specializ(?:es|ing)|vi är|är ett"
    r"|wir sind|ist ein|unser(?:e[mnrs]?)?|founded|headquartered|its|world['’]s|offers|empowers|powers"
    r"|perks|discounts?|allowance|equal opportunity)\b"
)
_ABOUT_JOB = (
    r"\b(?:you|your|du|dig|dich|dein[a-z]*|candidates?|role|position|responsib[a-z]+|duties|incumbent|ability|able"
    r"|(?:engineer|developer|scientist|analyst|manager|specialist|associate|person|individual|someone)s?"
    r" (?:will|to|who|with)|looking for|searching for|seeking)\b"
)
_USED = (
    r"\b(?:us(?:e[sd]?|ing)\b|built|build (?:with|in)|written|run(?:s|ning)? on|work(?:ing|ed)? with|leverag|deploy"
    r"|implement|jobbar|arbetar|använd|nutzen|utilis)"
)
_OPENS_WITH_DEMAND = r"\n[^a-z]*(?:if )?(?:[a-z]+ )?(?:experience|knowledge|must|you|proficien)"
# Duties are written as commands or to the reader. A sentence that opens so tells of something else.
_NARRATION = r"\n(?:the|this|these|they|their|it|at|an?|since|today|from|by|with) "
_NOT_ABOUT_JOB = f"(?:{_ABOUT_EMPLOYER}|{_NARRATION})"
# The employer's own experience, and the kinds that are a product: "our expertise in", "the customer experience".
_BOAST = (
    r"\b(?:(?:our|its|we have) (?:over )?(?:[a-z0-9+]+ )?(?:experience|expertise|passion|years|knowledge)"
    r"|we(?: are|['’]re) passionate|(?:customer|patient|shopping) experience)"
)
# "German" is a language only where the sentence is about speaking it.
_ABOUT_LANGUAGE = (
    r"(?:speak|spoken|fluen|language|lingual|writ|verbal|oral|native|command|level|communicat|[abc][12]\b|plus|must"
    r"|\btal|skrift|språk|flytande|behärsk|förstå|sprach|sprich|fließend|wort|verhandlungs)"
)
_NOUN_AFTER = "^ (?:[b-np-z]|a[^n]|o[^rcd])"  # Any word but "and", "or", "och" and "oder".
_LESSONS_AFTER = r"^(?: language)?[ -]?(?:class|lesson|course|kurs)"
# A short line without a full stop is an item in a list of duties or requirements.
_SHORT_LINE_CHARS = 31


def asked_for(found: pl.DataFrame) -> pl.DataFrame:
    """Drops what a description names only in passing."""
    place = pl.col("place")
    found = passing(found, (pl.col("category") == "spoken language") & (place != "title"), (_is_spoken(), True))
    is_used = earlier(f"(?:{_USED}|{_ABOUT_JOB}|{ASKED_FOR})") | later(f"(?:{_USED}|{ASKED_FOR})")
    is_listed = pl.col("to_previous").is_not_null() | pl.col("to_next").is_not_null()
    is_employers_tool = place.is_in(["narration", "elsewhere"]) & ~pl.col("is_topic")
    return _asked_topics(passing(found, is_employers_tool, (is_listed | is_used | has("after", CUE_AFTER), True)))


def _asked_topics(found: pl.DataFrame) -> pl.DataFrame:
    """What a duty names is left to `relevance`, unless it is people."""
    place = pl.col("place")
    is_specific = (pl.col("category") != "industry") & (~pl.col("is_broad") | is_near("to_sure"))
    # In a duty, a licence or a field that is no topic may also name the colleagues: "assist the RN", "work with FP&A".
    is_profession = ~pl.col("is_technical") & (place == "duty")
    is_stated = (is_specific | (place == "qualification")) & (place != "narration")
    return passing(
        found,
        (pl.col("is_topic") & (place != "title")) | is_profession,
        (names_colleagues(), False),
        (place == "duty", True),
        ((place == "elsewhere") & ~has("before", _OPENS_WITH_DEMAND, place == "elsewhere") & ~_is_beside_tool(), False),
        (is_stated & ~earlier(_NOT_ABOUT_JOB, is_stated), True),
        (earlier(_ABOUT_JOB, is_specific), True),
        (earlier(_BOAST), False),
        (earlier(ASKED_FOR), True),
        (place == "narration", False),
        (later(ASKED_FOR), True),
        (_is_in_a_list(), True),
    )


def _is_in_a_list() -> pl.Expr:
    before, after = pl.col("before").str.tail(_SHORT_LINE_CHARS), pl.col("after").str.head(_SHORT_LINE_CHARS)
    is_short_line = before.str.contains("\n", literal=True) & after.str.contains(r"^[^\n.!?]*\n")
    is_list_item = pl.col("is_broad") & is_short_line & ~earlier(_ABOUT_EMPLOYER, is_short_line)
    return is_list_item | _is_beside_tool() | stands_alone() | is_among_labels()


def _is_beside_tool() -> pl.Expr:
    return (pl.col("to_sure") <= LIST_GAP_BYTES).fill_null(False)


def _is_spoken() -> pl.Expr:
    """For a language: whether it is one to speak, and no nationality or perk."""
    is_compound = has("after", "^[a-zà-ÿ]")
    cues = f"(?:{_ABOUT_LANGUAGE}|{ASKED_FOR})"
    is_wanted = earlier(cues) | later(cues) | is_compound | ~has("after", _NOUN_AFTER)
    return is_wanted & ~has("after", _LESSONS_AFTER)
