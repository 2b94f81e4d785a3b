"""The decisions in overrides.toml."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Override:
    """A decision about one part of some monsters. The file's opening comment explains the keys."""

    monsters: list[str] = field(default_factory=list)
    about: str = ""
    reason: str = ""
    hp: int | None = None
    ac: int | None = None
    to_hit: int | None = None
    recharge: int | None = None
    damage: str | None = None
    turn: dict[str, int] | None = None
    one_handed: bool = False
    not_counted: list[str] = field(default_factory=list)

    def changes_nothing(self) -> bool:
        return self == Override(self.monsters, self.about, self.reason)


@dataclass(frozen=True)
class Overrides:
    entries: list[Override]
    cannot_matter: list[str]

    def of(self, monster: str) -> list[Override]:
        return [entry for entry in self.entries if monster in entry.monsters]

    def about(self, monster: str, part: str) -> Override:
        """The override of that part, or an empty one."""
        return next((entry for entry in self.of(monster) if entry.about == part), Override())


def load() -> Overrides:
    file = tomllib.loads(Path(__file__).with_name("overrides.toml").read_text(encoding="utf-8"))
    return Overrides([Override(**entry) for entry in file["override"]], file["cannot_matter"])
