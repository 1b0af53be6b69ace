"""Decides how a file is read: by a source's layout, by what its columns mean, or by a layout with columns added."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from job_assets.core.errors import InputError
from job_assets.ingest.declaration import Source
from job_assets.ingest.filings.rows import FILINGS, GREEN_CARDS
from job_assets.ingest.mapping import headless, subjects
from job_assets.ingest.mapping.inference import Inference
from job_assets.ingest.mapping.layouts import FILINGS_SOURCE, MAPPED, POSTINGS_SOURCE, mapped_layout
from job_assets.ingest.mapping.names import FILING, Names, names_of
from job_assets.ingest.mapping.sample import Columns, Sample, numbered_sample, sample_of
from job_assets.ingest.postings import POSTINGS
from job_assets.ingest.reading.document import Document
from job_assets.ingest.reading.headers import HEADER_ROWS, plain
from job_assets.ingest.recognition import (
    Match,
    UnknownLayoutError,
    layouts_of,
    match_with,
    recognise,
    unknown_columns,
)
from job_assets.ingest.registry import source_named, sources
from job_assets.parsers.vocabulary import BUILT_IN, Vocabularies
from job_assets.storage.lake import Lake
from job_assets.storage.raw import ColumnMapping, read_inputs

# The fields that make a row worth having, in groups of which a layout need only supply one.
_MAIN_VALUES = (
    ("company_name",),
    ("location", "region", "country"),
    ("description",),
    ("salary", "salary_max", "salary_text", "currency_code", "salary_frequency"),
    ("remote_url",),
    ("published_at",),
    ("job_title",),
    ("worksite", "worksite_city", "worksite_state"),
    ("wage",),
    ("prevailing_wage",),
    ("year", "decided_on"),
    ("received_on",),
)
# A layout that knows fewer of a file's columns has only met the same few names.
# Services add keys to their replies more freely than anyone adds columns to a table.
_OWN_SHARE_OF_TABLE, _OWN_SHARE = 0.8, 0.6
_SHOWN_NAMES = 12
# What `load` and the manual call these fields.
SHOWN_AS = {
    "remote_id_on_provider": "id",
    "company_name": "company",
    "remote_url": "url",
    "currency_code": "currency",
    "salary_frequency": "pay_period",
}
# What `--map` takes beside the fields' own names.
_SHORT_NAMES = {
    **{shown: name for name, shown in SHOWN_AS.items()},
    "employer": "company_name",
    "city": "location",
    "state": "region",
    "min_salary": "salary",
    "salary_min": "salary",
    "max_salary": "salary_max",
    "skills": "tags",
    "date": "published_at",
}


class PeopleTableError(InputError):
    pass


@dataclass(frozen=True)
class Chooser:
    source: Source | None = None  # the only one to try
    corrections: Mapping[str, str] = field(default_factory=dict)  # from `--map`
    remembered: Mapping[str, Columns] = field(default_factory=dict)  # earlier corrections, by header
    vocabularies: Vocabularies = BUILT_IN

    def match(self, document: Document) -> Match:
        # The layout that `custom` declares reads only the inputs that raw holds without a mapping.
        tried = layouts_of(
            s for s in ([self.source] if self.source else sources().values()) if s.name != POSTINGS_SOURCE
        )
        try:
            known = recognise(document, tried, is_named=self.source is not None)
        except UnknownLayoutError as error:
            if self._named not in (None, POSTINGS_SOURCE, FILINGS_SOURCE) or (
                not self.corrections and _is_damaged(error.nearest)
            ):
                raise
            if (sample := self._sample_of_unknown(document)) is None:
                raise
            return self._by_meaning(document, sample)
        return self._contested(document, known)

    @property
    def _named(self) -> str | None:
        return self.source.name if self.source else None

    def _sample(self, document: Document) -> Sample | None:
        sample = sample_of(document, names_of(self.vocabularies))
        return sample if sample and sample.columns else None

    def _sample_of_unknown(self, document: Document) -> Sample | None:
        """A row is the header if the user names one of its cells, whatever it looks like."""
        sample = self._sample(document)
        if sample and (
            sample.header in self.remembered
            or {*map(plain, self.corrections.values())} & {*map(plain, sample.columns)} - {""}
            or not headless.lacks_header(sample, names_of(self.vocabularies))
        ):
            return sample
        numbered = numbered_sample(document)
        return numbered if sample or numbered.columns else None

    def check_for_people(self, document: Document, match: Match) -> None:
        """A layout of postings knows a few names that a table of applicants has too."""
        source, layout = match.source, match.layout
        if layout.name == MAPPED or source.feed or source.kind_of(layout) is not POSTINGS:
            return
        if source.name != POSTINGS_SOURCE and _is_own(document, match):
            return
        if unknown_columns(layout, match.header.names) and (sample := self._sample(document)):
            names, spelt = names_of(self.vocabularies), {plain(column): column for column in sample.columns}
            read = {name: map(plain, layout.columns_for(name)) for name in ("title", "company_name")}
            given = {name: tuple(spelt[column] for column in found if column in spelt) for name, found in read.items()}
            _refuse_people(sample, names, Inference(sample, names, given).posting_columns())

    def _contested(self, document: Document, known: Match) -> Match:
        """The known layout, unless it would drop main values that the file has."""
        kind, header = known.source.kind_of(known.layout), known.header.names
        supplied = supplied_fields(known)
        unknown = unknown_columns(known.layout, header)
        is_own = self.source or kind is FILINGS or _is_own(document, known)
        self.check_for_people(document, known)
        has_more = not supplied >= {"decided_on", "worksite_state"} if kind is FILINGS else bool(unknown)
        can_be_mapped = (kind is POSTINGS or kind is FILINGS) and (document.format.is_table or not is_own)
        if self.corrections and not can_be_mapped:
            raise InputError(f"It is read as {known.source.name} ({known.layout.name}), which takes no --map.")
        if not (can_be_mapped and (has_more or self.corrections) and (sample := self._sample(document))):
            return known
        names, given = names_of(self.vocabularies), self._given(sample)
        inference = Inference(sample, names, given)
        try:
            columns = inference.filing_columns() if kind is FILINGS else inference.posting_columns()
        except InputError:
            # The layout knows which column is the title or the employer.
            if self.corrections:
                raise
            return known
        if kind is FILINGS and not (self.source or "status" in columns or subjects.is_filings(sample, names, columns)):
            return self._by_meaning(document, sample)
        gained = {
            name: columns[name]
            for group in _MAIN_VALUES
            for name in group
            if name in columns and not supplied.intersection(group)
            if kind is FILINGS or unknown_columns(known.layout, [columns[name][0]])
        } | given
        if gained and not is_own:
            return self._by_meaning(document, sample)
        if gained:
            mapping = ColumnMapping(gained, sample.header, given, inference.constants(gained))
            return _match(document, sample, known.source, known.layout.name, mapping)
        return known

    def _by_meaning(self, document: Document, sample: Sample) -> Match:
        names, given = names_of(self.vocabularies), self._given(sample)
        inference = Inference(sample, names, given)
        if not sample.header_rows:
            return self._by_cells(document, sample, inference)
        filing = inference.filing_columns()
        if self._named == FILINGS_SOURCE or (self.source is None and subjects.is_filings(sample, names, filing)):
            if subjects.is_another_program(sample, names):
                raise InputError("It holds filings of another program than H-1B, in a layout that is not known.")
            if not filing.keys() & {"status", "company_name"}:
                raise InputError(
                    _lacking("It looks like visa filings, but no column holds employers", "company", sample)
                )
            return _match(
                document, sample, source_named(FILINGS_SOURCE), MAPPED, ColumnMapping(filing, sample.header, given)
            )
        columns = inference.posting_columns()
        _refuse_people(sample, names, columns)
        if "title" not in columns:
            raise InputError(_lacking("Its layout is not known, and no column holds job titles", "title", sample))
        if not (self.source or given or subjects.is_postings(sample, names, columns)):
            raise InputError(_lacking("It has titles, but nothing shows that they are of jobs", "title", sample))
        return _as_postings(document, sample, inference, columns)

    def _by_cells(self, document: Document, sample: Sample, inference: Inference) -> Match:
        columns = inference.posting_columns()
        is_chosen = bool(inference.given) and "title" in columns
        if self._named == FILINGS_SOURCE or not (is_chosen or headless.is_plain(sample, columns)):
            raise InputError(
                "Its layout is not known: no row names its columns, and its cells do not show that they are postings. "
                "It needs a header row, such as title,company,location"
                + (', or numbers, as in --map "title=field 2".' if sample.columns else ".")
            )
        _refuse_people(sample, inference.names, columns)
        return _as_postings(document, sample, inference, columns)

    def _given(self, sample: Sample) -> Columns:
        """The user's choices, now and for this header before, with the columns as this file spells them."""
        spelt = {plain(column): column for column in sample.columns}
        # Tables without a header have nothing in common but their width.
        earlier = self.remembered.get(sample.header, {}) if sample.header_rows else {}
        given = {
            name: tuple(spelt[plain(column)] for column in columns)
            for name, columns in earlier.items()
            if all(plain(column) in spelt for column in columns)  # `forget` may have changed a name
        }
        rules = self.vocabularies.rows("column_meanings")
        fields = sorted({name.removeprefix(FILING) for name in rules["field"]} - {"city"})
        for name, column in self.corrections.items():
            if (meant := _SHORT_NAMES.get(name, name)) not in fields:
                shown = sorted(SHOWN_AS.get(each, each) for each in fields)
                raise InputError(f"--map knows no field {name!r}. The fields are: {', '.join(shown)}.")
            if column and plain(column) not in spelt:
                raise InputError(f"It has no column {column!r}. It has: {_listed(sample.columns)}.")
            given[meant] = (spelt[plain(column)],) if column else ()
        return given


def _as_postings(document: Document, sample: Sample, inference: Inference, columns: Columns) -> Match:
    is_reported = subjects.is_reported_pay(sample, inference.names, columns)
    constants, joined = inference.constants(columns), inference.joined_fields(columns)
    mapping = ColumnMapping(columns, sample.header, dict(inference.given), constants, joined, is_reported)
    return _match(document, sample, source_named(POSTINGS_SOURCE), MAPPED, mapping)


def _refuse_people(sample: Sample, names: Names, columns: Columns) -> None:
    if personal := subjects.personal_columns(sample, names, columns):
        raise PeopleTableError(
            f"It is a table of people ({_listed(personal)}), and postings are public. "
            "If its rows are jobs, remove those columns or name them as a contact's, such as contact_email."
        )


def _is_own(document: Document, match: Match) -> bool:
    header, share = match.header.names, _OWN_SHARE_OF_TABLE if document.format.is_table else _OWN_SHARE
    return len(header) - len(unknown_columns(match.layout, header)) >= share * len(header)


def _match(document: Document, sample: Sample, source: Source, name: str, mapping: ColumnMapping) -> Match:
    fields = mapped_layout(source, name, mapping).fields
    read = {plain(column) for found in fields.values() for column in ([found] if isinstance(found, str) else found)}
    read |= {plain(column) for found in mapping.columns.values() for column in found}
    left = tuple(column for column in sample.columns if column and plain(column) not in read)
    constants = mapping.constants | ({} if sample.header_rows == 1 else {HEADER_ROWS: str(sample.header_rows)})
    mapping = replace(mapping, constants=constants, left=left, records_at=sample.records_at)
    return match_with(document, source, mapped_layout(source, name, mapping))


def earlier_corrections(lake: Lake) -> dict[str, Columns]:
    """The user's latest choices for each header."""
    inputs = sorted(
        (*read_inputs(lake, POSTINGS_SOURCE), *read_inputs(lake, FILINGS_SOURCE)), key=lambda raw: raw.loaded_at
    )
    return {raw.mapping.header: raw.mapping.corrections for raw in inputs if raw.mapping and raw.mapping.corrections}


def supplied_fields(match: Match) -> set[str]:
    present = set(map(plain, match.header.names))
    columns = {name: match.layout.columns_for(name) for name in match.layout.fields}
    return {name for name, found in columns.items() if present & {plain(column.split(".")[0]) for column in found}}


def _is_damaged(nearest: Match | None) -> bool:
    """Whether it is plainly a register, a survey or the like that lacks a column, and so no table of jobs."""
    if nearest is None or nearest.source.kind_of(nearest.layout) in (POSTINGS, FILINGS, GREEN_CARDS):
        return False
    is_mostly_known = nearest.known >= max(3, _OWN_SHARE * len(nearest.header.names))
    return is_mostly_known and nearest.share_of_signature >= 0.5 and "title" not in nearest.layout.fields


def _listed(columns: Iterable[str]) -> str:
    """Without what looks like data, since the row that was taken for the header may be a person's."""
    names: Sequence[str] = [name[:40] for name in columns if name]
    if any("@" in name for name in names):
        return "no header"
    return ", ".join(names[:_SHOWN_NAMES]) + (", …" if len(names) > _SHOWN_NAMES else "")


def _lacking(problem: str, name: str, sample: Sample) -> str:
    return f"{problem}. Name the column with --map {name}=COLUMN. The file has: {_listed(sample.columns)}."
