"""Draws a small graph as SVG, in layers from top to bottom."""

import html
from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from onnxc.reports.regions import Box
from onnxc.wording import inert

MOST_BOXES = 400

_WIDTH, _HEIGHT, _GAP, _DROP = 150, 34, 14, 20
_MOST_CHARACTERS = 26


def text(value: object) -> str:
    return html.escape(inert(str(value)))


def drawing(boxes: Sequence[Box]) -> str:
    shown = boxes[:MOST_BOXES]
    if not shown:
        return "<p>Added by onnxc.</p>"
    places = _layout(shown)
    width = max(x for x, _ in places) + _WIDTH + 2 * _GAP
    height = max(y for _, y in places) + _HEIGHT + 2
    edges = "".join(_edge(places[j], places[i]) for i, box in enumerate(shown) for j in box.reads)
    nodes = "".join(_node(box, *place) for box, place in zip(shown, places, strict=True))
    size = f'viewBox="0 0 {width:g} {height:g}" width="{width:g}" style="min-width:{width / 3:g}px"'
    rest = f"<p>And {len(boxes) - len(shown):,} more nodes.</p>" if len(boxes) > len(shown) else ""
    return f'<svg role="img" {size}><path d="{edges}"/>{nodes}</svg>{rest}'


def _layout(boxes: Sequence[Box]) -> list[tuple[float, float]]:
    """Each box goes as low as its readers allow, and under the middle of what it reads."""
    heights = [0] * len(boxes)
    for i in reversed(range(len(boxes))):
        for j in boxes[i].reads:
            heights[j] = max(heights[j], heights[i] + 1)
    layers: dict[int, list[int]] = defaultdict(list)
    for i, height in enumerate(heights):
        layers[max(heights) - height].append(i)
    widest = max(map(len, layers.values()))
    places: dict[int, tuple[float, float]] = {}
    for depth, layer in sorted(layers.items()):
        layer.sort(key=lambda i: fmean([places[j][0] for j in boxes[i].reads] or [widest * _WIDTH]))
        for column, i in enumerate(layer):
            x = (column + (widest - len(layer)) / 2) * (_WIDTH + _GAP)
            places[i] = x + 1, depth * (_HEIGHT + _DROP) + 1
    return [places[i] for i in range(len(boxes))]


def _edge(start: tuple[float, float], end: tuple[float, float]) -> str:
    x0, y0, x1, y1 = start[0] + _WIDTH / 2, start[1] + _HEIGHT, end[0] + _WIDTH / 2, end[1]
    if y1 - y0 <= _DROP:
        return f"M{x0:g} {y0:g}L{x1:g} {y1:g}"
    aside = max(x0, x1) + _WIDTH / 2 + _GAP / 2  # round the layers that it passes
    return f"M{x0:g} {y0:g}L{aside:g} {y0 + _DROP / 2:g}V{y1 - _DROP / 2:g}L{x1:g} {y1:g}"


def _node(box: Box, x: float, y: float) -> str:
    def label(words: str, baseline: int, style: str = "") -> str:
        short = words if len(words) <= _MOST_CHARACTERS else words[: _MOST_CHARACTERS - 1] + "…"
        return f'<text x="{_WIDTH // 2}" y="{baseline}"{style}>{text(short)}</text>'

    title, detail = str(box.title), box.detail
    labels = label(title, 14, ' class="op"') + label(detail, 28) if title else label(detail, 21)
    return (
        f'<g transform="translate({x:g} {y:g})"{" class=outside" * box.outside}>'
        f"<title>{text(box.tooltip)} {text(detail)}</title>"
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="6"/>{labels}</g>'
    )
