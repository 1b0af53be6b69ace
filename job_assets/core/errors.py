"""Failures that a user can act on. Their text gives the cause and the remedy, and is shown without a traceback."""

EMPTY_WAREHOUSE = (
    "The warehouse is empty. For sponsors and their jobs, run `job-assets fetch visas`, "
    "`job-assets add --sponsors 500` and `job-assets refresh`. Or try `job-assets load FILE`, or `job-assets demo`."
)


class JobAssetsError(Exception):
    pass


class InputError(JobAssetsError):
    """One input cannot be used. The others are not affected."""
