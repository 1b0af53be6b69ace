"""Remote, hybrid or on site: from a source's own field, the location, the title or the description."""

import re

import polars as pl

from job_assets.normalize.distinct import map_distinct

_REMOTE = (
    r"remote(?:ly)?|remot[oa]|telecommut\w*|telework\w*|wfh|work(?:ing)? from (?:home|anywhere)|work at home"
    r"|home[ -]?(?:office|based|working)|(?:à|a) distance|télétravail|teletrabajo|teletrabalho|(?:på )?distans(?:arbete)?"
    r"|thuiswerk\w*|zdaln\w+|fernarbeit|ortsunabhängig|удал[её]нно"
)
_EVERYWHERE = r"any ?where|everywhere|world ?wide|weltweit|distributed|virtual|^global(?:ly)?$"
_HYBRID = (
    r"hybrid[e]?|h[ií]brid[oa]|ibrid[oa]|hybrydow\w+"
    rf"|(?:part(?:ial)?(?:ly)?|semi|some|occasional(?:ly)?|teilweise|delvis|(?:[1-9]|[1-8]\d) ?%)[ -]?(?:{_REMOTE})"
    r"|télétravail partiel|[1-4] days? (?:(?:a|per) week )?(?:in(?: the)?[ -]office|on[ -]?site|remote|wfh)"
)
_ONSITE = r"on[ -]?site|in[ -](?:office|person)|office[ -]based|on[ -]premises?|vor ort|pr[eé]sen[ct]i[ae]l|på plats|stacjonarn\w+"
_NOT_REMOTE = (
    rf"(?:no|not|non|kein|keine|nicht|ej|pas de|sin)[ -](?:an? |fully |open to |eligible for )?(?:{_REMOTE})"
    rf"|(?:{_REMOTE})(?: work)?(?: is)?[ :]+(?:not (?:available|possible|offered|allowed|an option)|unavailable|no$|false)"
)
_MENTION = re.compile(
    rf"\b(?:(?P<denied>{_NOT_REMOTE})|(?P<hybrid>{_HYBRID})|(?P<remote>{_REMOTE}|{_EVERYWHERE})|(?P<onsite>{_ONSITE}))\b",
    re.IGNORECASE,
)


def split_workplace(text: str) -> tuple[str | None, str]:
    """What a short text such as a location says of the workplace, and the text without those words."""
    said = {mention.lastgroup for mention in _MENTION.finditer(text)}
    if not said:
        return None, text
    workplace = "hybrid" if "hybrid" in said else "remote" if "remote" in said and "denied" not in said else "onsite"
    return workplace, _MENTION.sub(",", text)


def _from_field(value: str | None) -> tuple[str | None]:
    text = (value or "").replace("_", " ").strip().lower()[:200]
    if text in ("true", "yes", "1", "1.0"):
        return ("remote",)
    return ("onsite" if text in ("office", "inoffice") else split_workplace(text)[0],)


def workplace_column(frame: pl.DataFrame) -> pl.Series:
    stated = map_distinct(frame.select(pl.col("workplace").cast(pl.String)), _from_field, {"workplace": pl.String})
    return stated.to_series().fill_null(frame["location_workplace"].cast(pl.String))
