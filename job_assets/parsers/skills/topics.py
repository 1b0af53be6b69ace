"""Whether a job asks for a topic (logistics, German). Postings also use these to describe employers and colleagues."""

import polars as pl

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
# Colleagues and units: "Head of Logistics", "partner with Sales, Legal and Data Science".
_UNITS = r"(?:(?:our |the )?[a-zà-ÿ/&-]+(?: [a-zà-ÿ/&-]+){0,2}(?:[,:]|,? (?:and|or|&|und|och)) )*(?:our |the )?"
_UNIT_BEFORE = (
    r"\b(?:(?:director|head|vp|president|department|school|faculty|institute|office)(?: of|,)(?: [a-z]+ (?:and|&))? "
    r"|(?:(?:(?:partner|collaborat|liais|coordinat|interfac|interact|communicat|consult|negotiat)[a-z]*(?: [a-z]+ly)?"
    r"|closely|directly|cross-functionally|hand.in.hand|relationships|zusammenarbeit|abstimmung|samarbet[ae]r?)"
    r" (?:with|across|between|mit|med)|alongside|report(?:s|ing)? to|(?:liaison|bridge) (?:between|to|with)"
    r"|members? of (?:the|our)|team of|(?:teams|departments|stakeholders|partners|colleagues|peers|leaders|groups)"
    rf"(?:,? (?:such as|including|like|from|across|in|within)|:| \()) ?{_UNITS})$"
)
# A capitalised field in a list with one of these is a department too.
_DEPARTMENT = "(?:Sales|Marketing|Legal|Finance|Engineering|Product|Operations|HR|IT|Regulatory|Manufacturing)"
_DEPARTMENT_BEFORE = rf"{_DEPARTMENT}(?:,|,? and| ?[/&]) ?(?:[A-Z][A-Za-z& ]{{1,24}}(?:, |,? and ))*$"
_DEPARTMENT_AFTER = rf"^(?:(?:, |,? and )[A-Z][A-Za-z& ]{{1,24}})*(?:, |,? and ){_DEPARTMENT}(?:[,.)]| and )"
_UNIT_AFTER = r"^(?:(?:,|,? (?:and|or|&)|/) ?[a-z/&-]+(?: [a-z/&-]+){0,2})+ (?:teams|departments|colleagues|staff)\b"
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
_PEOPLE_AFTER = (
    r"^[ -](?:(?:and|or|/|&) (?:[a-z]+ )?)?(?:[a-z]+ )?(?:engineer|developer|architect|administrator|analyst"
    r"|scientist|designer|manager|specialist|consultant|master|lead|director|representative|professional|expert"
    r"|team|group|department|division|company|companie|firm|startup|start-up|provider|staff|stakeholder|partner"
    r"|collaborator|agencie|vendor|leadership|colleague|consultanc[yi]e?|communitie)s?\b"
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
_LEADING_BYTES = 40


def asked_topics(found: pl.DataFrame) -> pl.DataFrame:
    """Drops the topics and languages that a description names only in passing."""
    place = pl.col("place")
    found = passing(found, (pl.col("category") == "spoken language") & (place != "title"), (_is_spoken(), True))
    # Prose names an industry or a broad topic in passing, so being part of a duty is not enough for those.
    is_specific = (pl.col("category") != "industry") & (~pl.col("is_broad") | is_near("to_sure"))
    # In a duty, a licence or a field that is no topic may also name the colleagues: "assist the RN", "work with FP&A".
    is_profession = ~pl.col("is_topic") & ~pl.col("is_technical") & (place == "duty")
    leads_duty = (pl.col("start") <= _LEADING_BYTES) & pl.col("is_technical") & (pl.col("category") != "method")
    is_stated = (is_specific | leads_duty | (place == "qualification")) & (place != "narration")
    found = passing(
        found,
        place.is_in(["narration", "elsewhere"]) & ~pl.col("is_topic"),
        (
            earlier(f"(?:{_USED}|{_ABOUT_JOB}|{ASKED_FOR})")
            | later(f"(?:{_USED}|{ASKED_FOR})")
            | has("after", CUE_AFTER),
            True,
        ),
        (pl.col("to_previous").is_not_null() | pl.col("to_next").is_not_null(), True),
    )
    return passing(
        found,
        (pl.col("is_topic") & (place != "title")) | is_profession,
        (_names_people(), False),
        (is_profession, True),
        ((place == "elsewhere") & ~has("before", _OPENS_WITH_DEMAND, place == "elsewhere") & ~_is_beside_tool(), False),
        (is_stated & ~earlier(_NOT_ABOUT_JOB, is_stated), True),
        (earlier(_ABOUT_JOB, is_specific), True),
        (earlier(_BOAST), False),
        (earlier(ASKED_FOR), True),
        (place == "narration", False),
        (later(ASKED_FOR), True),
        (_is_in_a_list(), True),
    )


def without_passing_topics(found: pl.DataFrame, parts: pl.DataFrame) -> pl.DataFrame:
    """Drops a topic that `is_incidental`, if its `posting` lists qualifications and names nothing else in the field."""
    lists_qualifications = pl.col("posting").is_in(parts.filter(part="required")["row"].unique().implode())
    return found.filter(~(pl.col("is_incidental") & lists_qualifications & (pl.len().over("posting", "category") == 1)))


def is_incidental() -> pl.Expr:
    """Whether a topic stands far into a sentence that asks for nothing, where a duty names what it touches on."""
    is_far = pl.col("is_topic") & pl.col("place").is_in(["duty", "narration"]) & (pl.col("start") > _LEADING_BYTES)
    return is_far & ~earlier(ASKED_FOR, is_far)


def _names_people() -> pl.Expr:
    is_role = has("after", _PEOPLE_AFTER)
    is_own_role = has("before", r"\b(?:experience|years|worked) as an? $", is_role)
    is_department = (
        (pl.col("place") != "qualification")
        & (pl.col("text") < "a")
        & (pl.col("before").str.contains(_DEPARTMENT_BEFORE) | pl.col("after").str.contains(_DEPARTMENT_AFTER))
        & ~earlier(ASKED_FOR)
    )
    return (is_role & ~is_own_role) | is_department | has("before", _UNIT_BEFORE) | has("after", _UNIT_AFTER)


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
