"""Whether Jboard's categories form a tree. A break is reported, and holds no other table back."""

from graphlib import CycleError, TopologicalSorter

from job_assets.storage.lake import Lake
from job_assets.warehouse.queries import executed
from job_assets.warehouse.snapshot import Snapshot

_LISTED = 10


def broken_categories(lake: Lake) -> list[str]:
    with executed(Snapshot(lake), "SELECT id, parent_id FROM jboard.categories WHERE removed_on IS NULL") as result:
        parents = dict(result.fetchall())
    problems = []
    if orphans := sorted(child for child, parent in parents.items() if parent and parent not in parents):
        problems.append(f"The parents of {len(orphans)} categories do not exist: {', '.join(orphans[:_LISTED])}.")
    try:
        TopologicalSorter({child: [parent] for child, parent in parents.items() if parent}).prepare()
    except CycleError as error:
        problems.append(f"These categories are their own ancestors: {', '.join(sorted({*error.args[1]})[:_LISTED])}.")
    return problems
