"""Names that a release has had, and what each stands for now. No entry is ever removed."""

OLD_REWRITE_NAMES = {
    "elementwise-at-rank-4": "elementwise-at-preferred-rank",
    "axis-op-at-rank-4": "axis-op-at-preferred-rank",
    "reduction-at-rank-4": "reduction-at-preferred-rank",
    "gather-at-rank-4": "gather-at-preferred-rank",
    "pad-at-rank-4": "pad-at-preferred-rank",
    "expand-at-rank-4": "expand-at-preferred-rank",
    "tile-at-rank-4": "tile-at-preferred-rank",
    "transpose-at-rank-4": "transpose-at-preferred-rank",
    "compute-as-float32": "compute-in-preferred-type",
}
OLD_PASS_NAMES: dict[str, str] = {}


def rewrite_name(given: str) -> str:
    return OLD_REWRITE_NAMES.get(given, given)


def pass_name(given: str) -> str:
    return OLD_PASS_NAMES.get(given, given)
