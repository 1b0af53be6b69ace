"""Failures that a user can act on. Their text gives the cause and the remedy, and is shown without a traceback."""


class JobAssetsError(Exception):
    pass


class InputError(JobAssetsError):
    """One input cannot be used. The others are not affected."""
