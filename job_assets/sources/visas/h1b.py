"""The US Labor Department's disclosures of labor condition applications for H-1B, H-1B1 and E-3 visas."""

from job_assets.ingest.declaration import Source
from job_assets.ingest.filings.disclosures import disclosures
from job_assets.ingest.filings.layouts import LAYOUTS
from job_assets.ingest.filings.rows import FILINGS
from job_assets.ingest.periods import Period

H1B = Source(
    "h1b",
    "The US Labor Department's disclosures of H-1B, H-1B1 and E-3 filings, from FY2008 on.",
    FILINGS,
    LAYOUTS,
    period=Period.FISCAL_YEAR,
    download=disclosures(r"(icert[ _]+)?(lca|h-1b)[ _]", "up to 250 MB a file, and 1 to 4 files a year"),
)
