"""Compiles the shop, the neutral artifacts and the enchantments."""

from .effects import POWER_KEYS, compile_effects, compile_power, without_blanks
from .fight import FIGHT_KEYS, compile_fight
from .formula import Scope
from .heroes import PRIMARY
from .package import Package
from .vocabulary import UPGRADES, Json, MappingError, one_of, only_keys, words

ENCHANTMENT_PREFIX = "enhancement_"
PLAIN_KEYS = ("boots", "banned", "consumed", "family", "unsellable", "from_minute")
ITEM_KEYS = (
    POWER_KEYS
    | FIGHT_KEYS
    | words("name nicknames stats modes ignore grants parts alternatives")
    | frozenset(PLAIN_KEYS)
)
CAST_KEYS = words("cd mc hc abilitycastrange abilitycastpoint abilitychanneltime")


def compile_items(package: Package, shop: Json, mappings: Json) -> list[Json]:
    places = item_places(shop)
    only_keys(mappings, frozenset(places))
    items, errors = [], []
    for id_, place in sorted(places.items()):
        try:
            if id_ not in mappings:
                raise MappingError("no mapping")
            items.append(compile_item(package, id_, mappings[id_], place))
        except MappingError as error:
            errors.append(f"{id_}: {error}")
    if errors:
        raise MappingError("\n".join(errors))
    return items


def item_places(shop: Json) -> dict[str, Json]:
    """Where each item comes from, and for a neutral one, when and for whom."""
    places: dict[str, Json] = {id_: {"kind": "shop"} for id_ in shop["shop"]}
    for tier in shop["neutral_tiers"]:
        minute = tier["from_minute"]
        for id_ in (id_ for pool in tier["pools"] for id_ in pool):
            places[id_] = {"kind": "artifact", "offers": [{"minute": minute, "rank": 1}]}
        for primary, ranks in tier["enchantment_levels"].items():
            for name, rank in ranks.items():
                blank = {"kind": "enchantment", "offers": []}
                offer = {"minute": minute, "rank": rank, "primary": PRIMARY[primary]}
                places.setdefault(ENCHANTMENT_PREFIX + name, blank)["offers"].append(offer)
    return places


def compile_item(package: Package, id_: str, mapping: Json, place: Json) -> Json:
    only_keys(mapping, ITEM_KEYS)
    entry = package.items[id_]
    scope = Scope(own=package.item_figures[id_])
    modes = [
        without_blanks({"id": mode, "effects": compile_effects(effects, entry, scope)})
        for mode, effects in mapping.get("modes", {}).items()
    ]
    stats = compile_effects([{"stats": mapping.get("stats", {})}], entry, scope)
    power = compile_power(mapping, entry, scope)
    played = Scope(own=scope.own)
    fight = compile_fight(mapping, entry, played)
    check_decided(mapping, entry, scope, played.used)
    grants = one_of(mapping["grants"], UPGRADES, "upgrade") if "grants" in mapping else None
    return without_blanks(
        {
            "id": id_,
            "name": mapping.get("name", entry["dname"]),
            "nicknames": mapping.get("nicknames", []),
            **place,
            "cost": entry["cost"] or 0,
            "parts": parts(entry, mapping),
            **{key: mapping.get(key) for key in PLAIN_KEYS},
            "grants": grants,
            "stats": stats,
            "modes": modes,
            **power,
            **fight,
        }
    )


def parts(entry: Json, mapping: Json) -> list[list[str]]:
    """What the item is built from, each part with the items that can stand in for it."""
    components = mapping.get("parts", entry.get("components") or [])
    named = [id_ for id_ in components if id_ and not id_.startswith("recipe_")]
    return [[id_, *mapping.get("alternatives", {}).get(id_, [])] for id_ in named]


def check_decided(mapping: Json, entry: Json, scope: Scope, played: set[str]) -> None:
    keys = scope.own.keys() - CAST_KEYS
    ignored = set(mapping.get("ignore", "").split())
    if undecided := keys - scope.used - played - ignored:
        raise MappingError(f"undecided keys: {' '.join(sorted(undecided))}")
    if stale := (ignored - scope.own.keys()) | (ignored & (scope.used | played)):
        raise MappingError(f"ignored keys that are used or gone: {' '.join(sorted(stale))}")
    decisions = mapping.keys() & words("effects modes skip grants stats")
    if entry.get("abilities") and not decisions:
        raise MappingError("its actives and passives are undecided")
