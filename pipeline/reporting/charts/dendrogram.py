"""A decision tree as a figure, which grows from left to right."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

import altair as alt
import vl_convert

from pipeline.reporting.branches import Branch

_ROW = 46  # Pixels, for a board above its words.
_CHARACTER = 7.4
_FORK = 24
_COLOURS = {"won": "#00705a", "hanged": "#b8410e", "": "#666666"}
_GUESS_COLOUR = "#1f5fa8"


def figure(trees: Mapping[str, list[Branch]], form: str) -> bytes:
    """Side by side, as a file with the suffix `form`."""
    charts = [dendrogram(roots).properties(title=heading) for heading, roots in trees.items()]
    spec = alt.hconcat(*charts, spacing=40).configure_view(stroke=None).to_dict(validate=False)
    if form == ".svg":
        return vl_convert.vegalite_to_svg(spec).encode()
    return (
        vl_convert.vegalite_to_pdf(spec)
        if form == ".pdf"
        else vl_convert.vegalite_to_png(spec, scale=2)
    )


def dendrogram(roots: list[Branch]) -> Any:
    layout = _Layout(roots)
    at = alt.X("x:Q", scale=None), alt.Y("y:Q", scale=None)
    lines = alt.Chart(alt.InlineData(layout.lines)).mark_rule(color="#999999", strokeCap="square")
    labels = alt.Chart(alt.InlineData(layout.labels)).encode(*at)
    boards = labels.mark_text(align="left", dy=-11, fontSize=12, font="monospace", fontWeight=700)
    words = labels.mark_text(align="left", dy=9, fontSize=12)
    return alt.layer(
        lines.encode(*at, x2="x2:Q", y2="y2:Q"),
        boards.encode(text="board:N"),
        words.encode(text="words:N", color=alt.Color("colour:N", scale=None)),
    ).properties(width=layout.width, height=layout.height)


class _Layout:
    """Each leaf has a row, and each other board stands level with its first child."""

    def __init__(self, roots: list[Branch]) -> None:
        self.labels: list[dict[str, object]] = []
        self.lines: list[dict[str, float]] = []
        self._widths = list(_level_widths(roots))
        self._rows = count(1)
        for root in roots:
            self._place(root, 0)
        self.width = sum(self._widths) + _FORK * (len(self._widths) - 1)
        self.height = (next(self._rows) - 0.5) * _ROW

    def _place(self, branch: Branch, level: int) -> float:
        left = sum(self._widths[:level]) + _FORK * level
        right = left + self._widths[level]
        below = [self._place(child, level + 1) for child in branch.children]
        y = below[0] if below else next(self._rows) * _ROW - _ROW / 2
        colour = _COLOURS.get(branch.ending, _GUESS_COLOUR)
        board, words = _texts(branch)
        self.labels.append({"x": left, "y": y, "board": board, "words": words, "colour": colour})
        self.lines.append({"x": left - _FORK / 2 * bool(level), "x2": right, "y": y, "y2": y})
        if below:
            fork = right + _FORK / 2
            self.lines.append({"x": right, "x2": fork, "y": y, "y2": y})
            self.lines.append({"x": fork, "x2": fork, "y": y, "y2": below[-1]})
        return y


def _texts(branch: Branch) -> tuple[str, str]:
    """Blanks are set apart, so that they can be counted."""
    board = "\N{NO-BREAK SPACE}".join(branch.pattern) + branch.missed
    return board, ": ".join(filter(None, [branch.words, branch.ending]))


def _level_widths(level: list[Branch]) -> Iterator[float]:
    while level:
        yield _CHARACTER * max(len(text) for branch in level for text in _texts(branch))
        level = [child for branch in level for child in branch.children]
