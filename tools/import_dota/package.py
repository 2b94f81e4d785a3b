"""Reads the `dotaconstants` package, and completes its figures from `dotabase`."""

import json
from pathlib import Path
from typing import Any

from .dotabase import Dotabase
from .figures import figures
from .vocabulary import Json

HERO_PREFIX = "npc_dota_hero_"
TALENT_COUNT = 8


def listed(value: object) -> list[str]:
    """A field that holds one string, several, or none."""
    if isinstance(value, list):
        return [str(each) for each in value]
    return [value] if isinstance(value, str) and value else []


class Package:
    def __init__(self, root: Path, dotabase: Dotabase) -> None:
        self._root = root
        self.version: str = self.read("package.json")["version"]
        self.patch: str = self.read("build/patch.json")[-1]["name"]
        self.items: dict[str, Json] = self.read("build/items.json")
        self.abilities: dict[str, Json] = self.read("build/abilities.json")
        self.heroes: dict[str, Json] = {
            hero["name"].removeprefix(HERO_PREFIX): hero
            for hero in self.read("build/heroes.json").values()
        }
        self._kits: dict[str, Json] = self.read("build/hero_abilities.json")
        self._upgrades: dict[str, Json] = {
            row["hero_name"]: row for row in self.read("build/aghs_desc.json")
        }
        self.talents = {hero: self._talents(hero) for hero in self.heroes}
        self.item_figures = {id_: figures(entry) for id_, entry in self.items.items()}
        self.ability_figures = {id_: figures(entry) for id_, entry in self.abilities.items()}
        self.dotabase_patch = dotabase.patch
        for id_ in {id_ for hero in self.heroes for id_ in self.ability_ids(hero)}:
            dotabase.complete(id_, self.ability_figures[id_])
        for id_, found in self.item_figures.items():
            dotabase.complete(f"item_{id_}", found)

    def read(self, name: str) -> Any:
        return json.loads((self._root / name).read_text(encoding="utf-8"))

    def ability_ids(self, hero: str) -> list[str]:
        """The hero's abilities, without the nameless ones that only fill a button."""
        ids = [id_ for row in self._kits[HERO_PREFIX + hero]["abilities"] for id_ in listed(row)]
        return [id_ for id_ in dict.fromkeys(ids) if self.abilities.get(id_, {}).get("dname")]

    def _talents(self, hero: str) -> list[tuple[str, str]]:
        """Each talent's id and name, two to a tier."""
        rows = self._kits[HERO_PREFIX + hero]["talents"][:TALENT_COUNT]
        return [(row["name"], self.abilities.get(row["name"], {}).get("dname", "")) for row in rows]

    def upgrade(self, hero: str, upgrade: str) -> tuple[str, str]:
        """The ability that the Scepter or the Shard changes, and the description of the change."""
        row = self._upgrades.get(HERO_PREFIX + hero, {})
        return row.get(f"{upgrade}_skill_name", ""), row.get(f"{upgrade}_desc", "")
