"""The user's own SQL files, in the home's `marts/` and `reports/`."""

from collections.abc import Iterator
from pathlib import Path

from job_assets.core.errors import JobAssetsError
from job_assets.core.home import Home

MARTS, REPORTS = FOLDERS = "marts", "reports"


def own_files(home: Home, *folders: str) -> Iterator[Path]:
    """Editors' hidden copies are passed over."""
    paths = (path for folder in folders or FOLDERS for path in sorted((home.path / folder).glob("*")))
    return (path for path in paths if path.suffix.lower() == ".sql" and path.name[0] not in ".~#" and path.is_file())


def text_of(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise JobAssetsError("Save it as UTF-8.") from None
    except OSError as error:
        raise JobAssetsError(f"It cannot be read: {error.strerror}.") from None


def one_query(text: str) -> str:
    """Without the semicolon that may end it, so that it can stand in brackets."""
    import duckdb

    try:
        kinds = [statement.type.name for statement in duckdb.extract_statements(text)]
    except duckdb.Error as error:
        raise JobAssetsError(str(error)) from None
    if kinds != ["SELECT"]:
        raise JobAssetsError("It must hold one SELECT, and nothing else.")
    code = text.encode()
    ends = [start for start, _ in duckdb.tokenize(text) if code[start : start + 1] == b";"]
    return code[: ends[0]].decode() if ends else text


def description_in(text: str) -> str:
    first = text.lstrip().partition("\n")[0]
    return first.removeprefix("--").strip() if first.startswith("--") else "It has no description."


def problem(path: Path, cause: object) -> str:
    return f"Correct {path}: {cause}"
