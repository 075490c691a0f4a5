"""The HTML report: one file with no scripts and no links, in which a model's text is escaped."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from onnxc.reports.drawing import drawing, text
from onnxc.reports.json_report import Report
from onnxc.reports.regions import Region
from onnxc.results.shared_sizes import InputAxis, in_words
from onnxc.wording import counted

_OPEN_GROUPS = 3
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_STYLE = """
:root { color-scheme: light dark; --line: #8a94a3; --before: #d9822b; --after: #2f9e6b; }
body { font: 15px/1.45 system-ui, sans-serif; max-width: 78rem; margin: auto; padding: 1rem; }
h1 { font-size: 1.5rem; } h2 { font-size: 1.15rem; margin-top: 2rem; }
h1, td, summary, h3 { overflow-wrap: anywhere; }
h3 { font: 600 .9rem ui-monospace, monospace; margin: .8rem 0 .3rem; }
table { border-collapse: collapse; }
th, td { text-align: left; vertical-align: top; padding: .25rem 1.2rem .25rem 0; }
th { white-space: nowrap; } tr { border-bottom: 1px solid #8884; }
pre { white-space: pre-wrap; background: #8882; padding: .7rem; border-radius: 6px; }
details { border-top: 1px solid #8884; padding: .4rem 0; } summary { cursor: pointer; }
small { opacity: .75; }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(19rem, 1fr)); gap: 1rem; }
figure { margin: 0; padding: .5rem; overflow: auto; max-height: 40rem; background: #8881; }
figcaption { font-weight: 600; color: var(--side); margin-bottom: .4rem; }
.before { --side: var(--before); } .after { --side: var(--after); }
svg { display: block; margin: auto; max-width: 100%; } path { fill: none; stroke: var(--line); }
rect { fill: Canvas; stroke: var(--side); }
.outside rect { stroke: var(--line); stroke-dasharray: 3; }
text { fill: CanvasText; font-size: 10px; text-anchor: middle; }
.op { font-size: 12px; font-weight: 600; }
"""


def page(report: Report, regions: Sequence[Region]) -> str:
    title = text(f"{report['model']}: {report['status']}")
    sections = {"compiled": _compilation, "checked": _checks}.get(report["status"], _failure)
    return "\n".join(
        [
            '<!doctype html><html lang="en"><meta charset="utf-8">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{title}</title><style>{_STYLE}</style><h1>{title}</h1>",
            *sections(report),
            *_regions(regions),
            f"<p><small>onnxc {text(report['onnxc_version'])}</small></p></html>\n",
        ]
    )


def _compilation(report: Report) -> Iterator[str]:
    found = report["verification"] or {"description": "skipped", "largest_error": None}
    error = (
        "" if found["largest_error"] is None else f"; largest error {found['largest_error']:.2g}"
    )
    growth = f", grown mostly through {report['grown_by']}" if report["grown_by"] else ""
    facts = [
        ("Target", report["target"]),
        ("Result", f"{report['nodes']:,} nodes at opset {report['opset']}"),
        ("Size", f"{report['source_bytes']:,} to {report['bytes']:,} bytes{growth}"),
        ("Verification", found["description"] + error),
        *[("Unchanged", "the source is itself the result")] * report["unchanged"],
        *(("Untested", f"{each['op_type']} {each['node']!r}") for each in report["untested"]),
        *(("Warning", warning) for warning in report["warnings"]),
        *(("Approximate", f"{name}: {bound}") for name, bound in report["approximations"].items()),
        *(
            ("Assumes", in_words(name, [InputAxis(**each) for each in axes]))
            for name, axes in report["shared_sizes"].items()
        ),
    ]
    rows = "".join(f"<tr><th>{name}</th><td>{text(value)}</td></tr>" for name, value in facts)
    yield f"<table>{rows}</table><h2>Inputs and outputs</h2>"
    ports = [
        (role, _port(port, "source_"), _port(port, ""))
        for role in ("input", "output")
        for port in report[f"{role}s"]
    ]
    yield _table(("", "In the source", "In the result"), ports)
    if code := [*(change["code"] for change in report["changes"]), *report["usage"]]:
        yield _block("\n".join(code))


def _port(port: Report, prefix: str) -> str:
    sizes = ", ".join(map(str, port[f"{prefix}shape"]))
    return f"{port[f'{prefix}name']}: {port[f'{prefix}dtype']}[{sizes}]"


_VERDICTS = {
    "runs": "fine as it stands",
    "wrong": "does not run correctly",
    "untested": "not known to run correctly",
}


def _checks(report: Report) -> Iterator[str]:
    for check in report["checks"]:
        verdict = _VERDICTS[check["verdict"]]
        yield f"<h2>{text(check['target'])}: {verdict}, judged by {check['decided_by']}</h2>"
        groups = defaultdict(list)
        for finding in check["findings"]:
            row = finding["op_type"], finding["node"], finding["shapes"]
            groups[finding["reason"], finding["verdict"], finding["fixable"]].append(row)
        for (reason, verdict, fixable), rows in groups.items():
            note = f"{len(rows)} × {verdict}; onnxc {'can' if fixable else 'cannot'} fix this"
            yield f"<details><summary>{text(reason)} <small>{note}</small></summary>"
            yield _table(("Op", "Node", "Shapes"), rows) + "</details>"
        if check["refusal"]:
            yield _block(check["refusal"])


def _failure(report: Report) -> Iterator[str]:
    yield _block(report["error"])
    if folder := report.get("culprit", {}).get("reproducer"):
        yield f"<p>A small model that shows it is in {text(folder)}.</p>"


def _regions(regions: Sequence[Region]) -> Iterator[str]:
    groups: dict[tuple[str, tuple[str, ...]], list[Region]] = defaultdict(list)
    for region in regions:
        groups[region.op_type, region.rewrites].append(region)
    if groups:
        yield f"<h2>Rewritten regions ({len(regions):,})</h2>"
    largest_first = sorted(
        groups.items(), key=lambda item: -max(len(r.before) + len(r.after) for r in item[1])
    )
    for rank, ((op_type, rewrites), group) in enumerate(largest_first):
        how = text(", ".join(rewrites) or "folded")
        yield f"<details{' open' * (rank < _OPEN_GROUPS)}>"
        yield f"<summary><b>{len(group)} × {text(op_type)}</b> <small>{how}</small></summary>"
        for region in group:
            yield f'<h3>{text(region.node)}</h3><div class="pair">'
            for side, boxes in (("before", region.before), ("after", region.after)):
                nodes = counted(sum(not box.outside for box in boxes), "node")
                yield f'<figure class="{side}"><figcaption>{side.title()}: {nodes}</figcaption>'
                yield f"{drawing(boxes)}</figure>"
            yield "</div>"
        yield "</details>"


def _table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    head = "".join(f"<th>{cell}</th>" for cell in heading)
    body = "".join(f"<tr>{''.join(f'<td>{text(cell)}</td>' for cell in row)}</tr>" for row in rows)
    return f"<table><tr>{head}</tr>{body}</table>"


def _block(lines: str) -> str:
    return "<pre>" + "\n".join(map(text, lines.split("\n"))) + "</pre>"
