"""Chooses a column for each field, from the names and the values together."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import pairwise

import polars as pl

from job_assets.core.errors import InputError
from job_assets.ingest.mapping import spread
from job_assets.ingest.mapping.evidence import holds, share
from job_assets.ingest.mapping.names import FILING, Names, is_numbered_like
from job_assets.ingest.mapping.pay import PayColumns
from job_assets.ingest.mapping.sample import Columns, Sample
from job_assets.ingest.reading.headers import plain

ID = "remote_id_on_provider"

# Every column that fits one of these is read, and their values are joined.
_GATHERED = ("tags", "employment_type")
# Where the best column is empty in a row, the next best stands in.
_WITH_STAND_INS = ("description", "remote_url", "published_at", "salary_text", "country")
# Where a column fits two fields equally well, it goes to the one that asks more of its values.
_SECOND_CHOICE = ("published_text", "salary_text")
# Tried in this order for a field that no name gives: what the values must be, and what else the name may say.
_BY_VALUES = {
    "remote_url": ("link", "url page apply address summary description position title id text high"),
    "description": ("essay", "description summary duties text html position work"),
    "company_name": ("employer", "name agency business contact staff published text"),
    "salary_text": ("money", "pay amount rate summary description text"),
    "published_text": ("age", "date time published text"),
    "location": ("town", "location city area address work amount name text"),
    "published_at": ("past_day", "date published"),
}
# Values such as "Full-time" and "Hybrid" need no name, unless it makes the column someone or something else's.
_SELF_EVIDENT = {"employment_type": "only_employment", "workplace": "only_workplace"}
# Beside a link or a text, less is asked of a column that only a program has named: it is nobody's own notes.
_IF_NAMELESS = {"company_name": "proper_name", "description": "sentence"}
# A name that says this may say more besides, unless that makes the column someone or something else's.
_ENOUGH_WITH_VALUES = {"salary_text": {"pay"}, "location": {"location", "city"}, "published_at": {"published"}}
_OF_ANOTHER = frozenset({"aside", "company", "contact", "person", "reported", "expires", "end", "fetched", "applied"})
# A name made of these may head the titles, as a scraper's `job-link` does, if no name says so.
_VAGUE = frozenset({"job", "position", "occupation", "title", "text", "name", "url", "summary", "description", "row"})
_YIELD_TO_TITLE = ("description", "category")
# A day on which rows were collected is one for many of them.
_FEWEST_DAYS = 4
_TOLD_APART_BY = {"title": "job_title", "company_name": "employer"}
# A name with an unknown word, such as `company_stage`, needs more from its values.
_IF_DOUBTFUL = {
    **_TOLD_APART_BY,
    "description": "passage",
    "location": "known_place",
    "city": "town",
    "salary_text": "figures",
    "region": "known_place",
    "published_text": "age",
}
_CLEAR_LEAD, _HARDLY = 0.4, 0.05
_FEW_ROWS, _ENOUGH_ROWS = 5, 20
# Ranks, as in `column_meanings.csv`.
_SURE, _CLEAR, _LIKELY = 95, 80, 65


class Inference:
    """`given` are the user's own choices, which stand. An empty one says that no column has that field."""

    def __init__(self, sample: Sample, names: Names, given: Mapping[str, tuple[str, ...]]) -> None:
        self.values, self.names, self.given = sample.columns, names, given
        self.pay = PayColumns(sample, names)
        self.ranks: dict[str, int] = {}
        self.split_dates = spread.split_dates(self.values, names)

    def filing_columns(self) -> Columns:
        ranked = self._ranked(FILING)
        for wage in ("wage", "prevailing_wage"):
            # A column of periods does not speak of a wage that was converted to a year's.
            if as_filed := [column for column in ranked.get(wage, ()) if not self.pay.period(column)]:
                ranked[wage] = as_filed if f"{wage}_frequency" in ranked else ranked[wage]
            elif wage in ranked:
                ranked.pop(f"{wage}_frequency", None)
        return self._with_given({field: (found[0],) for field, found in ranked.items()})

    def posting_columns(self) -> Columns:
        flags = spread.flags(self.values, self.names)
        ranked = self._ranked("", {found[0] for field, found in flags.items() if field != "is_remote"})
        columns = {field: self._chosen(field, found) for field, found in ranked.items()}
        # `campaign_id` is only the posting's id if no two rows share it.
        if (ids := columns.get(ID)) and not (self.names.read(ids[0]).is_known or self.values[ids[0]].is_unique().all()):
            del columns[ID]
        columns |= self.pay.settled(columns, ranked.get("salary", []), ranked.get("salary_max", []))
        self._settle_place(columns)
        columns |= {field: found for field, found in (self.split_dates | flags).items() if field not in columns}
        columns = self._with_given(columns)
        if "title" not in self.given and not any(map(self._is_fair_title, columns.get("title", ()))):
            columns = self._with_vague_title(columns)
        return self._with_unnamed(columns)

    def _with_unnamed(self, columns: Columns) -> Columns:
        """Adds the fields that only values show."""
        has_pay = bool(columns.keys() & {"salary", "salary_max"})
        for field in _BY_VALUES:
            if field not in columns and field not in self.given and not (has_pay and field == "salary_text"):
                columns |= self._by_values(field, columns)
        for field in _SELF_EVIDENT:
            if field not in self.given and (found := (*columns.get(field, ()), *self._self_evident(field, columns))):
                columns[field] = found
        if has_pay and "salary_frequency" not in columns | dict(self.given):
            columns |= self._unnamed_period(columns)
        if "location" in columns and "region" not in columns | dict(self.given):
            columns |= self._unnamed_region(columns)
        for field in _IF_NAMELESS:
            if field not in columns and field not in self.given and columns.keys() & {"remote_url", "description"}:
                columns |= self._among_nameless(field, columns)
        # In a government's list the department employs.
        department = () if "company_name" in columns | dict(self.given) else columns.get("category", ())
        if department and share("employer", self.values[department[0]]) > 1 - _CLEAR_LEAD:
            columns["company_name"] = department[:1]
        return columns

    def constants(self, columns: Columns) -> dict[str, str]:
        """What holds for every row, by a name such as `annual_salary_usd` or by a column's values together."""

        def shows(test: str, field: str) -> bool:
            return any(holds(test, self.values[column]) for column in columns.get(field, ()))

        said = self.pay.constants(columns) | {
            "remote_share": "percent" if shows("percent", "is_remote") else None,
            "links": "within text" if shows("enclosed_link", "remote_url") else None,
            "rating_in_name": "true" if shows("rated_name", "company_name") else None,
        }
        return {field: value for field, value in said.items() if value}

    def joined_fields(self, columns: Columns) -> tuple[str, ...]:
        """Those whose columns are parts of one value, rather than stand-ins for one another."""

        def has_parts(field: str, found: tuple[str, ...]) -> bool:
            is_list = field == "location" and all(is_numbered_like(column, found[0]) for column in found)
            is_list |= found == self.split_dates.get(field)
            return field in _GATHERED or is_list or "duties" in self.names.read(found[0]).concepts

        return tuple(field for field, found in columns.items() if len(found) > 1 and has_parts(field, found))

    def _with_given(self, columns: Columns) -> Columns:
        return {field: found for field, found in (columns | dict(self.given)).items() if found}

    def _ranked(self, prefix: str, apart: Iterable[str] = ()) -> dict[str, list[str]]:
        """For each field the columns that fit it better than they fit any other, best first."""
        taken = {column for columns in self.given.values() for column in columns}.union(apart)
        self.ranks = {}
        found = defaultdict(list)
        for column in (column for column in self.values if column not in taken):
            meanings = [m for m in self.names.meanings(column) if m.field.startswith(FILING) == bool(prefix)]
            meanings.sort(key=lambda meaning: (meaning.field in _SECOND_CHOICE, -meaning.rank))
            # An empty column may be filled further down, so a name that leaves no doubt is enough for it.
            is_empty = self._filled(column) == 0
            for meaning in meanings:
                test = meaning.values
                if not self.names.read(column).is_known:
                    test = _IF_DOUBTFUL.get(meaning.field, test)
                if meaning.rank >= _CLEAR if is_empty else not test or holds(test, self.values[column]):
                    self.ranks[column] = meaning.rank
                    found[meaning.field.removeprefix(prefix)].append(column)
                    break
        return {
            field: sorted(columns, key=lambda c: (not self._filled(c), -self.ranks[c], -self._filled(c), plain(c)))
            for field, columns in found.items()
            if field not in self.given
        }

    def _filled(self, column: str) -> int:
        return self.values[column].count()

    def _chosen(self, field: str, found: list[str]) -> tuple[str, ...]:
        if field in _TOLD_APART_BY:
            return self._told_apart(field, found)
        if field == "description" and "duties" in self.names.read(found[0]).concepts:
            return tuple(found)
        if field == "description":
            found = self._fullest_first([c for c in found if c == found[0] or self.ranks[c] >= _LIKELY])
        if field in _GATHERED or field in _WITH_STAND_INS:
            return tuple(column for column in found if column == found[0] or self.ranks[column] >= _LIKELY)
        return tuple(column for column in found if is_numbered_like(column, found[0]))

    def _fullest_first(self, found: list[str]) -> list[str]:
        """A teaser or a label may have the better name. Markup is left out of the lengths."""
        texts = {column: self.values[column].head(_ENOUGH_ROWS).str.replace_all("<[^>]*>", "") for column in found}
        lengths = {column: text.str.len_chars().sum() for column, text in texts.items()}
        longest = max(lengths.values())
        return sorted(found, key=lambda c: (not _is_varied(self.values[c]), lengths[c] * 3 < longest * 2))

    def _told_apart(self, field: str, found: list[str]) -> tuple[str, ...]:
        looks = {column: share(_TOLD_APART_BY[field], self.values[column]) for column in found}
        # A `Title` may hold "Dr" or a page's heading, beside a `Position` that holds the job.
        if field == "title" and looks[found[0]] < _HARDLY:
            found = [column for column in found if looks[column] >= _HARDLY + _CLEAR_LEAD] or found
        best, *others = found
        rivals = [c for c in others if self.ranks[c] == self.ranks[best] and self._filled(c) * 2 > self._filled(best)]
        for rival in rivals:
            ours, theirs = (self.values[column].str.to_lowercase() for column in (best, rival))
            is_same = _holds_text(ours, theirs) | _holds_text(theirs, ours)
            if is_same.sum() >= 2 * (~is_same).sum():
                continue
            fewer, more = sorted((ours.n_unique(), theirs.n_unique()))
            if abs(looks[best] - looks[rival]) >= _CLEAR_LEAD:
                best = max(best, rival, key=looks.__getitem__)
            elif len(ours) >= _ENOUGH_ROWS and more >= fewer * 1.5:
                # The other is a search term, or a group that the rows were sorted into.
                best = best if ours.n_unique() == more else rival
            else:
                raise InputError(
                    f"Both {best!r} and {rival!r} could be the {'title' if field == 'title' else 'employer'}. "
                    f'Say which with --map "{field}={best}" or --map "{field}={rival}".'
                )
        return best, *(column for column in found if column != best and self.ranks[column] >= _SURE)

    def _settle_place(self, columns: Columns) -> None:
        """An employer's seat yields to the job's place. A `Location` beside a `City` may be a street or a region."""
        own = {
            field: tuple(column for column in columns[field] if "company" not in self.names.read(column).concepts)
            for field in columns.keys() & {"location", "city", "region", "country"}
        }
        if any(map(self._filled, (*own.get("location", ()), *own.get("city", ())))):
            columns |= own
        if city := columns.pop("city", None):
            location = columns.get("location", ())
            towns = [share("town", self.values[found[0]]) for found in (location, city)] if location else (0, 1)
            columns["location"] = (*city, *location) if towns[1] > towns[0] else (*location, *city)

    def _is_fair_title(self, column: str) -> bool:
        """A `Job` that is the same in every row is rather what someone searched for. Anything has a `title`."""
        values = self.values[column]
        if self.names.read(column).is_in_unknown and not holds("job_title", values):
            return False
        return self.ranks[column] >= _CLEAR or len(values) < _FEW_ROWS or _is_varied(values)

    def _with_vague_title(self, columns: Columns) -> Columns:
        """The column whose values are clearly the most like job titles."""
        kept = (found for field, found in columns.items() if field in self.given or field not in _YIELD_TO_TITLE)
        taken = {column for found in kept for column in found}
        vague = (c for c in self.values if plain(c) and c not in taken and self.names.read(c).concepts <= _VAGUE)
        fitting = [c for c in vague if holds("job_title", self.values[c]) and not holds("sentence", self.values[c])]
        fitting = [c for c in fitting if _is_varied(self.values[c]) or self.names.read(c).is_known]
        if not fitting:
            return columns
        fitting.sort(key=lambda column: -share("job_title", self.values[column]))
        self.ranks |= dict.fromkeys(fitting, 0)
        title = self._told_apart("title", fitting)
        rest = {field: tuple(column for column in found if column not in title) for field, found in columns.items()}
        return self._with_given(rest | {"title": title})

    def _left(self, columns: Columns) -> dict[str, frozenset[str]]:
        """The concepts in the name of each column that no field has."""
        taken = {column for found in columns.values() for column in found}
        return {c: self.names.read(c).concepts for c in self.values if plain(c) and c not in taken}

    def _self_evident(self, field: str, columns: Columns) -> list[str]:
        left = (column for column, said in self._left(columns).items() if not said & _OF_ANOTHER - {"company"})
        return [column for column in left if holds(_SELF_EVIDENT[field], self.values[column])]

    def _unnamed_period(self, columns: Columns) -> Columns:
        named = (c for c, said in self._left(columns).items() if "pay" in said and not said & _OF_ANOTHER)
        return next(({"salary_frequency": (c,)} for c in named if holds("period", self.values[c])), {})

    def _unnamed_region(self, columns: Columns) -> Columns:
        """Codes right after the towns, as under `ST`, keep Paris in Texas."""
        after, left = dict(pairwise(self.values)).get(columns["location"][0], ""), self._left(columns)
        is_region = after in left and not left[after] - {"code"} and holds("two_capitals", self.values[after])
        return {"region": (after,)} if is_region else {}

    def _among_nameless(self, field: str, columns: Columns) -> Columns:
        left = (c for c in self._left(columns) if not self.names.read(c).words and _is_varied(self.values[c]))
        fitting = [c for c in left if holds(_IF_NAMELESS[field], self.values[c])]
        fitting = [c for c in fitting if not any(holds(test, self.values[c]) for test in ("person", "known_place"))]
        return {field: (fitting[0],)} if len(fitting) == 1 else {}

    def _by_values(self, field: str, columns: Columns) -> Columns:
        """The one column that is left whose values fit, or of several the one that clearly fits best."""
        test, concepts = _BY_VALUES[field]
        allowed, enough, said = {"job", *concepts.split()}, _ENOUGH_WITH_VALUES.get(field, set()), self._left(columns)
        left = (c for c in said if said[c] <= allowed or (said[c] & enough and not said[c] & _OF_ANOTHER))
        fitting = [c for c in left if holds(test, self.values[c])]
        # One value throughout is what was searched for, but one employer may well have all the jobs.
        fitting = [c for c in fitting if _is_varied(self.values[c])] or (fitting if field == "company_name" else [])
        if field == "published_at":
            fitting = list(filter(self._may_date_postings, fitting))
        if len(fitting) > 1 and field in _TOLD_APART_BY:
            self.ranks |= dict.fromkeys(fitting, 0)
            return {field: self._told_apart(field, fitting)}
        if len(fitting) > 1 and field == "remote_url":
            # Each posting has a link of its own, and an employer's is repeated.
            fitting = [c for c in fitting if self.values[c].drop_nulls().n_unique() == len(self.values[c])]
        return {field: (fitting[0],)} if len(fitting) == 1 else {}

    def _may_date_postings(self, column: str) -> bool:
        """In a list of one's own applications, a date may be that of any step."""
        name = self.names.read(column)
        others = (self.names.read(other).concepts for other in self.values)
        is_tracked = any(said & {"status", "applied"} or said == {"apply", "date"} for said in others)
        fewest = min(_FEWEST_DAYS, len(self.values[column]))
        is_spread = self.values[column].str.head(len("2024-03-01")).n_unique() >= fewest
        return is_spread and not is_tracked and ("date" in name.concepts or name.is_known or not name.words)


def _holds_text(texts: pl.Series, parts: pl.Series) -> pl.Series:
    return pl.select(pl.lit(texts).str.contains(pl.lit(parts), literal=True)).to_series()


def _is_varied(values: pl.Series) -> bool:
    return values.drop_nulls().n_unique() > 1
