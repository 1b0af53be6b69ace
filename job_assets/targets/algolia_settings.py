"""How Algolia is configured. Apart from the client, which is slow to import."""

from typing import Annotated

import msgspec
from msgspec import Meta

APP_ID, API_KEY = "ALGOLIA_APP_ID", "ALGOLIA_API_KEY"


class AlgoliaSettings(msgspec.Struct, forbid_unknown_fields=True):
    """The table `[algolia]`."""

    index: Annotated[str, Meta(min_length=1)] = "job_assets"
    record_bytes: Annotated[int, Meta(ge=2_000, le=100_000)] = 10_000  # the free plan's limit
    historical: bool = False  # Algolia charges for each record, so by default only open postings go
    # In place of Algolia's own hosts. The key travels with each request, so only loopback may go without TLS.
    url: Annotated[str, Meta(pattern=r"^(https://[\w.-]+|http://(127\.0\.0\.1|localhost))(:\d{1,5})?/?$")] | None = None
