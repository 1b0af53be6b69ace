"""Remote, hybrid or on site: from a source's own field, the location, the title or the description."""

import re

import polars as pl

from job_assets.normalize.distinct import map_distinct

_REMOTE = (
    r"remote(?:ly)?|remot[oa]|telecommut\w*|telework\w*|wfh"
    r"|work(?:ing)? (?:from|at) (?:home|anywhere)"
    r"|home[ -]?(?:office|based|working)|(?:à|a) distance|télétravail"
    r"|teletrabajo|teletrabalho|(?:på )?distans(?:arbete)?"
    r"|thuiswerk\w*|zdaln\w+|fernarbeit|ortsunabhängig|удал[её]нно"
)
_EVERYWHERE = r"any ?where|everywhere|world ?wide|weltweit|distributed|virtual|^global(?:ly)?$"
_HYBRID = (
    r"hybrid[e]?|h[ií]brid[oa]|ibrid[oa]|hybrydow\w+"
    rf"|(?:part(?:ial)?(?:ly)?|semi|some|occasional(?:ly)?|teilweise|delvis|(?:[1-9]|[1-8]\d) ?%)[ -]?(?:{_REMOTE})"
    r"|télétravail partiel|[1-4] days? (?:(?:a|per) week )?(?:in(?: the)?[ -]office|on[ -]?site|remote|wfh)"
)
_ONSITE = r"on[ -]?site|in[ -](?:office|person)|office[ -]based|on[ -]premises?|vor ort|pr[eé]sen[ct]i[ae]l"
_ONSITE += r"|på plats|stacjonarn\w+"
_NOT_REMOTE = (
    rf"(?:no|not|non|kein|keine|nicht|ej|pas de|sin)[ -](?:an? |fully |open to |eligible for )?(?:{_REMOTE})"
    rf"|(?:{_REMOTE})(?: work)?(?: is)?[ :]+"
    r"(?:not (?:available|possible|offered|allowed|an option)|unavailable|no$|false)"
)
_KINDS = {"denied": _NOT_REMOTE, "hybrid": _HYBRID, "remote": f"{_REMOTE}|{_EVERYWHERE}", "onsite": _ONSITE}
_MENTION = re.compile("(?i)" + r"\b(?:" + "|".join(f"(?P<{kind}>{words})" for kind, words in _KINDS.items()) + r")\b")
# Most locations hold none of these, and so are spared the pattern above.
_MENTION_STEMS = re.compile(
    "remot|tele|télé|wfh|home|where|dista|thuis|zdaln|ferna|ortsun|удал|wide|weltw|distrib|virtu|global|brid|bryd"
    "|site|office|person|premis|vor ort|sen[ct]i|plats|stacj"
)

# In a title the word must stand apart, as in "Engineer (Remote)": "Hybrid Cloud Engineer" says nothing.
_TITLE_START = r"(?:^|[(\[,/|:*–—-]|\b(?:100 ?%|fully|full|or|us|usa|uk|eu))\s*"
_TITLE_END = r"\s*(?:$|[)\](,/|:*!–—]|-\s"
_TITLE_END += r"|\b(?:in|or|from|within|only|first|role|position|job|work|us|usa|uk|eu)\b)"
_REMOTE_AS_SUBJECT = r"remote[ -](?:sens|control|access|desktop|monitor|site|operat|pilot|patient|hands|area|camp)"
_TITLE_PATTERNS = {
    "onsite": rf"\b(?:{_NOT_REMOTE})\b",
    "hybrid": rf"{_TITLE_START}(?:{_HYBRID}){_TITLE_END}|\shybrid$|\(hybrid \d",
    "remote": rf"\b(?:{_REMOTE})\b",
}

_JOB = r"(?:role|position|job|opportunity|contract|internship|vacancy)"
_THIS_IS = (
    rf"(?:this|the {_JOB}|this {_JOB}) (?:is|will be) (?:an? )?"
    r"(?:(?:full|part)[ -]time(?:,| and)? |fully |100% |completely )*"
)
_FIELD = (
    r"(?:location|workplace|work(?:ing)? (?:type|model|mode|arrangement|setting|environment|conditions)"
    r"|arbeitsort|standort|lieu|ubicación|modalidad)\W{0,3}:\W{0,6}"
)
# Exports often lose their line breaks: "Location: RemoteSalary: …".
_END = r"(?:[.,;!()]| [(/|–-]|\s*\n|$|(?-i:[A-Z][a-z]))"
_IN_OFFICE = r"(?:on-?site|on site|in[ -]office|in[ -]person|office-based)"
_FEW_DAYS = r"(?:[1-4]|one|two|three|four)\+? days?(?: (?:a|per|each) week|/week)?"
# The first kind that matches wins, so a denial outranks the words that it denies.
_STATEMENTS = {
    "hybrid": (
        rf"hybrid (?:{_JOB}|work(?:ing|place)?\b|schedule|remote|office|arbeit)"
        r"|hybrides arbeiten|hybridarbete|#li-hybrid"
        r"|travail hybride|télétravail partiel|[1-4] jours? de télétravail|(?:trabajo|modelo|trabalho) híbrido"
        rf"|(?:{_THIS_IS}|{_FIELD})hybrid(?:{_END}| in )|(?:{_THIS_IS}|{_FIELD})hybrid ?/"
        rf"|\b{_FEW_DAYS} (?:in (?:the|our) office|{_IN_OFFICE}|remote|from home)"
        rf"|(?:in (?:the|our) office|{_IN_OFFICE}) (?:at least )?{_FEW_DAYS}"
    ),
    "onsite": (
        rf"(?:not|isn.t) (?:an? |eligible for |open to )?(?:fully |100% )?remote(?: {_JOB}| work|{_END})"
        r"|(?:unavailable|ineligible) for remote"
        r"|not (?:offer|allow|support|consider)(?:ing)? (?:fully )?remote"
        rf"|\bno remote(?: work| option| candidates|{_END})"
        rf"|remote (?:work(?:ing)? )?(?:is )?not (?:available|possible|offered|an option|permitted)"
        rf"|(?:{_THIS_IS}|{_FIELD}|100% |fully ){_IN_OFFICE}|{_IN_OFFICE} {_JOB}\b|#li-onsite"
    ),
    "remote": (
        rf"(?:{_THIS_IS}|{_FIELD})(?:remote(?:{_END}| (?:in|within|and|but|only|us|usa)\b)|work[ -]from[ -]home)"
        rf"|(?:fully|100 ?%|completely|entirely|vollständig)[ -]remote(?:ly)?"
        rf"(?:[^ \w]|{_END}| (?:{_JOB}|work|in|within|from|and|company|arbeiten)\b)"
        rf"|(?:remote|remote-first|work[ -]from[ -]home|home-based) (?:(?:full|part)[ -]time )?{_JOB}(?:\b|{_END})"
        rf"|#li-remote|(?:{_JOB}|you will|you.ll) (?:works?|be working) (?:fully )?remotely"
        r"|join our (?:fully )?remote team|we are an? (?:fully )?remote(?:-first)? (?:company|team)"
        r"|work (?:remotely )?from anywhere in|100 ?% (?:remoto|(?:en |de )?télétravail|home ?office)"
        rf"|{_JOB} (?:can|may) be (?:done |performed |based )?(?:fully )?remote|helt på distans"
    ),
}
# Matched so that its words are used up, and then thrown away: it leaves both other kinds open.
_NOT_HYBRID = r"\b(?:not|no) (?:an? )?hybrid"
# Few and plain, so that the search stays a vectorised scan for literals.
_STATEMENT_WORD = "emote|EMOTE|emoto|ybrid|YBRID|íbrid|-site|nsite|n site|-Site|SITE|-person| in person|In person"
_STATEMENT_WORD += (
    "|n office|-office|-Office|e office|r office|ffice-based|m home|-home|m Home|me-based|å distans|létra"
)


def split_workplace(text: str) -> tuple[str | None, str]:
    """What a short text such as a location says of the workplace, and the text without those words."""
    if not _MENTION_STEMS.search(text.lower()):
        return None, text
    said = {mention.lastgroup for mention in _MENTION.finditer(text)}
    if not said:
        return None, text
    workplace = "hybrid" if "hybrid" in said else "remote" if "remote" in said and "denied" not in said else "onsite"
    return workplace, _MENTION.sub(";", text)


def _from_field(value: str | None) -> tuple[str | None]:
    text = (value or "").replace("_", " ").strip().lower()[:200]
    if text in ("true", "yes", "1", "1.0"):
        return ("remote",)
    # A bare "false" is left open: a job that is not remote may be hybrid or on site.
    return ("onsite" if text in ("office", "inoffice") else split_workplace(text)[0],)


def stated_workplace(values: pl.Series) -> pl.Series:
    """What a source's own field says, in any spelling."""
    return map_distinct(values.cast(pl.String).to_frame(), _from_field, {"workplace": pl.String}).to_series()


def _fast(pattern: str) -> str:
    # ASCII word boundaries keep the search on the regex engine's fast path in texts with accents.
    return pattern.replace(r"\b", r"(?-u:\b)")


def _first_match(text: pl.Expr, patterns: dict[str, str]) -> pl.Expr:
    return pl.coalesce(
        pl.when(text.str.contains(_fast(f"(?i){words}"))).then(pl.lit(kind)) for kind, words in patterns.items()
    )


def _from_titles(titles: pl.Series) -> pl.Series:
    title = pl.first().str.replace_all(_REMOTE_AS_SUBJECT, "")
    onsite = _first_match(title, {"onsite": rf"{_TITLE_START}(?:{_ONSITE}){_TITLE_END}|\son-?site$"})
    return titles.to_frame().select(_first_match(title, _TITLE_PATTERNS).fill_null(onsite)).to_series()


def _from_descriptions(descriptions: pl.Series) -> pl.Series:
    # One pass over the long texts finds the statements; only those few words are then told apart.
    statements = descriptions.str.extract_all(_fast("(?i)" + "|".join([_NOT_HYBRID, *_STATEMENTS.values()])))
    words = statements.list.join("\n")
    return words.to_frame().select(_first_match(pl.first(), _STATEMENTS)).to_series()


def workplace_column(frame: pl.DataFrame) -> pl.Series:
    """The first of `workplace`, `location_workplace`, `title` and `description` that says where the work is done."""
    texts = frame.select(pl.col("workplace", "location_workplace", "title", "description").cast(pl.String))
    workplace = stated_workplace(texts["workplace"]).fill_null(texts["location_workplace"])
    for text, clue, read in (
        (texts["title"].str.to_lowercase(), _MENTION_STEMS.pattern, _from_titles),
        (texts["description"], _STATEMENT_WORD, _from_descriptions),
    ):
        rows = (workplace.is_null() & text.str.contains(clue)).arg_true()
        workplace = workplace.scatter(rows, read(text.gather(rows)))
    return workplace
