"""schema.org's JobPosting, which career pages and several hiring systems use."""

import re
from collections.abc import Iterator
from typing import Any

from job_assets.core.errors import InputError
from job_assets.ingest.markup import html_of
from job_assets.ingest.reading.document import Document, parse_json
from job_assets.ingest.reading.records import LIST_SEPARATOR, Record

_ESCAPE = re.compile(r'(\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})|\\')
_NO_PLACE = ("anywhere", "worldwide", "remote", "unavailable")
# For a record that holds the result of `pay_of` as `pay`.
PAY_FIELDS = {
    "salary": "pay.low",
    "salary_max": "pay.high",
    "currency_code": "pay.currency",
    "salary_frequency": "pay.period",
}


def _blocks(document: Document) -> Iterator[Any]:
    yield document.json
    page = html_of(document)
    for script in page.css('script[type^="application/ld+json" i]') if page else ():
        text = script.text()
        if "JobPosting" in text:
            try:
                # Pages write backslashes that JSON does not allow, and mean them as they stand.
                yield parse_json(_ESCAPE.sub(lambda found: found[1] or r"\\", text))
            except ValueError as error:
                raise InputError(f"Its JobPosting is not JSON ({error}).") from error


def job_postings(document: Document) -> list[Record]:
    found, described, unseen = [], {}, list(_blocks(document))
    for node in unseen:
        if isinstance(node, list):
            unseen += node
        elif isinstance(node, dict) and "JobPosting" in str(node.get("@type")):
            found.append(node)
        elif isinstance(node, dict):
            if "@id" in node:
                described[str(node["@id"])] = node
            unseen += [node[name] for name in ("@graph", "itemListElement", "item", "mainEntity") if name in node]
    for position, posting in enumerate(found):
        if isinstance(employer := posting.get("hiringOrganization"), dict):
            found[position] = posting | {"hiringOrganization": described.get(str(employer.get("@id")), {}) | employer}
    return found


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def said(value: Any, name: str = "name") -> Any:
    """Almost any property may be a text or an object."""
    return value.get(name) if isinstance(value, dict) else value


def _place(place: Any) -> str:
    address = said(place, "address") or said(place)
    names = ("addressLocality", "addressRegion", "addressCountry")
    parts = [said(address.get(name)) for name in names] if isinstance(address, dict) else [address]
    return ", ".join(dict.fromkeys(part for part in parts if part and part.lower() not in _NO_PLACE))


def pay_of(salary: Any) -> Record:
    """The amounts and their period are on the MonetaryAmount itself, or on the QuantitativeValue inside it."""
    outer = salary if isinstance(salary, dict) else {"value": salary}
    pay = outer | outer["value"] if isinstance(outer.get("value"), dict) else outer

    def first(*names: str) -> Any:
        return next((pay[name] for name in names if pay.get(name) and not isinstance(pay[name], dict)), None)

    return {
        "low": first("minValue", "minPrice", "value", "price"),
        "high": first("maxValue", "maxPrice"),
        "currency": first("currency", "priceCurrency"),
        "period": first("unitText", "unitCode"),
    }


def places_of(places: Any) -> str:
    return LIST_SEPARATOR.join(filter(None, map(_place, as_list(places))))
