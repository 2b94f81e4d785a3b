"""Compiles what abilities and items share: the cast, the effects, assumptions and reasons."""

import re

from .formula import HALVES, Scope
from .package import listed
from .vocabulary import (
    ASSUMPTIONS,
    ATTRIBUTES,
    DAMAGE_TYPES,
    DEALERS,
    FIGHT_KINDS,
    FIXED_STATS,
    NEEDS,
    REASONS,
    SHEET_FIGURES,
    SHEET_WORDS,
    Json,
    MappingError,
    Words,
    one_of,
    only_keys,
    words,
)

POWER_KEYS = words("effects cooldown mana charges channel not_refreshed max_stacks assume skip")
TYPED_KINDS = words("nuke dot burn proc illusion_proc spell_proc")
# In percent, where the game names no other.
ILLUSION_POTENCY = 20
FIXED_KINDS = words("crit block strikes") | FIGHT_KINDS.keys() - {"mana_burn"}


def compile_power(mapping: Json, entry: Json, scope: Scope) -> Json:
    """The fields that say what an ability or an item does."""
    effects = compile_effects(mapping.get("effects", []), entry, scope)
    power: Json = {"effects": effects}
    if effects or "modes" in mapping:
        power |= compile_cast(mapping, scope)
    if "max_stacks" in mapping:
        power["max_stacks"] = int(mapping["max_stacks"])
    if ("stacks" in scope.used) != ("max_stacks" in mapping):
        raise MappingError("`stacks` and `max_stacks` go together")
    assumptions = list(mapping.get("assume", []))
    if mapping.get("not_refreshed"):
        power["not_refreshed"] = True
        assumptions.append("not_refreshed")
    if scope.used & HALVES.keys() and "half_health" not in assumptions:
        assumptions.append("half_health")
    power["assume"] = [compile_assumption(text, scope) for text in assumptions]
    power["skip"] = [one_of(reason, REASONS, "reason") for reason in mapping.get("skip", [])]
    return power


def compile_cast(mapping: Json, scope: Scope) -> Json:
    defaults = {
        field: key for field, key in (("cooldown", "cd"), ("mana", "mc")) if key in scope.own
    }
    sources = defaults | mapping
    cast = {
        field: scope.fixed(sources[field])
        for field in ("cooldown", "mana", "charges", "channel")
        if field in sources
    }
    return {field: text for field, text in cast.items() if text != "0"}


def compile_effects(
    effects: list[Json], entry: Json, scope: Scope, allowed: Words = SHEET_WORDS
) -> list[Json]:
    return [each for effect in effects for each in compile_effect(effect, entry, scope, allowed)]


def compile_effect(effect: Json, entry: Json, scope: Scope, allowed: Words) -> list[Json]:
    kinds = [key for key in effect if key in allowed.kinds]
    if len(kinds) != 1:
        raise MappingError(f"an effect needs exactly one of {', '.join(allowed.kinds)}: {effect}")
    kind = kinds[0]
    only_keys(effect, allowed.kinds[kind] | {kind, "needs", "group"})
    options = compile_options(effect, scope)
    if kind == "stats":
        return [stat | options for stat in compile_stats(effect, scope, allowed.stats)]
    if kind == "dot" and "duration" not in effect:
        raise MappingError("a dot needs a duration")
    if kind in TYPED_KINDS or "type" in effect:
        stated = effect.get("type", "".join(listed(entry.get("dmg_type"))).lower())
        options["type"] = one_of(stated, DAMAGE_TYPES, "damage type")
    amount = scope.fixed(effect[kind]) if kind in FIXED_KINDS else scope.compile(effect[kind]).text
    return [{"kind": kind, "amount": amount} | options]


def compile_options(effect: Json, scope: Scope) -> Json:
    options: Json = {
        key: scope.fixed(effect[key])
        for key in ("chance", "duration", "cooldown", "mana", "per_mana")
        if key in effect
    }
    if "by" in effect:
        options["by"] = one_of(effect["by"], DEALERS, "dealer")
    if "on" in effect:
        options["on"] = one_of(effect["on"], words("attack enemy"), "occasion")
    if "needs" in effect:
        options["needs"] = one_of(effect["needs"], NEEDS, "need")
    return options | {key: effect[key] for key in ("pierces", "group") if key in effect}


def compile_stats(effect: Json, scope: Scope, allowed: frozenset[str]) -> list[Json]:
    compiled = []
    for stat, source in (effect["stats"] | illusion_stats(effect)).items():
        if stat in effect["stats"]:
            one_of(stat, allowed, "stat")
        formula = scope.compile(source)
        if stat in FIXED_STATS and (formula.sheet_figures or "duration" in effect):
            raise MappingError(f"{stat} cannot be timed or depend on the sheet")
        for figure in formula.sheet_figures:
            if feeds(stat, figure):
                raise MappingError(f"{stat} feeds {figure}, so it cannot scale with it")
        for each in ATTRIBUTES if stat == "attributes" else [stat]:
            compiled.append({"stat": each, "amount": formula.text})
    return compiled


def illusion_stats(effect: Json) -> Json:
    """What the engine needs to give illusions their share of procs and accuracy."""
    damage = effect["stats"].get("illusion_damage")
    if (damage is None) != ("count" not in effect):
        raise MappingError("`illusion_damage` and `count` go together")
    if damage is None:
        return {}
    potency = effect.get("potency", ILLUSION_POTENCY)
    return {
        "illusions": effect["count"],
        "illusion_potency": f"({effect['count']}) * ({potency})",
        "illusion_potent_damage": f"({damage}) * ({potency}) / 100",
    }


def feeds(stat: str, figure: str) -> bool:
    parts = SHEET_FIGURES[figure]
    inner = (part for part in parts if part != figure and part in SHEET_FIGURES)
    return stat in parts or any(feeds(stat, part) for part in inner)


def compile_assumption(text: str, scope: Scope) -> Json:
    parts = re.fullmatch(r"(\w+)(?:\((.+)\))?", text)
    code = one_of(parts[1] if parts else text, frozenset(ASSUMPTIONS), "assumption")
    argument = parts[2] if parts else None
    if ASSUMPTIONS[code] != (argument is not None):
        raise MappingError(f"{code} takes {'a number' if ASSUMPTIONS[code] else 'no number'}")
    return {"code": code} | ({"value": scope.fixed(argument)} if argument else {})


def without_blanks(table: Json) -> Json:
    """Drops the fields that the engine reads as empty anyway."""
    return {
        key: value
        for key, value in table.items()
        if value is not None and value is not False and value != []
    }
