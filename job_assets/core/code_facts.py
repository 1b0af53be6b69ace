"""What a piece of Python or SQL does and what it reads, whatever its comments and spacing.

Parsing takes longer than a whole command may, so the facts are kept in the user's cache under a hash of the text.
"""

import ast
import atexit
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
import platformdirs
import xxhash

if TYPE_CHECKING:
    from sqlglot import exp

from job_assets.core.files import write_whole

_MOST_REMEMBERED = 3_000
_DOCUMENTED = (ast.Module, ast.ClassDef, ast.FunctionDef)
# Stands among the names that a query reads if it lists the tables instead.
CATALOG = "information_schema"
_CATALOG_FUNCTIONS = {"duckdb_views", "duckdb_tables", "duckdb_columns", "pragma_table_info", "table_info"}


class Facts(msgspec.Struct, array_like=True, frozen=True):
    digest: str
    reads: tuple[str, ...]  # the modules and their members that it imports, or the tables that it queries


def python_facts(path: Path) -> Facts:
    return remembered(path.read_bytes(), _python_facts)


def sql_facts(sql: str) -> Facts:
    return remembered(sql.encode(errors="replace"), _sql_facts)


def _python_facts(code: bytes) -> Facts:
    tree = ast.parse(code)
    for node in ast.walk(tree):
        if isinstance(node, _DOCUMENTED) and ast.get_docstring(node) is not None:
            del node.body[0]
    return Facts(xxhash.xxh3_64_hexdigest(ast.unparse(tree).encode()), tuple(sorted(set(_imports(tree)))))


def _imports(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        module = "." * node.level + (f"{node.module}." if node.module else "")
        yield from (module + alias.name for alias in node.names)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from _imports(child)


def _sql_facts(code: bytes) -> Facts:
    import sqlglot

    try:
        tokens = sqlglot.tokenize(code.decode(), "duckdb")
    except sqlglot.errors.TokenError:  # DuckDB will say what is wrong
        return Facts("", ())
    digest = xxhash.xxh3_64_hexdigest(repr([(token.token_type.name, token.text) for token in tokens]).encode())
    return Facts(digest, tuple(sorted(filter(str.isidentifier, _tables(code.decode())))))


def _tables(sql: str) -> set[str]:
    import logging

    import sqlglot
    from sqlglot import exp

    logging.getLogger("sqlglot").setLevel(logging.ERROR)  # it warns of each statement that it leaves as text
    try:
        statements = list(filter(None, sqlglot.parse(sql, "duckdb")))
    except (sqlglot.errors.ParseError, RecursionError):
        # DuckDB knows syntax that sqlglot does not. Then any name may be a table's, but still no text in quotes.
        tokens = sqlglot.tokenize(sql, "duckdb")
        return {token.text.lower() for token in tokens if token.token_type is not sqlglot.TokenType.STRING}
    names = set()
    for statement in statements:
        if isinstance(statement, exp.Show | exp.Pragma) or statement.find(exp.Show):
            names.add(CATALOG)
        elif isinstance(statement, exp.Command) and statement.expression:  # such as EXPLAIN, before a query
            names |= {CATALOG} if statement.name.upper() == "SHOW" else _tables(_explained(statement))
        for table in statement.find_all(exp.Table):
            function = table.this.name.lower() if isinstance(table.this, exp.Func) else ""
            is_catalog = CATALOG in (table.db.lower(), table.name.lower()) or function in _CATALOG_FUNCTIONS
            if not _is_a_cte(table):
                names.add(CATALOG if is_catalog else table.name.lower())
    return names


def _explained(command: "exp.Command") -> str:
    return re.sub(r"(?i)^\s*(analy[sz]e\b|\([\w\s,]*\)(?=\s*\w))", "", command.text("expression"))


def _is_a_cte(table: "exp.Table") -> bool:
    """A CTE hides a table from what comes after it, and from itself only if it is recursive."""
    from sqlglot import exp

    child: exp.Expr = table
    while not table.db and (node := child.parent):
        visible = node.ctes if isinstance(node, exp.Query) and not isinstance(child, exp.With) else []
        if isinstance(node, exp.With):
            visible = node.expressions[: (child.index or 0) + node.recursive]
        if any(cte.alias.lower() == table.name.lower() for cte in visible):
            return True
        child = node
    return False


def remembered(code: bytes, find: Callable[[bytes], Facts]) -> Facts:
    known, key = _known(), xxhash.xxh3_128_hexdigest(code)
    if key not in known:
        known[key] = find(code)
        atexit.unregister(_save)
        atexit.register(_save)
    return known[key]


@cache
def _cache_file() -> Path:
    finder = xxhash.xxh3_64_hexdigest(Path(__file__).read_bytes())
    return platformdirs.user_cache_path("job-assets") / f"code-facts-{finder}.json"


@cache
def _known() -> dict[str, Facts]:
    try:
        return msgspec.json.decode(_cache_file().read_bytes(), type=dict[str, Facts])
    except (OSError, msgspec.DecodeError):
        return {}


def _save() -> None:
    with suppress(OSError):
        write_whole(_cache_file(), msgspec.json.encode(dict(list(_known().items())[-_MOST_REMEMBERED:])))
