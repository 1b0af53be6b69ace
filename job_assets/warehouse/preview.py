"""The first rows of a file as they would be stored, for `load --dry-run`."""

import polars as pl

from job_assets.core.home import Home
from job_assets.ingest.declaration import Context
from job_assets.ingest.fields import FieldReader
from job_assets.ingest.mapping.layouts import layout_of
from job_assets.ingest.overrides import vocabularies_of
from job_assets.ingest.reading.dates import DateOrder, DateOrders
from job_assets.ingest.reading.document import Document
from job_assets.ingest.recognition import match_with
from job_assets.ingest.registry import source_named
from job_assets.ingest.typed import as_text_fields, as_typed_fields
from job_assets.storage.raw import RawInput
from job_assets.storage.staged import Load
from job_assets.warehouse.batch import with_input_columns
from job_assets.warehouse.cleaning import cleaned
from job_assets.warehouse.contents import KnownContents

_ROWS = 5
_SHOWN = {
    "job_vacancies": (
        *("title", "company_name", "location", "country_code", "workplace", "employment_type"),
        *("salary", "salary_max", "currency_code", "salary_frequency", "published_on"),
    ),
    "visa_filings": (
        *("status", "company_name", "job_title", "worksite_city", "worksite_state"),
        *("wage", "prevailing_wage", "fiscal_year"),
    ),
}
_COLUMNS_OF_OTHER_TABLES = 8


def first_rows(home: Home, raw: RawInput, document: Document) -> pl.DataFrame:
    """None are shown of a private table."""
    source = source_named(raw.source)
    layout = layout_of(source, raw)
    kind, match = source.kind_of(layout), match_with(document, source, layout)
    batch = next((batch for batch in FieldReader(document, match) if batch.height), None)
    if batch is None or kind.table.private:
        return pl.DataFrame()
    batch = batch.with_columns(load_id=pl.lit(raw.id), record_number=pl.int_range(1, pl.len() + 1))
    # The whole batch is typed, since later rows may settle how the first ones' dates and numbers are read.
    texts = as_text_fields(with_input_columns([batch], {raw.id: Load(raw)}), layout, kind)
    orders = DateOrders({raw.id: DateOrder(raw.date_order)} if raw.date_order else {}, layout.date_order)
    typed = as_typed_fields(texts, layout, kind, orders)
    rows = cleaned(
        texts.head(_ROWS), typed.head(_ROWS), Context(source, layout, home, vocabularies_of(home)), KnownContents()
    ).tables[kind.table.name]
    return rows.select(_SHOWN.get(kind.table.name, kind.table.column_names[:_COLUMNS_OF_OTHER_TABLES]))
