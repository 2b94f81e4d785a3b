"""A stat block as a scenario's fighter."""

import re

from . import prose, source
from .offence import offence, plain
from .overrides import Overrides
from .source import ARMOR_CLASS, HIT_POINTS, Json

DEFAULT_HP = DEFAULT_AC = 10


def fighter(block: Json, book: Overrides) -> Json:
    """The fighter, without the keys that are at their defaults."""
    magic_weapons = any(makes_weapons_magical(trait) for trait in traits(block))
    harm = offence(block, book, magic_weapons)
    defences, other_defences = read_defences(block)
    powers, other_traits = read_traits(block)
    reactions = [reaction["name"] for reaction in block.get("reactions", [])]
    noted = [name for entry in book.of(block["index"]) for name in entry.not_counted]
    left_out = other_traits + harm.not_counted + reactions + other_defences + noted
    hp = book.about(block["index"], HIT_POINTS).hp or block["hit_points"]
    ac = book.about(block["index"], ARMOR_CLASS).ac or armor_class(block)
    figures = {
        "name": block["name"],
        "hp": hp if hp != DEFAULT_HP else None,
        "ac": ac if ac != DEFAULT_AC else None,
        "attacks": harm.attacks,
        "actions": harm.actions,
        "legendary_attacks": harm.legendary_attacks,
        "saves": present(source.saves(block)),
        **defences,
        **powers,
        "not_counted": [name for name in dict.fromkeys(left_out) if name not in book.cannot_matter],
    }
    return present(figures)


def present(figures: Json) -> Json:
    return {key: value for key, value in figures.items() if value}


def armor_class(block: Json) -> int:
    """With all that the monster wears, and without spells and conditions."""
    ways = [entry for entry in block["armor_class"] if entry["type"] not in ("spell", "condition")]
    return max(int(entry["value"]) for entry in ways or block["armor_class"])


def traits(block: Json) -> list[Json]:
    return list(block.get("special_abilities", []))


def makes_weapons_magical(trait: Json) -> bool:
    return "weapon attacks are magical" in trait["desc"]


def read_traits(block: Json) -> tuple[Json, list[str]]:
    """The traits that the duel has a rule for, and the names of the others."""
    powers: Json = {}
    others = []
    for trait in traits(block):
        name, text = plain(trait["name"]), trait["desc"]
        if re.search("advantage on saving throws against (all other )?spells and", text):
            powers["magic_resistance"] = True
        if name == "Legendary Resistance":
            powers["legendary_resistance"] = trait["usage"]["times"]
        elif name == "Regeneration":
            hp, stopped_by = prose.regeneration(text)
            powers["regeneration"] = present({"hp": hp, "stopped_by": stopped_by})
        elif not (
            name == "Magic Resistance"
            or makes_weapons_magical(trait)
            or "(included in the attack" in text
        ):
            others.append(name)
    return powers, others


def read_defences(block: Json) -> tuple[Json, list[str]]:
    """Resistances, immunities and vulnerabilities, and those that the duel has no rule for."""
    defences: Json = {}
    nonmagical: Json = {}
    others = []
    for key, title in [
        ("resistances", "Resistance"),
        ("immunities", "Immunity"),
        ("vulnerabilities", "Vulnerability"),
    ]:
        for text in block[f"damage_{key}"]:
            if re.fullmatch(prose.TYPE, text):
                defences.setdefault(key, []).append(text)
            elif defence := prose.nonmagical(text):
                nonmagical[key], nonmagical["except"] = defence
            else:
                others.append(f"{title} to {text}")
    return defences | {"nonmagical": present(nonmagical)}, others
