"""Fills in the templates of Foundry VTT, in which the package of SRD 5.2 keeps its sentences.

`[[/damage average]]` stands for figures that are in the power's "activities".
"""

import html
import re
from dataclasses import dataclass
from functools import reduce
from typing import Any

from .block import BadData, Json, modifier

TEMPLATE = re.compile(r"\[\[(?P<command>.*?)\]\](?:\{(?P<label>.*?)\})?")
REFERENCE = re.compile(r"&[Rr]eference\[(?P<name>.*?)(?: apply=\w+)?\](?:\{(?P<label>.*?)\})?")
ABILITY_NAMES = {
    "str": "Strength",
    "dex": "Dexterity",
    "con": "Constitution",
    "int": "Intelligence",
    "wis": "Wisdom",
    "cha": "Charisma",
}
# Stands for a figure that the package has lost, such as a weapon's reach.
UNKNOWN = "some"


@dataclass(frozen=True)
class Power:
    """A trait or an action of a monster."""

    monster: Json
    power: Json
    finesse: set[str]

    def text(self) -> str:
        template = html.unescape(self.power["description"]).partition("Foundry Note")[0]
        filled = TEMPLATE.sub(self.fill, template)
        text = REFERENCE.sub(lambda match: match["label"] or match["name"], filled)
        # Some sentences have these words beside the template that also gives them.
        text = re.sub(r"(Melee|Ranged) Attack Roll: (Melee|Ranged)", r"\1", text)
        return text.replace("damage damage", "damage")

    def fill(self, template: re.Match[str]) -> str:
        verb, *words = template["command"].split()
        options = dict(word.split("=", 1) for word in words if "=" in word)
        words = [word for word in words if "=" not in word]
        wanted = options.get("activity")
        match verb, words:
            case "lookup", ["@name", *_]:
                return str(self.monster["name"]).lower()
            case "lookup", [path, *style]:
                value = self.lookup(path[1:], self.activity(wanted))
                return value.capitalize() if "capitalize" in style else value
            case "/attack", _:
                return self.attack(self.activity(wanted, "attack"))
            case "/damage", [dice, *more] if dice[0].isdigit():
                kinds = [options.get("type"), *more]
                return amount(dice, 0, [kind for kind in kinds if kind and kind != "average"])
            case "/damage", _:
                damage = self.damage(self.activity(wanted, "damage"))
                return f"Hit: {damage}" if "extended" in words else damage
            case "/healing", _:
                return self.healing(self.activity(wanted, "healing"))
            case "/save", _:
                activity = self.activity(wanted, "save")
                ability = ABILITY_NAMES[activity["save"]["ability"][0]]
                return f"DC {self.dc(activity, 'save')} {ability} saving throw"
            case "/check", _:
                return "ability check"
            case "/item", [link] if link.startswith(".") and not template["label"]:
                return "a spell"
            case "/item" | "/r", _:
                return template["label"] or " ".join(words).partition("#")[0]
        raise BadData(f"{self.monster['slug']} has the unknown template {template[0]}")

    def activity(self, wanted: str | None, having: str = "id") -> Json:
        """The activity of that id, or else the first that has such figures."""

        def suits(activity: Json) -> bool:
            figures = activity.get(having)
            return bool(figures and (having != "damage" or figures["parts"]))

        own = list(filter(suits, self.power["activities"]))
        return next(
            (activity for activity in own if activity["id"] == wanted), own[0] if own else {}
        )

    def lookup(self, path: str, activity: Json) -> str:
        match path.split("."):
            case ["attributes", "spell", "dc"]:
                ability = self.monster["spellcasting_ability"]
                return str(8 + self.trained(ability)) if ability else UNKNOWN
            case ["abilities", ability, "dc"]:
                return str(8 + self.trained(ability))
            case ["skills", "ath", "passive"]:
                return str(10 + (self.monster["skills"].get("athletics") or self.modifier("str")))
            case ["save" | "check" as roll, "dc", _]:
                return self.dc(self.activity(activity["id"], roll), roll)
            case ["healing", "formula"]:
                return self.healing(activity)
            case ["damage", "onSave"]:
                return str(activity["damage"]["on_save"])
            case ["target", "affects", "labels", "statblock"]:
                return "each creature" if activity["target"]["template"]["type"] else "one creature"
            case keys:
                figures: Any = activity
                return str(
                    reduce(lambda value, key: (value or {}).get(key), keys, figures) or UNKNOWN
                )

    def modifier(self, ability: str) -> int:
        return 0 if ability == "none" else modifier(self.monster["ability_scores"][ability])

    def trained(self, ability: str) -> int:
        return self.modifier(ability) + int(self.monster["proficiency_bonus"])

    def dc(self, activity: Json, roll: str) -> str:
        dc = activity[roll]["dc"]
        if dc["calculation"]:
            return str(8 + self.trained(dc["calculation"]))
        return str(dc["formula"]) if dc["formula"].isdigit() else UNKNOWN

    def ability(self, activity: Json) -> str:
        """The ability behind an activity, by Foundry's rules where the package names none."""
        if activity["kind"] != "attack":
            return str(activity.get("save", {}).get("dc", {}).get("calculation") or "none")
        attack = activity["attack"]
        if attack["ability"]:
            return str(attack["ability"])
        is_natural = attack["type"]["classification"] != "weapon"
        if is_natural or any(weapon in self.power["name"] for weapon in self.finesse):
            return max("str", "dex", key=self.modifier)
        return "dex" if attack["type"]["value"] == "ranged" else "str"

    def attack(self, activity: Json) -> str:
        attack = activity["attack"]
        bonus = int(attack["bonus"]) if attack["flat"] else self.trained(self.ability(activity))
        reach = "Ranged" if attack["type"]["value"] == "ranged" else "Melee"
        return f"{reach} Attack Roll: {bonus:+}"

    def damage(self, activity: Json) -> str:
        has_weapon = activity["kind"] == "attack" and activity["damage"]["include_base"]
        return " plus ".join(
            self.part(part, activity, is_weapon=has_weapon and index == 0)
            for index, part in enumerate(activity["damage"]["parts"])
            if part["number"] or part["bonus"]
        )

    def healing(self, activity: Json) -> str:
        return self.part(activity["healing"] | {"types": []}, activity, is_weapon=False)

    def part(self, part: Json, activity: Json, is_weapon: bool) -> str:
        match part["bonus"].split("."):
            case ["@abilities", ability, "mod"]:
                bonus = self.modifier(ability)
            case ["@mod"]:
                bonus = self.modifier(self.ability(activity))
            case [""]:
                bonus = self.modifier(self.ability(activity)) if is_weapon else 0
            case _:
                bonus = int(part["bonus"])
        dice = f"{part['number']}d{part['denomination']}" if part["denomination"] else ""
        return amount(dice, bonus, part["types"])


def amount(dice: str, bonus: int, kinds: list[str]) -> str:
    """As `7 (1d8 + 3) Piercing damage`."""
    figures = str(bonus)
    if dice:
        count, sides = map(int, dice.split("d"))
        flat = f" {'+' if bonus > 0 else '−'} {abs(bonus)}" if bonus else ""
        figures = f"{max(count * (sides + 1) // 2 + bonus, 1)} ({dice}{flat})"
    return (
        f"{figures} {' or '.join(kinds).title().replace(' Or ', ' or ')} damage"
        if kinds
        else figures
    )
