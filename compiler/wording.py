"""Pieces of text that the terminal and the reports share."""


def inert(text: str) -> str:
    """With escapes for control characters, which could move the cursor or reorder the text."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
