"""Cuts texts into passages: lines, sentences, and the list items and headings of a text that lost its line breaks."""

import polars as pl

from job_assets.parsers.text.cleaning import changed_where
from job_assets.parsers.text.passages import ascii_boundaries

_CUT = "\x1e"
_CAPITAL = "[A-ZÅÄÖÜÉÈÁ¿¡]"
# A dot after a single letter, or after one of these, shortens a word: "U.S. Army", "e.g. Java", "Sr. Engineer".
_SHORTENED = r"\b(?:[A-Za-z]\.[A-Za-z]|Ph\.D|[BM]\.Sc|[SJDM]r|Mrs|St|vs|[Ii]n[ck]l|approx|ca|bzw|ex|eg|ie|bl\.a|z\. B)"
# Words that open an item or a heading, and end no product's name.
_OPENER = (
    r"(?:Experience|Ability|Able|Strong|Excellent|Knowledge|Must|Proficien|Familiar|Understanding|Demonstrated|Proven"
    r"|Bachelor|Minimum|Prefer|Require|Qualifications|Responsibilities|Benefits|About |What |Who |Why |The |This |We "
    r"|You|Our |Good |Solid |Hands|Nice |Working |At least|Job |Develop |Maintain|Ensure|Provide |Perform |Collaborate)"
)
_HEADING = (
    r"(?:(?:Key|Job|Basic|Minimum|Required|Preferred|Desired|Essential|Additional|Your|Our|Dina|Deine|Ihre|Vos|Tus) )?"
    r"(?:Responsibilities|Qualifications|Requirements|Duties|Benefits|Skills|Arbetsuppgifter|arbetsuppgifter"
    r"|Kvalifikationer|Meriterande|Ansökan|Aufgaben|Anforderungen|Missions|Requisitos|Funciones|Beneficios)"
    r"|RESPONSIBILITIES|QUALIFICATIONS|REQUIREMENTS|BENEFITS|ARBETSUPPGIFTER|KVALIFIKATIONER|ÖVRIGT|ANSÖKAN"
    r"|About [Uu]s|ABOUT US|Om oss|Om tjänsten|Om företaget|Din profil|Dein Profil|Ihr Profil|Über uns|Votre profil"
    r"|Nice to [Hh]ave|What [Ww]e [Oo]ffer|We offer|Wir bieten|Vi erbjuder|Nous offrons|Ofrecemos|Wij bieden"
)
_RUN_TOGETHER = (
    rf"(?<a>[a-zåäöü)]{{2}}[.:!?]| [a-zåäöü]{{4,}}\)?)(?<b>{_CAPITAL}[a-zåäöü ]|[0-9]{{1,2}}\+ [Yy]ears)",
    rf"(?<a>[A-Za-z0-9)+#%.:])(?<b>{_OPENER})",
    rf"(?<a>[a-zåäö)]{{2}} +)(?<b>(?:{_HEADING}) ?:|[•·▪●◦*] )",
)
_AFTER_HEADING = rf"(?<a>(?:^|{_CUT})(?:{_HEADING}) *)(?<b>{_CAPITAL}[a-zåäöü ])"
# Few lines of a text that kept its breaks are longer.
_RUN_ON_BYTES = 300
_GLUED = r"[a-z]{3}[.:]?(?:Experience|Ability|Strong|Excellent|Knowledge|Must|Bachelor)|:[A-Z][a-z]"


def passages_of(texts: pl.Series) -> pl.DataFrame:
    """`row` and `passage`, in order. A passage keeps the space after it, so a row's passages add up to its text."""
    passage = pl.col("passage")
    lines = (
        texts.cast(pl.String)
        .str.replace_all(_CUT, " ", literal=True)
        .str.split("\n", inclusive=True)
        .to_frame("passage")
        .with_row_index("row")
        .explode("passage")
        .filter(passage != "")
    )
    cut = _with_cuts(lines["passage"])
    return lines.with_columns(cut.str.split(_CUT)).explode("passage").filter(passage != "")


def _with_cuts(lines: pl.Series) -> pl.Series:
    lines = lines.str.replace_all(rf"(?<a>[.!?] +)(?<b>{_CAPITAL}|[•·*-] )", f"${{a}}{_CUT}${{b}}")
    shortened = ascii_boundaries(rf"({_SHORTENED}\. +){_CUT}")
    lines = changed_where(lines, lines.str.contains(shortened), lambda some: some.str.replace_all(shortened, "$1"))
    is_run_on = lines.str.len_bytes() > _RUN_ON_BYTES
    return changed_where(lines, is_run_on | lines.str.contains(_GLUED), _with_lost_breaks)


def _with_lost_breaks(lines: pl.Series) -> pl.Series:
    for pattern in (*_RUN_TOGETHER, _AFTER_HEADING):
        lines = lines.str.replace_all(pattern, f"${{a}}{_CUT}${{b}}")
    return lines.str.replace_all("。", f"。{_CUT}", literal=True)
