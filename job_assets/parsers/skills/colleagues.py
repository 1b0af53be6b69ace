"""Whether a field names the people or the unit that a job works with: "Head of Logistics", "our DevOps team"."""

import polars as pl

from job_assets.parsers.skills.context import ASKED_FOR, earlier, has

_UNITS = r"(?:(?:our |the )?[a-zà-ÿ/&-]+(?: [a-zà-ÿ/&-]+){0,2}(?:[,:]|,? (?:and|or|&|und|och)) )*(?:our |the )?"
_UNIT_BEFORE = (
    r"\b(?:(?:director|head|vp|president|department|school|faculty|institute|office)(?: of|,)(?: [a-z]+ (?:and|&))? "
    r"|(?:(?:(?:partner|collaborat|liais|coordinat|interfac|interact|communicat|consult|negotiat)[a-z]*(?: [a-z]+ly)?"
    r"|closely|directly|cross-functionally|hand.in.hand|relationships|zusammenarbeit|abstimmung|samarbet[ae]r?)"
    r" (?:with|across|between|mit|med)|alongside|report(?:s|ing)? to|(?:liaison|bridge) (?:between|to|with)"
    r"|members? of (?:the|our)|team of|kolleg[eo]r inom"
    r"|(?:teams|departments|stakeholders|partners|colleagues|peers|leaders|groups)"
    rf"(?:,? (?:such as|including|like|from|across|in|within)|:| \((?:e\.g\.,?)?)"
    rf"|(?:directed|supervised) by) ?{_UNITS})$"
)
# A capitalised field in a list with one of these is a department too.
_DEPARTMENT = (
    "(?:Sales|Marketing|Legal|Finance|Engineering|Product|Operations|HR|IT|Regulatory|Manufacturing|Purchasing)"
)
_DEPARTMENT_BEFORE = rf"{_DEPARTMENT}(?:,|,? and| ?[/&]) ?(?:[A-Z][A-Za-z& ]{{1,24}}(?:, |,? and ))*$"
_DEPARTMENT_AFTER = rf"^(?:(?:, |,? and )[A-Z][A-Za-z& ]{{1,24}})*(?:, |,? and ){_DEPARTMENT}(?:[,.)]| and )"
_UNIT_AFTER = r"^(?:(?:,|,? (?:and|or|&)|/) ?[a-z/&-]+(?: [a-z/&-]+){0,2})+ (?:teams|departments|colleagues|staff)\b"
_PEOPLE_AFTER = (
    r"^[ -](?:(?:and|or|/|&) (?:[a-z]+ )?)?(?:[a-z]+ )?(?:engineer|developer|architect|administrator|analyst"
    r"|scientist|designer|manager|specialist|consultant|master|lead|director|representative|professional|expert"
    r"|team|group|department|division|company|companie|firm|startup|start-up|provider|staff|stakeholder|partner"
    r"|collaborator|agencie|vendor|leadership|colleague|consultanc[yi]e?|communitie|supervisor)s?\b"
)


def names_colleagues() -> pl.Expr:
    is_role = has("after", _PEOPLE_AFTER)
    is_own_role = has("before", r"\b(?:experience|years|worked) as an? $", is_role)
    may_be_unit = (pl.col("place") != "qualification") & (pl.col("text") < "a")
    before, after = (pl.when(may_be_unit).then(side) for side in ("before", "after"))
    is_listed = (before.str.contains(_DEPARTMENT_BEFORE) | after.str.contains(_DEPARTMENT_AFTER)).fill_null(False)
    is_department = is_listed & ~earlier(ASKED_FOR, is_listed)
    return (is_role & ~is_own_role) | is_department | has("before", _UNIT_BEFORE) | has("after", _UNIT_AFTER)
