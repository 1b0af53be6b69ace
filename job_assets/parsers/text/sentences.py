"""Cuts texts into passages: lines, sentences, and the list items and headings of a text that lost its line breaks."""

import numpy as np
import polars as pl

from job_assets.parsers.text.cleaning import changed_where, replaced
from job_assets.parsers.text.passages import ascii_boundaries, numbered

_CUT = "\x1e"
_CUT_BETWEEN = f"${{a}}{_CUT}${{b}}"
_CAPITAL = "[A-ZÅÄÖÜÉÈÁ¿¡]"
# A dot after a single letter, or after one of these, shortens a word: "U.S. Army", "e.g. Java", "Sr. Engineer".
_SHORTENED = (
    r"\b(?:[A-Za-z]\.[A-Za-z]|Ph\.D|[BM]\.Sc|[SJDM]r|Mrs|St|vs|[Ii]n[ck]l|[Aa]pprox|[Cc]a|bzw|ex|eg|ie|bl\.a|[zB]|esp"
    r"|evtl|ggf|mind|[Mm]in|[Mm]ax|Nr)"
)
# Words that open an item or a heading, and end no product's name.
_OPENER = (
    r"(?:Experience|Ability|Able|Strong|Excellent|Knowledge|Must|Proficien|Familiar|Understanding|Demonstrated|Proven"
    r"|Expert|Bachelor|Minimum|Prefer|Require|Qualifications|Responsibilities|Benefits|About |What |Who |Why |The "
    r"|This |We |You|Our |Good |Solid |Hands|Nice |Working |At least|Job |Develop |Maintain|Ensure|Provide |Perform "
    r"|Collaborate)"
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
    rf"(?<a>[a-zåäöü)]{{2}}[.:!?]| [a-zåäöü]{{4,}}\)?)"
    rf"(?<b>{_CAPITAL}[a-zåäöü ]|[A-Z]{{2,}}[ /,]|[0-9]{{1,2}}\+ [Yy]ears)",
    rf"(?<a>[A-Za-z0-9)+#%.:])(?<b>{_OPENER})",
    rf"(?<a>[a-zåäö)]{{2}} +)(?<b>(?:{_HEADING}) ?:|[•·▪●◦*] )",
)
_AFTER_HEADING = rf"(?<a>(?:^|{_CUT})(?:{_HEADING}) *)(?<b>{_CAPITAL}[a-zåäöü ])"
_NAME_WITH_DOT = rf"\.{_CUT}(J[Ss]\b|N[Ee][Tt]\b|IO\b)"
# One quick search spares most sentences the four above.
_MAY_RUN_ON = rf"[^ A-Z(/\"-]{_CAPITAL}|[A-Z]{{2}}[a-z]{{2}}|[a-z.][0-9]+\+|[•·▪●◦*] |{_HEADING}"
# A shorter line was seldom several.
_RUN_ON_BYTES = 120
_GLUED = r"[A-Za-z]{3}[.:]?(?:Experience|Ability|Strong|Excellent|Knowledge|Must|Bachelor)|:[A-Z][a-z]"


def passages_of(texts: pl.Series) -> tuple[pl.DataFrame, pl.Series]:
    """The `row` and `number` of each passage, in order, and the passages by number.

    Employers repeat their wording, so passages that are alike mostly share a number, and are read once. A passage keeps
    the space after it, so a row's passages add up to its text.
    """
    pieces, distinct = _with_shortened_joined(*_pieces(texts))
    cut = _with_cuts(distinct).str.split(_CUT).list.filter(pl.element() != "")
    counts = cut.list.len().to_numpy().astype(np.int64)
    numbers = pieces["number"].to_numpy()
    repeats = counts[numbers]
    shifts = np.cumsum(counts)[numbers] - np.cumsum(repeats)
    rows = pl.Series("row", np.repeat(pieces["row"].to_numpy(), repeats))
    passages = pl.DataFrame([rows, pl.Series("number", np.repeat(shifts, repeats) + np.arange(len(rows)), pl.UInt32)])
    return passages, cut.explode().drop_nulls()


def _pieces(texts: pl.Series) -> tuple[pl.DataFrame, pl.Series]:
    piece = pl.col("piece")
    split = piece.cast(pl.String).str.split(r"\. +\n*|\n+", literal=False, inclusive=True)
    pieces = texts.to_frame("piece").select(split).with_row_index("row").explode("piece").filter(piece != "")
    distinct, numbers = numbered(pieces.select("piece"))
    return pieces.select("row", number=numbers), distinct["piece"]


def _with_shortened_joined(pieces: pl.DataFrame, distinct: pl.Series) -> tuple[pl.DataFrame, pl.Series]:
    is_shortened = distinct.str.contains(ascii_boundaries(rf"{_SHORTENED}\. +$")).gather(pieces["number"])
    continues = (pl.lit(is_shortened).shift() & (pl.col("row") == pl.col("row").shift())).fill_null(False)
    pieces = pieces.with_columns(continues=continues).with_columns(place=(~pl.col("continues")).cum_sum() - 1)
    broken = pieces.filter(pl.col("continues") | pl.col("continues").shift(-1))
    joined = (
        broken.select("place", piece=distinct.gather(broken["number"]))
        .group_by("place")
        .agg(pl.col("piece").str.join())
    )
    added, numbers = numbered(joined.select("piece"))
    whole = pieces.filter(~pl.col("continues"))
    number = whole["number"].scatter(joined["place"], numbers + len(distinct))
    return whole.select("row", number), pl.concat([distinct, added["piece"]])


def _with_cuts(pieces: pl.Series) -> pl.Series:
    pieces = replaced(
        replaced(pieces, _CUT, " "), rf"(?<a>[!?] +|。)(?<b>{_CAPITAL}|[•·*-] |[^\x00-\u2fff])", _CUT_BETWEEN
    )
    may_run_on = pieces.str.contains(_MAY_RUN_ON)
    return changed_where(pieces, may_run_on, lambda some: changed_where(some, ~_is_one_line(some), _with_lost_breaks))


def _is_one_line(pieces: pl.Series) -> pl.Series:
    piece = pl.first()
    short = pl.when(piece.str.ends_with("\n"), piece.str.len_bytes() < _RUN_ON_BYTES).then(piece)
    return pieces.to_frame().select(short.str.contains(_GLUED).eq_missing(False)).to_series()


def _with_lost_breaks(pieces: pl.Series) -> pl.Series:
    for pattern in (*_RUN_TOGETHER, _AFTER_HEADING):
        pieces = replaced(pieces, pattern, _CUT_BETWEEN)
    return replaced(pieces, ascii_boundaries(_NAME_WITH_DOT), ".$1")
