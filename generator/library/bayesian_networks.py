"""D-separation in Bayesian networks."""

from collections import deque

from drillbook.generator.formula.functions import FunctionGroup

GROUP = FunctionGroup("Bayes")
MAX_EDGE_COUNT = 100


def _to_edges(edges: list[list[str]]) -> tuple[tuple[str, str], ...]:
    if len(edges) > MAX_EDGE_COUNT:
        raise ValueError(f"active_paths() takes up to {MAX_EDGE_COUNT} edges, got {len(edges)}")
    for edge in edges:
        if not isinstance(edge, list) or len(edge) != 2 or edge[0] == edge[1]:
            raise ValueError(
                f"active_paths(): an edge is two different names, [from, to], got {edge!r:.60}"
            )
    return tuple((str(source), str(target)) for source, target in edges)


@GROUP.register("active_paths", "edges", "source", "observed", "colliders")
def find_active_paths(
    edges: list[list[str]], source: str, observed: list[str], has_collider_rule: bool = True
) -> dict[str, list[str]]:
    """For each unobserved node of a Bayesian network that is not d-separated from `source`, a
    shortest open path to it. With `colliders` false, a collider is wrongly treated as a chain."""
    arrows = _to_edges(edges)
    ancestors = set(observed)
    while parents := {parent for parent, child in arrows if child in ancestors} - ancestors:
        ancestors |= parents
    # A move is (from, to, whether it follows the arrow).
    moves = [(a, b, True) for a, b in arrows] + [(b, a, False) for a, b in arrows]
    queue = deque([([source], False)])
    visited = {(source, False), (source, True)}
    paths: dict[str, list[str]] = {}
    while queue:
        path, has_incoming_arrow = queue.popleft()
        node = path[-1]
        if node != source and node not in observed:
            paths.setdefault(node, path)
        for start, end, is_forward in moves:
            is_collider = has_collider_rule and has_incoming_arrow and not is_forward
            is_open = node in ancestors if is_collider else node not in observed
            if start == node and is_open and (end, is_forward) not in visited:
                visited.add((end, is_forward))
                queue.append(([*path, end], is_forward))
    return paths
