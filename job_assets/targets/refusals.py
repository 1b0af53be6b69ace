"""Databases that a publish must leave alone."""

from collections.abc import Collection

from job_assets.core.errors import JobAssetsError

FORMAT_VERSION = 1


def refuse_newer_format(found: int) -> None:
    if found > FORMAT_VERSION:
        raise JobAssetsError(
            f"That database is in format {found}, and this release writes format {FORMAT_VERSION}. Upgrade job-assets."
        )


def refuse_other_lake(published_from: str, lake_id: str) -> None:
    if published_from != lake_id:
        raise JobAssetsError(
            "That database holds the star of another lake, which this publish would replace. "
            "Check JOB_ASSETS_HOME and the URL. If replacing it is what you want, run `job-assets publish --full`."
        )


def refuse_strangers(names: Collection[str]) -> None:
    if names:
        listed = ", ".join(sorted(names)).replace('"', "")
        raise JobAssetsError(
            f"The database already has {listed}, which job-assets did not create and will not touch. "
            "Rename or drop what is in the way, or publish to another database."
        )
