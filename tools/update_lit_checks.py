"""Rewrites the CHECK lines of lit tests from what the compiler now makes of their cases.

Write only the input IR, run this, and read what it wrote: it records, and does not judge.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from lit_cases import SEPARATOR, Case, runs_in

from onnxc.dialects.errors import OnnxcError
from onnxc.pipelines.ir_text import print_ir

# A file with this line in it is left alone.
KEEP = "// NOTE: update_lit_checks.py does not write these checks."

_LONGEST_IN_FULL = 20  # lines; of a longer result, only the telling ops are checked
_OPENING = 12  # ops
_PLUMBING = ("Constant", "Reshape", "Retype")
_ANYTHING = "{{.*}}"

_VALUE = re.compile(r"%(\w+)")
_DEFINITION = re.compile(r"(%\w+(?:, %\w+)*) = \w+\.(\w+)")
_BETWEEN_WORDS = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{3})")
_LONG_ARRAY = re.compile(r"\{value = (?:elided|dense<\w+\[[^\]]*\], \[[^\]]{40,}\]>)\}")
# The last digits of a computed constant differ between numpy builds.
_LAST_DIGITS = re.compile(r"(?<=\d\.\d{4})\d{2,}")


def _kind(line: str) -> str:
    found = _DEFINITION.match(line)
    return found[2] if found else ""


def _telling(lines: Sequence[str]) -> list[int]:
    """The places of the lines that are worth a check."""
    if len(lines) <= _LONGEST_IN_FULL:
        return list(range(len(lines)))
    kinds = list(map(_kind, lines))
    places = [place for place, kind in enumerate(kinds) if kind not in _PLUMBING]
    if len(places) <= _LONGEST_IN_FULL:
        return places
    # After the opening, only the first op of each kind: FileCheck would take no other for it.
    opening = _OPENING + kinds.count("Input")
    later = [p for p in places[opening:] if not kinds[p] or kinds.index(kinds[p]) == p]
    return places[:opening] + later


def _pattern(line: str, captures: dict[str, str], counts: Counter[str]) -> str:
    """Names each value that the line defines after its op. Any other is known, or skipped."""

    def define(value: re.Match[str]) -> str:
        kind = _kind(line)
        stem = "C" if kind == "Constant" else _BETWEEN_WORDS.sub("_", kind).upper()
        counts[stem] += 1
        captures[value[1]] = stem + (f"_{counts[stem]}" if counts[stem] > 1 else "")
        return f"%[[{captures[value[1]]}:.*]]"

    def use(value: re.Match[str]) -> str:
        return f"%[[{captures[value[1]]}]]" if value[1] in captures else f"%{_ANYTHING}"

    defined = found[1] if (found := _DEFINITION.match(line)) else ""
    rest = _LONG_ARRAY.sub(_ANYTHING, line.removeprefix(defined)).replace("[[", r"{{\[\[}}")
    if _kind(line) == "Constant":
        rest = _LAST_DIGITS.sub("{{[0-9]*}}", rest)
    rest = _VALUE.sub(use, rest)
    return _VALUE.sub(define, defined) + rest


def checks_for(case: Case) -> Iterator[str]:
    printed = print_ir(case.after()[0], locations=False, weights=False)
    lines = [line.strip() for line in printed.strip().splitlines()[1:-1]]
    key, name = case.subject
    yield f'// CHECK-LABEL: {key} = "{name}", case = "{case.attributes["case"]}"'
    captures: dict[str, str] = {}
    counts: Counter[str] = Counter()
    previous = -1
    for place in _telling(lines):
        directive = "CHECK-NEXT:" if place == previous + 1 else "CHECK:"
        yield f"// {directive:12} {_pattern(lines[place], captures, counts)}"
        previous = place


def updated(text: str) -> str:
    if KEEP in text:
        return text
    run, parts = runs_in(text)[0], []
    for part in text.split(SEPARATOR):
        bare = re.sub(r"(?m)^// CHECK.*\n", "", part)
        comments, keyword, module = bare.partition("builtin.module")
        checks = "".join(f"{check}\n" for check in checks_for(Case(bare, run)))
        parts.append(comments + checks + keyword + module)
    return SEPARATOR.join(parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, help=".mlir files, or folders of them")
    for path in parser.parse_args().paths:
        for file in sorted(path.rglob("*.mlir")) if path.is_dir() else [path]:
            try:
                text = file.read_text(encoding="utf-8")
                if (new := updated(text)) != text:
                    file.write_text(new, encoding="utf-8")
                    print(f"updated {file}")
            except (OSError, OnnxcError) as error:
                parser.exit(1, f"{file}: {error}\n")


if __name__ == "__main__":
    main()
