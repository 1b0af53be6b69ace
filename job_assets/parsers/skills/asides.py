"""Drops the names that a posting mentions for another reason: in an address, in another sense, or as its own."""

import polars as pl

from job_assets.parsers.skills.context import ASKED_FOR, earlier, has
from job_assets.parsers.skills.meaning import CUE_AFTER, CUE_BEFORE
from job_assets.parsers.skills.terms import Lexicon, term_key
from job_assets.parsers.text.passages import ascii_boundaries

_IN_ADDRESS_BEFORE = r"(?:://|www\.|[a-z0-9]@|\.(?:com|org)/)[^\s,;()]*$"
_IN_ADDRESS_AFTER = r"^(?:[a-z0-9._-]*@[a-z]|\.(?:com|org|co|se|de)/)"
_PLACE_AFTER = (
    r"^ (?:Street|St\b|Avenue|Ave\b|Road|Rd\b|Boulevard|Blvd|Lane|Square|Plaza|Park|Hotel|Tower|County|Valley|Island"
    r"|River|Lake|Beach|Springs|Hills?|Heights|City|University|College|Hospital|Bank|Ventures|Capital|Award)\b"
)
_KNOWING = "(?:experience|knowledge|skills|background)"
_OTHERS = "(?:(?:,| or| and) [a-z+#.]+(?: [a-z]+){0,2})*"
_NO_BEFORE = rf"\b(?:no|without) (?:prior |previous )?(?:{_KNOWING} (?:in|with|of) )?(?:[a-z+#.]+(?:,| or) )*$"
_NEEDED_AFTER = rf"^{_OTHERS}(?: [a-z]+)? (?:is |are )?(?:needed|required|necessary)"
# With "but" after it, the skill is still welcome: "Java is not required but helps".
_NOT_NEEDED_AFTER = rf"^(?: {_KNOWING})?(?: is| are)? not (?:needed|required|necessary) ?(?:\n|\.|--| [-–])"
_WAIVED_BEFORE = (
    rf"\n[ -]*(?:no|not) $|you (?:do not|don['’]t) (?:need|have to have) (?:[a-z]+ ){{0,2}}{_KNOWING} (?:in|with|of) $"
)
_SENSE_CHARS = 40
_LISTED_BEFORE, _LISTED_AFTER = r"[A-Za-z+#](?:, |/)$", r"^(?:, (?:and |or )?|/| or )[A-Z]"


def without_asides(found: pl.DataFrame, lexicon: Lexicon) -> pl.DataFrame:
    found = found.filter(
        ~has("before", _IN_ADDRESS_BEFORE),
        ~has("after", _IN_ADDRESS_AFTER),
        ~(pl.col("after").str.contains(ascii_boundaries(_PLACE_AFTER)) & (pl.col("text") < "a")),
        ~has("before", _NO_BEFORE, has("after", _NEEDED_AFTER)),
        ~has("after", _NOT_NEEDED_AFTER),
        ~has("before", _WAIVED_BEFORE),
    )
    # Each word is looked for in turn, since compiling a pattern for each term would take longer.
    near = pl.concat_str(
        pl.col("lower_before").str.tail(_SENSE_CHARS), pl.col("lower_after").str.head(_SENSE_CHARS), separator=" "
    )
    other_senses = (
        found.select("key", "lower_before", "lower_after")
        .with_row_index()
        .join(lexicon.senses, on="key")
        .select("index", "signs", near=" " + near.str.replace_all("[^a-zà-ÿ0-9]+", " ") + " ")
        .explode("signs")
        .filter(pl.col("near").str.contains(pl.col("signs"), literal=True))
    )
    return _without(found, other_senses["index"])


def without_own_names(found: pl.DataFrame, employers: pl.Series) -> pl.DataFrame:
    """`employers` has the name of each term's employer, in lower case. A firm may still ask for its own product."""
    employer, key, before, after = (pl.col(name) for name in ("employer", "key", "before", "after"))
    joined = employers.str.replace_all(" ", "", literal=True)
    is_whole_name = (employer == key) | (pl.col("joined") == key)
    is_within = employer.str.contains(key, literal=True) | is_whole_name
    named = found.with_columns(employer=employers, joined=joined).with_row_index().filter(is_within)
    if named.is_empty():
        return found
    name = " " + employer.str.replace_all(r"[^a-zà-ÿ0-9+#&]+", " ") + " "

    def is_in_name(*words: pl.Expr) -> pl.Expr:
        return name.str.contains(term_key(pl.concat_str(pl.lit(" "), *words, pl.lit(" "))), literal=True)

    word_before, word_after = before.str.extract("([A-Za-z]+ )$"), after.str.extract("^( [A-Za-z]+)")
    is_in_full_name = (is_in_name(word_before, key) | is_in_name(key, word_after)).fill_null(False)
    is_short_name = is_whole_name | (~pl.col("is_topic") & is_in_name(key))
    own = named.filter(
        (is_in_full_name & (pl.col("text") < "a") & ~has("before", CUE_BEFORE)) | (is_short_name & ~_is_asked())
    )
    return _without(found, own["index"])


def _is_asked() -> pl.Expr:
    place = pl.col("place")
    is_listed = pl.col("before").str.contains(_LISTED_BEFORE) & pl.col("after").str.contains(_LISTED_AFTER)
    is_demanded = earlier(ASKED_FOR) & ~has("before", r"\b(?:at|for|join|of|to) $")
    is_cued = (
        has("before", CUE_BEFORE)
        | ((place != "duty") & has("after", CUE_AFTER))
        | ((place == "qualification") & is_demanded)
        | is_listed
    )
    is_the_firm = has("after", "^(?:['’]| team| has | mission)")
    return is_cued & ~is_the_firm & ~place.is_in(["narration", "elsewhere"])


def _without(found: pl.DataFrame, places: pl.Series) -> pl.DataFrame:
    return found.filter(pl.repeat(True, len(found), eager=True).scatter(places, False))
