"""A stat block as it is printed."""

from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
FRACTIONS = {0.125: "1/8", 0.25: "1/4", 0.5: "1/2"}


class BadData(Exception):
    """A package does not hold what the importer expects."""


@dataclass(frozen=True)
class Block:
    id: str
    text: str


def modifier(score: int) -> int:
    return (score - 10) // 2


def rating(challenge: float) -> str:
    return FRACTIONS.get(challenge, f"{challenge:g}")


def field(label: str, *lists: list[str]) -> list[str]:
    """A line of the heading, unless its lists are all empty."""
    values = "; ".join(", ".join(values) for values in lists if values)
    return [f"{label} {values}"] if values else []


def section(heading: str, entries: list[str]) -> list[str]:
    return [heading, *entries] if entries else []


def paragraphs(text: str) -> str:
    return "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())
