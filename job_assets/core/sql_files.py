"""The SQL files, which stand beside the package in a checkout and inside it in a wheel."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
SQL = PACKAGE / "sql" if (PACKAGE / "sql").is_dir() else PACKAGE.parent / "sql"


def quoted(text: str) -> str:
    """A string literal, for the places where SQL takes no parameter."""
    return "'" + text.replace("'", "''") + "'"
