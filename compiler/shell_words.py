"""Commands that can be pasted into cmd, PowerShell and sh alike."""

import re
from collections.abc import Iterable

_BARE = re.compile(r"[\w./:=+-][\w./:=+@-]*", re.ASCII)
# One of the shells acts on each of these inside double quotes. PowerShell takes curly ones too.
_ACTIVE = re.compile(r'["$%`!“”„]|\\(?=\\|$)')


def escaped(name: str) -> str:
    """A model's name in characters on which no shell acts. Options take it so too."""
    return "".join(
        c if c.isprintable() and not _ACTIVE.match(c) else f"\\u{ord(c):04x}" for c in name
    )


def own_name(typed: str, names: Iterable[str]) -> str:
    """The name that was typed as it is, or `escaped`. With none such, what was typed."""
    known = list(names)
    return typed if typed in known else next((n for n in known if escaped(n) == typed), typed)


def command(words: Iterable[str]) -> str:
    """A word that no one quoting keeps as text in all three is left for the user to fill in."""

    def quoted(word: str) -> str:
        if not word.isprintable() or _ACTIVE.search(word):
            flag = re.match(r"--[\w-]+=", word)
            return f"{flag[0] if flag else ''}AS_BEFORE"
        # PowerShell parts a word such as -oout.onnx at its dot.
        is_bare = _BARE.fullmatch(word) and not re.match(r"-\w.", word)
        return word if is_bare else f'"{word}"'

    return " ".join(map(quoted, words))
