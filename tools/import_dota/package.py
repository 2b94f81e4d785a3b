"""Reads the `dotaconstants` package, whose figures are strings in several spellings."""

import json
import re
from pathlib import Path
from typing import Any

from .vocabulary import Json

HERO_PREFIX = "npc_dota_hero_"
NUMBER = re.compile(r"\d*\.?\d+")
TALENT_COUNT = 8

Figures = dict[str, list[float]]


def ranks(value: object) -> list[float]:
    """A figure at each rank: `["5%", "8%"]`, `"5 / 8"` and `5` are all read."""
    text = " ".join(map(str, value)) if isinstance(value, list) else str(value)
    return [float(number) for number in re.findall(r"-?\d*\.?\d+", text)]


def numbers_in(text: str) -> list[float]:
    """The numbers of a sentence, in order and without their signs."""
    return [float(number) for number in NUMBER.findall(text)]


def figures(entry: Json) -> Figures:
    """The figures of an ability or an item by key, with its cooldown and costs."""
    found = {row["key"].lower(): ranks(row["value"]) for row in entry.get("attrib", [])}
    for key in ("cd", "mc", "hc", "dmg"):
        if entry.get(key):
            found[key] = ranks(entry[key])
    return {key: values for key, values in found.items() if values}


def listed(value: object) -> list[str]:
    """A field that holds one string, several, or none."""
    if isinstance(value, list):
        return [str(each) for each in value]
    return [value] if isinstance(value, str) and value else []


class Package:
    def __init__(self, root: Path) -> None:
        def read(name: str) -> Any:
            return json.loads((root / name).read_text(encoding="utf-8"))

        self.version: str = read("package.json")["version"]
        self.patch: str = read("build/patch.json")[-1]["name"]
        self.items: dict[str, Json] = read("build/items.json")
        self.abilities: dict[str, Json] = read("build/abilities.json")
        self.heroes: dict[str, Json] = {
            hero["name"].removeprefix(HERO_PREFIX): hero
            for hero in read("build/heroes.json").values()
        }
        self._kits: dict[str, Json] = read("build/hero_abilities.json")
        self._upgrades: dict[str, Json] = {
            row["hero_name"]: row for row in read("build/aghs_desc.json")
        }

    def ability_ids(self, hero: str) -> list[str]:
        """The hero's abilities, without the nameless ones that only fill a button."""
        ids = [id_ for row in self._kits[HERO_PREFIX + hero]["abilities"] for id_ in listed(row)]
        return [id_ for id_ in dict.fromkeys(ids) if self.abilities.get(id_, {}).get("dname")]

    def talents(self, hero: str) -> list[tuple[str, str]]:
        """Each talent's id and name, two to a tier."""
        rows = self._kits[HERO_PREFIX + hero]["talents"][:TALENT_COUNT]
        return [(row["name"], self.abilities.get(row["name"], {}).get("dname", "")) for row in rows]

    def upgrade(self, hero: str, upgrade: str) -> tuple[str, str]:
        """The ability that the Scepter or the Shard changes, and the description of the change."""
        row = self._upgrades.get(HERO_PREFIX + hero, {})
        return row.get(f"{upgrade}_skill_name", ""), row.get(f"{upgrade}_desc", "")
