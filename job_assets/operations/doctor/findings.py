"""What one check found."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from job_assets.core.errors import JobAssetsError


@dataclass(frozen=True)
class Finding:
    check: str
    state: Literal["ok", "warning", "failing"]
    detail: str  # what was found, and what to do about it


class Worry(JobAssetsError):
    """It works, but needs attention."""


def finding_of(name: str, check: Callable[..., str], *arguments: object) -> Finding:
    try:
        return Finding(name, "ok", check(*arguments))
    except (JobAssetsError, OSError) as error:
        return Finding(name, "warning" if isinstance(error, Worry) else "failing", str(error))
