"""What a column's values say: the share of them that look like links, dates, amounts, places and so on."""

import re
from collections.abc import Callable

import polars as pl

from job_assets.core import clock
from job_assets.ingest.filings.values import STATUSES, status_of
from job_assets.ingest.mapping.cells import (
    AMOUNT,
    BARE_RATING,
    ENCLOSED_LINK,
    PARTLY,
    WHOLLY,
    bare_link,
    date_in,
    link_in,
)
from job_assets.ingest.reading.dates import readings
from job_assets.ingest.reading.values import boolean
from job_assets.parsers.pay.money import frequency_of
from job_assets.parsers.place.countries import country_code
from job_assets.parsers.place.location import place_columns
from job_assets.parsers.role.role import role_columns
from job_assets.parsers.workplace.workplace import stated_workplace

_LINK = r"(?i)^https?://\S+"
_FIGURES_ONLY = r"^[\d\s.,:/+-]*$"
_EMAIL = r"^[^\s@]+@[^\s@]+\.\w+$"
_COMPACT_DAY = re.compile(r"20\d{6}")
_REMOTENESS = rf"^(0|50|100)([.,]0+)?%?$|({WHOLLY}|{PARTLY})\pL*$"
_WORD = r"^(\D{4,40}|[FP]/?T)$"
_MOST_CHOICES = 20
_PICTURE = r"(?i)\.(png|jpe?g|gif|svg|webp)\b"
# The stems of common occupations, in the languages of `column_words.csv`.
_JOB_WORD = (
    r"(?i)engineer|develop|manag|analy[sz]t|scientist|speciali|assist|consult|direct[oe]|nurse|technici|design|officer"
    r"|admin|account|architect|coordinat|execut|operat|supervis|teacher|driver|clerk|associate|intern\b|sales|\blead"
    r"|senior|junior|represent|worker|cook|chef|baker|mechani|therap|program|recruit|advis|cashier|writer|tester"
    r"|[mwfh]/[mwfh]\b|entwickl|ingeni|ingéni|leiter|berater|arbeiter|kraft\b|kauf(mann|frau)|techniker|développ"
    r"|responsable|charg[ée]|commercial|desarroll|analist|t[ée]cnic|auxiliar|gerente|vende[du]|desenvolv|engenh"
    r"|medewerk|ontwikkel|monteur|utvecklare|ingenjör|sköterska|lärare|säljare|specjalist|inżynier|kierow|księgow"
    r"|менеджер|разработ|инженер|специалист|аналитик|программист|водитель|продавец|бухгалтер|руководит"
    r"|工程师|经理|专员|分析|开发|助理|主管|总监|设计|销售|会计|司机|客服|护士|文员|[厨教医]师|[电普焊]工|实习|运营|顾问"
    r"|barista|barten|waiter|waitress|legal\b|lawyer|attorney|counsel|electri[cs]i|plumber|carpenter|welder|reception"
    r"|secr[eé]ta|professor|lecturer|tutor|instructor|physician|pharmacist|hygienist|cleaner|janitor|labou?rer|guard\b"
    r"|agent\b|auditor|buyer|planner|controller|trainee|apprenti|editor|researcher|president|head of|inspector"
    r"|helfer|erzieher|verkäufer|fahrer|referent|werkstudent|praktik|ausbildung|comptable|infirmi|serveu|chauff|juriste"
    r"|conseill|stagiaire|alternan|camarer|contab|enferme|cocin|cozinh|dependient|a[bd]v?ogad|conductor|motorista"
    r"|recepcion|operad|verpleeg|adviseur|docent|verkoper|leider|handläggare|läkare|ekonom|ledare|magazynier|sprzedaw"
    r"|pracownik|analityk|nauczyciel|повар|курьер|юрист|врач|учитель|оператор|кладовщик|администратор"
    r"|консультант|кассир|installer|estagi"
    r"|uzman|mühendis|müdür|eleman|temsilci|sorumlu|impiegat|addett|operai|sviluppat|ingegner|\bstaf\b|pracovník"
    r"|vývojář|řidič|інженер|розробник|водій|фахівець|エンジニア|スタッフ|営業|事務|工程師|專員|經理|개발자|담당|엔지니어"
    r"|nhân viên|kỹ sư|kế toán|مهندس|محاسب|مدير|أخصائي|asiantuntija|kehittäjä|rådgiver|udvikler|utvikler|mérnök"
)
_ORGANISATION = (
    r"(?i)\b(inc|llc|ltda?|limited|corp|corporation|gmbh|ag|plc|group|pvt|b\.?v|s\.?[al]|ab|ооо|llp|sarl|z o\.? ?o"
    r"|university|hospital|labs|partners|holdings|technologies|associates|council|bank)\b|& co\b|公司"
    r"|\b((department|dept|ministry|bureau|office) (of|for)|agency|authority|aps|(?-i:AS$))\b"
    r"|\b(minist[eèé]r|universi[dt]|[ck]ommune?\b|gemeente|ayuntamiento|prefeitura)"
    r"|\b(pty|pte|bhd|s\.?r\.?[lo]|s\.?p\.?a|sas|oy|a/s|kft|a\.ş|tnhh|тов|[зпо]?ао|solutions|systems)\b|会社|\(주\)|شركة"
)
_MONEY = (
    r"(?i)(\p{Sc}|\b(usd|eur|gbp|chf|inr|aed|rm|rp\.?|rs\.?))\s?\d"
    r"|\d\s?([\p{Sc}万千元円원]|만원|(usd|eur|euros?|gbp|chf|pln|zł|kč|грн|kr|sek|руб|lpa|lacs|lakhs?|[kl])\b)"
)
_LONGEST_LINE, _SHORTEST_PASSAGE, _SHORTEST_ESSAY = 250, 25, 300
_MOST_ROWS_PER_FIGURE = 10
_LONGEST_PERIOD, _MOST_WORDS_OF_TITLE = 20, 12
# Parsers are slow beside patterns, and a few values tell as much as many.
_PARSED_VALUES = 200

Test = Callable[[pl.Series], pl.Series]


def _matches(pattern: str) -> Test:
    return lambda values: values.str.contains(pattern)


def _each(test: Callable[[str], object]) -> Test:
    return lambda values: pl.Series([bool(test(value)) for value in values.head(_PARSED_VALUES)])


def _read(value_in: Callable[[pl.Expr], pl.Expr], values: pl.Series) -> pl.Series:
    return pl.select(value_in(pl.lit(values))).to_series()


def _is_link(values: pl.Series) -> pl.Series:
    """Without a scheme it takes a path, since `indeed.com` only names a board."""
    links = _read(link_in, _read(bare_link, values))
    return links.str.contains(_LINK) & values.str.contains(r"\.\pL{2,}(:\d+)?/|://") & ~links.str.contains(_PICTURE)


def _is_prose(values: pl.Series) -> pl.Series:
    return ~values.str.contains(_FIGURES_ONLY) & ~values.str.contains(_LINK + "$") & ~values.str.contains(_EMAIL)


def _is_line(values: pl.Series) -> pl.Series:
    is_short = values.str.len_chars() <= _LONGEST_LINE
    return _is_prose(values) & is_short & ~values.str.contains("(?i)^(true|false)$")


def _is_amount(values: pl.Series) -> pl.Series:
    """Of those with a figure, since many a pay column says "Negotiable" more often than not."""
    figures = values.filter(values.str.contains(r"\d")).str.normalize("NFKC")
    return figures.str.contains(r"(?i)^\D{0,4}[\d\s.,'’]*\d\s?([kl千万]|lakhs?|lacs|e[-+]?\d+|\p{Sc}|[a-z]{3})?$")


def _is_sentence(values: pl.Series) -> pl.Series:
    return values.str.count_matches(r"\S+") > _MOST_WORDS_OF_TITLE


def _is_employer(values: pl.Series) -> pl.Series:
    return _is_line(values) & ~_is_sentence(values) & values.str.contains(_ORGANISATION)


def _is_money(values: pl.Series) -> pl.Series:
    """An employer's revenue is in millions. "Not disclosed" says nothing either way."""
    figures = values.filter(values.str.contains(r"\d"))
    is_pay = (
        figures.str.contains(_MONEY) & _is_line(figures + " x") & ~figures.str.contains(r"(?i)[mb]illion|\d ?[MB]\b")
    )
    return is_pay & (len(figures) * _MOST_ROWS_PER_FIGURE >= len(values))


def _is_past_day(text: str) -> bool:
    """A bare number could be a time too, but only a name can show that."""
    days = () if text.replace(".", "", 1).isdigit() and not _COMPACT_DAY.fullmatch(text) else readings(text)
    return any(day <= clock.now() for day in days if day)


def _is_word(values: pl.Series) -> pl.Series:
    return values.str.contains(_WORD) & ~_is_boolean(values)


def _is_boolean(values: pl.Series) -> pl.Series:
    return _read(boolean, values).is_not_null()


def _places(values: pl.Series) -> pl.Series:
    texts = pl.DataFrame({"location": values.head(_PARSED_VALUES)}).with_columns(country_hint=None)
    return place_columns(texts)["places"]


def _is_town(values: pl.Series) -> pl.Series:
    """A cell that only says "Remote" counts neither way."""
    is_town = _places(values).list.first().struct.field("city").is_not_null()
    return is_town.filter(is_town | stated_workplace(values.head(_PARSED_VALUES)).is_null())


def _is_proper_name(values: pl.Series) -> pl.Series:
    return (
        values.str.contains(r"^\p{Lu}\S+( \S+){0,5}$") & ~values.str.contains(_JOB_WORD + r"|\d\d") & _is_word(values)
    )


def _names_role(attribute: str) -> Test:
    def test(values: pl.Series) -> pl.Series:
        empty = pl.DataFrame({"text": values}).with_columns(title=None, seniority=None, employment_type=None)
        return role_columns(empty.with_columns(pl.col("text").alias(attribute)))[attribute].is_not_null()

    return test


def _only(names_choice: Test) -> Test:
    """Every column that is left is asked this, so the parser sees only those with a few short values."""

    def test(values: pl.Series) -> pl.Series:
        distinct = values.unique()
        if len(distinct) > _MOST_CHOICES or not distinct.str.contains(_WORD).any():
            return values.clear()
        words = distinct.filter(_is_word(distinct))
        return values.is_in(words.filter(names_choice(words)).implode()) if len(words) else values.clear()

    return test


# Each test, and the share of a column's values that must pass it.
_TESTS: dict[str, tuple[Test, float]] = {
    "line": (_is_line, 0.5),
    "place": (_is_prose, 0.3),
    "prose": (_is_prose, 0.5),
    "passage": (lambda values: _is_prose(values) & (values.str.len_chars() >= _SHORTEST_PASSAGE), 0.5),
    "sentence": (_is_sentence, 0.5),
    "essay": (lambda values: (values.str.len_chars() >= _SHORTEST_ESSAY) & ~values.str.contains(r"^[\[{]"), 0.6),
    "job_title": (lambda values: _is_line(values) & values.str.contains(_JOB_WORD), 0.3),
    "employer": (_is_employer, 0.12),
    "proper_name": (_is_proper_name, 0.7),
    "list": (lambda values: _is_prose(values) & ~values.str.ends_with("."), 0.6),
    "person": (_matches(r"^\p{Lu}[\pL'’-]+,?( \p{Lu}[\pL'’.-]*){1,2}$"), 0.7),
    "phone": (_matches(r"^([+(]\d[\d ().-]{7,}|0\d[\d ]{7,}|\d{3}[ .-]\d{3}[ .-]\d{4})$"), 0.5),
    "email": (_matches(_EMAIL), 0.5),
    "link": (_is_link, 0.5),
    "enclosed_link": (_matches(ENCLOSED_LINK), 0.0001),
    "own_link": (lambda values: values.str.contains(_LINK + r"[^/]/\S*\d") & values.is_first_distinct(), 0.7),
    "site": (_matches(r"^(https?://|[\w-]+\.)\S+$"), 0.5),
    "identifier": (lambda values: values.str.len_chars() > 0, 1),
    "amount": (_is_amount, 0.7),
    "wage": (lambda values: _is_amount(values.str.replace(r"\s*-.*", "")), 0.7),
    "large_amount": (_matches(r"^\d[\d\s.,]{2,}\d$"), 0.7),
    "pay_text": (lambda values: ~values.str.contains(AMOUNT) & ~_is_boolean(values), 0.001),
    "figures": (_matches(r"\d"), 0.2),
    "reachable": (_matches(r"@|\d{3}.*\d{3}"), 0.3),
    "money": (_is_money, 0.6),
    "rating": (_matches(r"^[0-5]([.,]\d+)?$"), 0.7),
    "rated_name": (lambda values: values.unique().str.contains(r"\S" + BARE_RATING), 0.34),
    "percent": (_matches("^(50|100)"), 0.0001),
    "year": (_matches(r"^(FY ?)?20\d\d([.,]0+)?$"), 0.9),
    "month": (_matches(r"^((0?[1-9]|1[0-2])([.,]0+)?|\pL{3,12}\.?)$"), 0.9),
    "day": (_matches(r"^(0?[1-9]|[12]\d|3[01])([.,]0+)?$"), 0.9),
    "amount_or_day": (_matches(_FIGURES_ONLY), 1),
    "age": (_matches(r"(?i)\bago\b|today|\b(vor|il y a|hace|há) \d|geleden|sedan|temu|назад|[天时]前"), 0.3),
    "date": (lambda values: _each(lambda text: any(readings(text)))(_read(date_in, values)), 0.3),
    "past_day": (_each(_is_past_day), 1),
    "boolean": (_is_boolean, 0.9),
    "remoteness": (lambda values: _is_boolean(values) | values.str.contains(_REMOTENESS), 0.8),
    "period": (_each(lambda text: len(text) <= _LONGEST_PERIOD and frequency_of(text)), 0.5),
    "country": (_each(lambda text: country_code(text.partition(";")[0])), 0.6),
    "two_capitals": (_matches("^[A-Z]{2}$"), 0.9),
    "known_place": (lambda values: _places(values).list.len() > 0, 0.6),
    "town": (_is_town, 0.7),
    "workplace": (lambda values: stated_workplace(values).is_not_null() & ~_is_boolean(values), 0.15),
    "employment": (_names_role("employment_type"), 0.1),
    "only_employment": (_only(_names_role("employment_type")), 0.9),
    "only_workplace": (_only(lambda values: stated_workplace(values).is_not_null()), 0.9),
    "seniority": (_names_role("seniority"), 0.4),
    "visa_class": (_matches(r"(?i)^(h-?1-?b|e-?3)"), 0.95),
    "filing_status": (_each(lambda text: status_of(text, None) in STATUSES), 0.6),
}


def share(test: str, values: pl.Series) -> float:
    """Of the values that are not null."""
    values = values.drop_nulls()
    passed = _TESTS[test][0](values) if len(values) else ()
    return sum(map(bool, passed)) / max(len(passed), 1)


def holds(test: str, values: pl.Series) -> bool:
    return share(test, values) >= _TESTS[test][1]
