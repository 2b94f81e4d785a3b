"""Compiles what only the played fight reads: how a power is cast, its area and its controls."""

from .effects import compile_cast, compile_effects
from .formula import Scope
from .package import listed
from .vocabulary import CHOICES, FIGHT_WORDS, PLAYED_REASONS, REASONS, Json, one_of, words

FIGURES = ("radius", "targets", "delay", "fight_cooldown")
AS_STATED = ("replaces", "defence", "breakable", "shares_cooldown")
FIGHT_KEYS = words("""
    fight summon_health unplayed
    cast_range cast_point channel_time passive channelled pierces_immunity dispelled_by targeted
""").union(FIGURES, AS_STATED, CHOICES)

DISPELLED_BY = {"Yes": "basic", "Strong Dispels Only": "strong", "No": "nothing"}


def compile_fight(mapping: Json, entry: Json, scope: Scope) -> Json:
    power: Json = {"unplayed": unplayed(mapping)}
    if not any(mapping.get(key) for key in ("effects", "modes", "fight")):
        return power
    stated = traits(entry) | mapping
    power |= compile_cast(mapping, scope) | casting(stated, entry, scope)
    power |= {key: stated[key] for key in (*traits(entry), *AS_STATED) if key in stated}
    if power["dispelled_by"]:
        one_of(power["dispelled_by"], frozenset(DISPELLED_BY.values()), "dispel")
    power |= {key: scope.fixed(mapping[key]) for key in FIGURES if key in mapping}
    if "summon_health" in mapping:
        power["summon_health"] = scope.compile(mapping["summon_health"]).text
    power |= {key: one_of(mapping[key], CHOICES[key], key) for key in CHOICES if key in mapping}
    return power | {"fight": compile_effects(mapping.get("fight", []), entry, scope, FIGHT_WORDS)}


def traits(entry: Json) -> Json:
    """What the package says of how the power is used. A mapping may overrule each."""
    behavior = listed(entry.get("behavior"))
    return {
        # An item with nothing to press has no behaviour.
        "passive": not behavior or "Passive" in behavior or "Attack Modifier" in behavior,
        "channelled": "Channeled" in behavior,
        "pierces_immunity": entry.get("bkbpierce") == "Yes",
        "dispelled_by": DISPELLED_BY.get("".join(listed(entry.get("dispellable")))),
        "targeted": is_targeted(entry),
    }


def is_targeted(entry: Json) -> bool:
    """Whether the power is cast on an enemy unit, as Phylactery and Linken's Sphere ask."""
    behavior = listed(entry.get("behavior"))
    on_allies_only = listed(entry.get("target_team")) == ["Friendly"]
    return "Unit Target" in behavior and "Attack Modifier" not in behavior and not on_allies_only


def casting(stated: Json, entry: Json, scope: Scope) -> Json:
    aimed = not stated["passive"] and "No Target" not in listed(entry.get("behavior"))
    defaults = {
        "cast_range": aimed and "abilitycastrange",
        "cast_point": not stated["passive"] and "abilitycastpoint",
        "channel_time": stated["channelled"] and "channel" not in stated and "abilitychanneltime",
    }
    sources = {field: key for field, key in defaults.items() if key in scope.own} | stated
    cast = {field: scope.fixed(sources[field]) for field in defaults if field in sources}
    return {field: text for field, text in cast.items() if text != "0"}


def unplayed(mapping: Json) -> list[str]:
    if "unplayed" in mapping:
        return [one_of(reason, REASONS, "reason") for reason in mapping["unplayed"]]
    played = mapping.keys() & words("fight radius targets allies")
    return [each for each in mapping.get("skip", []) if not (played and each in PLAYED_REASONS)]
