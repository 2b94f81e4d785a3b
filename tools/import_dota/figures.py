"""The figures of an ability or an item: by rank, with their growth and their upgrades."""

import re
from dataclasses import dataclass, field

from .vocabulary import UPGRADES, Json, MappingError

NUMBER = re.compile(r"\d*\.?\d+")

# The package's short names for the game's keys.
SHORT_KEYS = {
    "abilitycooldown": "cd",
    "abilitymanacost": "mc",
    "abilityhealthcost": "hc",
    "abilitydamage": "dmg",
}


def ranks(value: object) -> list[float]:
    """A figure at each rank: `["5%", "8%"]`, `"5 / 8"` and `5` are all read."""
    text = " ".join(map(str, value)) if isinstance(value, list) else str(value)
    return [float(number) for number in re.findall(r"-?\d*\.?\d+", text)]


def numbers_in(text: str) -> list[float]:
    """The numbers of a sentence, in order and without their signs."""
    return [float(number) for number in NUMBER.findall(text)]


def package_key(game_key: str) -> str:
    return SHORT_KEYS.get(game_key.lower(), game_key.lower())


@dataclass
class Figure:
    """`values` + `hero_levelup` × floor(level / `levelup_interval`), then the upgrades."""

    values: list[float]
    hero_levelup: float = 0
    levelup_interval: float = 1
    # In the game's notation: `+5`, `-20%`, `x2` or `=3`.
    upgrades: dict[str, str] = field(default_factory=dict)

    def part(self, name: str) -> object:
        """The part that the game's files call `name`."""
        if name == "value":
            return self.values
        if name in ("hero_levelup", "levelup_interval"):
            return getattr(self, name)
        return self.upgrades.get(upgrade_of(name))

    def set_part(self, name: str, value: object) -> None:
        if name == "value":
            self.values = ranks(value)
        elif name in ("hero_levelup", "levelup_interval"):
            setattr(self, name, ranks(value)[0])
        elif value is None:
            del self.upgrades[upgrade_of(name)]
        else:
            self.upgrades[upgrade_of(name)] = str(value)


Figures = dict[str, Figure]
EXTRA_PARTS = ("hero_levelup", "levelup_interval", "special_bonus_scepter", "special_bonus_shard")


def upgrade_of(part: str) -> str:
    upgrade = part.removeprefix("special_bonus_")
    if upgrade not in UPGRADES:
        raise MappingError(f"a figure has no part {part!r}")
    return upgrade


def figures(entry: Json) -> Figures:
    """The figures of a `dotaconstants` ability or item by key, with its cooldown and costs."""
    found = {row["key"].lower(): ranks(row["value"]) for row in entry.get("attrib", [])}
    for key in SHORT_KEYS.values():
        if entry.get(key):
            found[key] = ranks(entry[key])
    return {key: Figure(values) for key, values in found.items() if values}
