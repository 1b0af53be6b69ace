"""Remote, hybrid or on site: from a source's own field, the location, the title or the description."""

import re
from collections.abc import Iterable
from functools import lru_cache

import polars as pl

from job_assets.parsers.distinct import map_distinct

_REMOTE = (
    r"remote(?:ly)?|remot[oa]|telecommut\w*|telework\w*|wfh"
    r"|work(?:ing)? (?:from|at) (?:home|anywhere)"
    r"|home[ -]?(?:office|based|working)|(?:à|a) distance|télétravail"
    r"|teletrabajo|teletrabalho|(?:på )?distans(?:arbete)?"
    r"|thuiswerk\w*|zdaln\w+|fernarbeit|ortsunabhängig"
    r"|удал[её]нн\w+(?: работа)?|віддален\w+|дистанц\w+"
    r"|a distancia|desde casa|etätyö\w*|hjemmekontor|hjemmearbejde"
    r"|uzaktan|(?:práce )?z domova|távmunka|từ xa|mobiles arbeiten"
    r"|(?:フル)?リモート\w*|在宅\w*|远程\w*|遠端\w*|재택\w*|원격\w*|عن بعد"
)
_EVERYWHERE = r"any ?where|everywhere|world ?wide|weltweit|distributed|virtual|^global(?:ly)?$"
_HYBRID = (
    r"hybrid(?:e|i|ní|arbete)?|h[ií]brid[oa]|ibrid[oa]|hybrydow\w+|hibri[dt]|г[иі]брид\w*|היברידי|ハイブリッド"
    rf"|(?:part(?:ial)?(?:ly)?|semi|some|occasional(?:ly)?|teilweise|delvis|(?:[1-9]|[1-8]\d) ?%)[ -]?(?:{_REMOTE})"
    r"|télétravail partiel|[1-4] days? (?:(?:a|per) week )?(?:in(?: the)?[ -]office|on[ -]?site|remote|wfh)"
)
_ONSITE = r"on[ -]?site|in[ -](?:office|person)|office[ -]based|on[ -]premises?|vor ort|pr[eé]sen[ct]i[ae]l"
_ONSITE += r"|på plats|stacjonarn\w+|sur (?:site|place)|in sede|in presenza|op locatie"
_NOT_REMOTE = (
    rf"(?:no|not|non|kein|keine|nicht|ej|pas de|sin)[ -](?:an? |fully |open to |eligible for )?(?:{_REMOTE})"
    rf"|(?:{_REMOTE})(?: work)?(?: is)?[ :]+"
    r"(?:not (?:available|possible|offered|allowed|an option)|unavailable|no$|false)"
)
# Matched so that its words are used up, and then thrown away: it leaves both other kinds open.
_NOT_HYBRID = r"(?:not|no|non)[ -](?:an? )?hybrid"
_KINDS = {
    "denied": _NOT_REMOTE,
    "open": _NOT_HYBRID,
    "hybrid": _HYBRID,
    "remote": f"{_REMOTE}|{_EVERYWHERE}",
    "onsite": _ONSITE,
}
_MENTION = re.compile("(?i)" + r"\b(?:" + "|".join(f"(?P<{kind}>{words})" for kind, words in _KINDS.items()) + r")\b")
# Most locations hold none of these, and so are spared the pattern above.
_MENTION_STEMS = re.compile(
    "remot|telec|telew|telet|télé|wfh|home|where|dista|thuis|zdaln|ferna|ortsun|удал|wide|weltw|distributed|virtu"
    "|global|brid|bryd|site|office|in.person|premis|vor ort|sen[ctz]|på plats|stacj|casa|etät|hjemme|uzak|domov|távm"
    "|từ xa|mobiles|hibrit|sur place|sede|locatie|відд|дист|брид|リモ|在宅|远程|遠端|재택|원격|بعد|היבר|ハイブ"
)

# In a title the word must stand apart, as in "Engineer (Remote)": "Hybrid Cloud Engineer" says nothing.
_LONGEST_TITLE = 300
_TITLE_START = r"(?:^|[(\[,/|:*–—-]|\b(?:100 ?%|fully|full|or|us|usa|uk|eu))\s*"
_TITLE_END = r"\s*(?:$|[)\](,/|:*!–—]|-\s"
_TITLE_END += r"|\b(?:in|or|from|within|only|first|role|position|job|work|us|usa|uk|eu)\b)"
_REMOTE_AS_SUBJECT = r"remote[ -](?:sens|control|access|desktop|monitor|site|operat|pilot|patient|hands|area|camp)"
_TITLE_PATTERNS = (
    ("onsite", rf"\b(?:{_NOT_REMOTE})\b"),
    ("hybrid", rf"{_TITLE_START}(?:{_HYBRID}){_TITLE_END}|\shybrid$|\(hybrid \d"),
    ("remote", rf"\b(?:{_REMOTE})\b"),
    ("onsite", rf"{_TITLE_START}(?:{_ONSITE}){_TITLE_END}|\son-?site$"),
)

_JOB = r"(?:role|position|job|opportunity|contract|internship|vacancy)"
_THIS_IS = (
    rf"(?:this|the {_JOB}|this {_JOB}) (?:is|will be) (?:an? )?"
    r"(?:(?:full|part)[ -]time(?:,| and)? |fully |100% |completely )*"
)
_FIELD = (
    r"(?:location|workplace|work(?:ing)? (?:type|model|mode|arrangement|setting|environment|conditions)"
    r"|arbeitsort|standort|lieu|ubicación|modalidad)[ *]{0,3}:[ *\n(-]{0,6}"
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
        rf"(?:[:*/-]|{_END}| (?:{_JOB}|work|in|within|from|and|company|arbeiten)\b)"
        rf"|(?:remote|remote-first|work[ -]from[ -]home|home-based) (?:(?:full|part)[ -]time )?{_JOB}(?:\b|{_END})"
        rf"|#li-remote|(?:{_JOB}|you will|you.ll) (?:works?|be working) (?:fully )?remotely"
        r"|join our (?:fully )?remote team|we are an? (?:fully )?remote(?:-first)? (?:company|team)"
        r"|work (?:remotely )?from anywhere in|100 ?% (?:remoto|(?:en |de )?télétravail|home ?office)"
        rf"|{_JOB} (?:can|may) be (?:done |performed |based )?(?:fully )?remote|helt på distans"
    ),
}
# Few and plain, so that the search stays a vectorised scan for literals.
_STATEMENT_WORD = "emote|EMOTE|emoto|ybrid|YBRID|íbrid|-site|nsite|n site|-Site|SITE|-person| in person|In person"
_STATEMENT_WORD += (
    "|n office|-office|-Office|e office|r office|ffice-based|m home|-home|m Home|me-based|å distans|létra"
)


def split_workplace(text: str) -> tuple[str | None, str]:
    """What a short text such as a location says of the workplace, and the text without those words."""
    if not _MENTION_STEMS.search(text.lower()):
        return None, text
    said = {mention.lastgroup for mention in _MENTION.finditer(text)} - {"open"}
    if not said:
        return None, _MENTION.sub(";", text)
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


def _first_kind(text: str, patterns: Iterable[tuple[str, str]]) -> str | None:
    return next((kind for kind, words in patterns if re.search(words, text, re.IGNORECASE)), None)


# Polars compiles a pattern anew for each batch, which takes longer than Python does over the few texts with a clue.
@lru_cache(maxsize=20_000)
def _from_title(title: str) -> str | None:
    return _first_kind(re.sub(_REMOTE_AS_SUBJECT, "", title[:_LONGEST_TITLE]), _TITLE_PATTERNS)


@lru_cache(maxsize=20_000)
def _from_statements(statements: str) -> str | None:
    return _first_kind(statements, _STATEMENTS.items()) if statements else None


def _from_titles(titles: pl.Series) -> pl.Series:
    return pl.Series(map(_from_title, titles), dtype=pl.String)


def _from_descriptions(descriptions: pl.Series) -> pl.Series:
    # One pass over the long texts finds the statements; only those few words are then told apart.
    pattern = "(?i)" + "|".join([rf"\b{_NOT_HYBRID}", *_STATEMENTS.values()])
    # ASCII word boundaries keep the search on the regex engine's fast path in texts with accents.
    statements = descriptions.str.extract_all(pattern.replace(r"\b", r"(?-u:\b)")).list.join("\n")
    return pl.Series(map(_from_statements, statements), dtype=pl.String)


def workplace_column(frame: pl.DataFrame) -> pl.Series:
    """The first of `workplace`, `location_workplace`, `title` and `description` that says where the work is done."""
    texts = frame.select(pl.col("workplace", "location_workplace", "title", "description").cast(pl.String))
    workplace = stated_workplace(texts["workplace"]).fill_null(texts["location_workplace"])
    for text, clue, read in (
        (texts["title"].str.to_lowercase(), _MENTION_STEMS.pattern, _from_titles),
        (texts["description"], _STATEMENT_WORD, _from_descriptions),
    ):
        rows = (workplace.is_null() & text.str.contains(clue)).arg_true()
        if not rows.is_empty():
            workplace = workplace.scatter(rows, read(text.gather(rows)))
    return workplace
