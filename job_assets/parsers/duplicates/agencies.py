"""Tells an agency's ad for a client from an employer's ad for itself."""

import polars as pl

_NAMES = (
    r"(?i)recruit|rekrut|rekryt|recrut|staffing|bemann|personnel|personal(?:dienst|berat|verm|service|man)|zeitarbeit"
    # Word boundaries are spelled out, since the fast regex engine gives up on them outside ASCII.
    r"|uitzend|detacher|resourcing|headhunt|(?:int[eé]rim|(?:^|\W)(?:talents?|search|selection|placements?|appointments"
    r"|jobs?|adecco|randstad|hays|robert (?:half|walters)|michael page|pagegroup|kelly services|reed|kforce|teksystems"
    r"|aerotek|insight global|cybercoders|jobot|experis|harnham|academic work|poolia|proffice))(?:\W|$)"
    r"|(?:^|\W)manpower"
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
