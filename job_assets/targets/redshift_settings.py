"""[redshift] in the settings file."""

from typing import Annotated

import msgspec

from job_assets.core.home import Home


class RedshiftSettings(msgspec.Struct, forbid_unknown_fields=True):
    # COPY takes both as literals, in which Redshift gives quotes and backslashes a meaning.
    staging_url: Annotated[str, msgspec.Meta(pattern=r"^s3://[\w./=-]+\Z")] | None = None
    iam_role: Annotated[str, msgspec.Meta(pattern=r"^arn:aws[\w-]*:iam::\d{12}:role/[\w+=,.@/-]+\Z")] | None = None
    cluster: str = "job-assets"
    database: str = "job_assets"
    user: str = "job_assets"
    node_type: str = "ra3.large"
    nodes: Annotated[int, msgspec.Meta(ge=1)] = 1
    subnet_group: str | None = None
    security_groups: list[str] = []


def redshift_settings(home: Home) -> RedshiftSettings:
    return home.section("redshift", RedshiftSettings)
