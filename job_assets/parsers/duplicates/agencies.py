"""Tells an agency's ad for a client from an employer's ad for itself."""

import polars as pl

_NAMES = (
    r"(?i)recruit|rekrut|rekryt|recrut|staffing|bemann|personnel|personal(?:dienst|berat|verm|service|man)|zeitarbeit"
    r"|uitzend|detacher|int[eé]rim\b|resourcing|headhunt|\b(?:talents?|search|selection|placements?|appointments|jobs?)\b"
    r"|\b(?:adecco|randstad|manpower\w*|hays|robert (?:half|walters)|michael page|pagegroup|kelly services|reed|kforce"
    r"|teksystems|aerotek|insight global|cybercoders|jobot|experis|harnham|academic work|poolia|proffice)\b"
)
_SECTORS = r"(?i)staffing|recruit|employment (?:agenc|services)"
# Any firm has clients. Only an agency has one that is hiring.
_CLIENT_PHRASES = [
    *(f"{owner} client{rest}" for owner in ("our", "my") for rest in (" is ", " are ", " has ", ", a", " offers")),
    *("on behalf of our client", "on behalf of a client", "for a client of ours", "one of our clients"),
    *("employment agency", "employment business", "recruiting on behalf", "recruitment agency in relation"),
    *("unser kunde ", "unser mandant", "unseren mandanten", "r unseren kunden", "im auftrag unseres"),
    *("år kund ", "år kunds räkning", "år uppdragsgivare", "notre client", "nuestro cliente", "onze opdrachtgever"),
]


def is_agency_ad(company_name: pl.Expr, sector: pl.Expr, description: pl.Expr) -> pl.Expr:
    signs = pl.any_horizontal(
        company_name.str.contains(_NAMES),
        sector.str.contains(_SECTORS),
        description.str.contains_any(_CLIENT_PHRASES, ascii_case_insensitive=True),
    )
    return signs.fill_null(False)
