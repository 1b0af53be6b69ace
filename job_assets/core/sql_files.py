"""The SQL files, which stand beside the package in a checkout and inside it in a wheel."""

from collections import defaultdict
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
SQL = PACKAGE / "sql" if (PACKAGE / "sql").is_dir() else PACKAGE.parent / "sql"


@cache
def scripts_in(folder: str) -> dict[str, dict[str, Path]]:
    """The files `<name>.sql` and `<name>.<part>.sql`, by name and then by part."""
    found: dict[str, dict[str, Path]] = defaultdict(dict)
    for path in sorted((SQL / folder).glob("*.sql")):
        name, _, part = path.stem.partition(".")
        found[name][part] = path
    return found


def quoted(text: str) -> str:
    """A string literal, for the places where SQL takes no parameter."""
    return "'" + text.replace("'", "''") + "'"
