"""The words for remote, hybrid and on site in a short text, such as a location."""

import re

REMOTE = (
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
HYBRID = (
    r"hybrid(?:e|i|ní|arbete)?|h[ií]brid[oa]|ibrid[oa]|hybrydow\w+|hibri[dt]|г[иі]брид\w*|היברידי|ハイブリッド"
    rf"|(?:part(?:ial)?(?:ly)?|semi|some|occasional(?:ly)?|teilweise|delvis|(?:[1-9]|[1-8]\d) ?%)[ -]?(?:{REMOTE})"
    r"|télétravail partiel|[1-4] days? (?:(?:a|per) week )?(?:in(?: the)?[ -]office|on[ -]?site|remote|wfh)"
)
ONSITE = r"on[ -]?site|in[ -](?:office|person)|office[ -]based|on[ -]premises?|vor ort|pr[eé]sen[ct]i[ae]l"
ONSITE += r"|på plats|stacjonarn\w+|sur (?:site|place)|in sede|in presenza|op locatie"
NOT_REMOTE = (
    rf"(?:no|not|non|kein|keine|nicht|ej|pas de|sin)[ -](?:an? |fully |open to |eligible for )?(?:{REMOTE})"
    rf"|(?:{REMOTE})(?: work)?(?: is)?[ :]+"
    r"(?:not (?:available|possible|offered|allowed|an option)|unavailable|no$|false)"
)
# Matched so that its words are used up, and then thrown away: it leaves both other kinds open.
_NOT_HYBRID = r"(?:not|no|non)[ -](?:an? )?hybrid"
_KINDS = {
    "denied": NOT_REMOTE,
    "open": _NOT_HYBRID,
    "hybrid": HYBRID,
    "remote": f"{REMOTE}|{_EVERYWHERE}",
    "onsite": ONSITE,
}
_MENTION = re.compile("(?i)" + r"\b(?:" + "|".join(f"(?P<{kind}>{words})" for kind, words in _KINDS.items()) + r")\b")
# Most locations hold none of these, and so are spared the pattern above.
MENTION_STEMS = re.compile(
    "remot|telec|telew|telet|télé|wfh|home|where|dista|thuis|zdaln|ferna|ortsun|удал|wide|weltw|distributed|virtu"
    "|global|brid|bryd|site|office|in.person|premis|vor ort|sen[ctz]|på plats|stacj|casa|etät|hjemme|uzak|domov|távm"
    "|từ xa|mobiles|hibrit|sur place|sede|locatie|відд|дист|брид|リモ|在宅|远程|遠端|재택|원격|بعد|היבר|ハイブ"
)


def split_workplace(text: str) -> tuple[str | None, str]:
    """What a short text such as a location says of the workplace, and the text without those words."""
    if not MENTION_STEMS.search(text.lower()):
        return None, text
    said = {mention.lastgroup for mention in _MENTION.finditer(text)} - {"open"}
    if not said:
        return None, _MENTION.sub(";", text)
    workplace = "hybrid" if "hybrid" in said else "remote" if "remote" in said and "denied" not in said else "onsite"
    return workplace, _MENTION.sub(";", text)
