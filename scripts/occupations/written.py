"""The model-written examples, which cover what O*NET lacks or lists under several occupations, and their variations."""

from pathlib import Path

import polars as pl

from scripts.occupations.reference import keyed, onet

_EXAMPLES = Path(__file__).with_name("examples.csv")
_WEIGHT, _VARIATION = 3.0, 0.6
_LISTS = {
    "@manager": "manager|director|head|vp",
    "@specialist": "analyst|specialist|coordinator|associate|consultant|advisor|intern",
    "@technician": "technician|tech|technologist|mechanic",
    "@worker": "worker|assistant|team member|aide",
    "@professor": "professor|lecturer|instructor|faculty",
    "@agent": "agent|representative",
    "@technology": "java|python|dotnet|csharp|cpp|php|ruby|scala|golang|javascript|react|node js|android|ios|sharepoint"
    "|salesforce|servicenow|workday|sap|oracle|peoplesoft|hadoop|spark|kafka|splunk|mainframe|websphere|aem|sitecore",
}
# These say little without a field, so a stray word beside one is no noise.
_VAGUE_ROLES = [
    "manager",
    "director",
    "vp",
    "engineer",
    "technician",
    "specialist",
    "coordinator",
    "associate",
    "clerk",
]
_VAGUE_ROLES += [
    "consultant",
    "administrator",
    "designer",
    "architect",
    "inspector",
    "teacher",
    "scientist",
    "therapist",
]
_VAGUE_ROLES += [
    "researcher",
    "professor",
    "lecturer",
    "instructor",
    "mechanic",
    "processor",
    "owner",
    "partner",
    "coach",
]
# Words that postings put in titles of every kind.
_FILLERS = "associate staff principal lead global regional corporate enterprise travel summer new grad contract shift"
_FILLERS += " day night weekend evening bonus bilingual certified licensed north west east america emea team online"
_ROLE, _FIELD = pl.col("role"), pl.col("field")


def written_examples() -> pl.DataFrame:
    """`key, code, role, field, weight`. A row with many titles gives each less weight."""
    rows = pl.read_csv(_EXAMPLES, comment_prefix="#").with_columns(
        pl.col("role", "field").str.replace_many(_LISTS, leftmost=True).str.split("|")
    )
    rows = rows.with_columns(
        weight=pl.when(_FIELD.is_null()).then(_WEIGHT).otherwise(_WEIGHT / _ROLE.list.len().sqrt())
    )
    titles = rows.explode("role").explode("field").with_columns(_FIELD.fill_null(""))
    titles = keyed(titles.with_columns(title=_FIELD + " " + _ROLE), "code", "role", "field", "weight")
    return titles.unique("key", keep="last", maintain_order=True)


def variations(written: pl.DataFrame) -> pl.DataFrame:
    """The examples with stray words, as postings have them. These teach which words decide."""
    titles = onet("Sample of Reported Titles.txt").filter(pl.col("code") < "44")["Reported Job Title"]
    words = pl.concat([titles.str.extract(r"^(\w{3,}) ").drop_nulls(), written["field"].unique().sort()])
    words = pl.concat([words, pl.Series(_FILLERS.split() * 100)])
    specific = written.filter((_FIELD != "") | ~_ROLE.is_in(_VAGUE_ROLES))
    bare, with_field = specific.filter(_FIELD == ""), specific.filter(_FIELD != "")
    forms = [
        (with_field, pl.format("{} {} {}", "stray", _FIELD, _ROLE)),
        (with_field, pl.format("{} {} {}, {}", _FIELD, _ROLE, "stray", "other")),
        (
            with_field.filter(_FIELD.str.contains(" ")),
            pl.format("{} {}, {}", _FIELD.str.extract(r"(\S+)$"), _ROLE, _FIELD.str.replace(r" \S+$", "")),
        ),
        *[(bare, pl.format("{} {}, {}", "stray", _ROLE, "other"))] * 4,
        (bare, pl.format("{} {} {}", _ROLE, "stray", "other")),
    ]
    varied = []
    for number, (examples, title) in enumerate(forms):
        strays = {
            name: words.sample(examples.height, with_replacement=True, seed=2 * number + offset)
            for offset, name in enumerate(("stray", "other"))
        }
        varied.append(examples.with_columns(**strays).select("code", pl.col("weight") * _VARIATION, title=title))
    return keyed(pl.concat(varied), "code", "weight")
