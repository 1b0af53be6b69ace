"""A change to the graph shows in review. To accept one: python -m job_assets_tests.defs.test_asset_graph"""

from pathlib import Path
from tempfile import TemporaryDirectory

from job_assets.core.home import Home
from job_assets.defs.wiring import all_definitions

SNAPSHOT = Path(__file__).with_name("asset_graph.txt")


def drawn(home):
    graph, lines = all_definitions(home).resolve_asset_graph(), []
    for node in sorted(graph.asset_nodes, key=lambda node: node.key.path):
        lines.append(f"{node.key.to_user_string()} ({node.group_name}{', partitioned' * node.is_partitioned})")
        lines += sorted(f"  from {key.to_user_string()}" for key in node.parent_keys)
        if checks := sorted(key.name for key in node.check_keys):
            lines.append(f"  checks {', '.join(checks)}")
    return "\n".join(lines) + "\n"


def test_the_graph_is_as_it_was_last_reviewed(warehouse):
    assert drawn(warehouse.home) == SNAPSHOT.read_text(), __doc__


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        SNAPSHOT.write_text(drawn(Home.open(folder)))
