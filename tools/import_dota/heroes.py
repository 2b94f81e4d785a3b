"""Compiles one hero: base figures from the package, meanings from the hero's mapping."""

import re

from .effects import POWER_KEYS, compile_effects, compile_power, without_blanks
from .fight import FIGHT_KEYS, compile_fight, is_targeted
from .figures import Figures, numbers_in
from .formula import Scope
from .package import Package, listed
from .vocabulary import (
    DAMAGING_KINDS,
    GOALS,
    REASONS,
    UPGRADES,
    Json,
    MappingError,
    one_of,
    only_keys,
    words,
)

HERO_KEYS = words(
    "nicknames goal uptime own_bash skills ultimate talents idle_talents idle_upgrades"
)
ABILITY_KEYS = POWER_KEYS | FIGHT_KEYS | words("needs follows levels damages ignore")
PRIMARY = {"str": "strength", "agi": "agility", "int": "intelligence", "all": "universal"}
BASIC_LEVELS = [1, 3, 5, 7]
ULTIMATE_LEVELS = [6, 12, 18]
DEFAULT_TURN_RATE = 0.6

# Talents that all heroes share, by the middle of their id.
PLAIN_TALENTS = {
    "hp": "health",
    "mp": "mana",
    "hp_regen": "health_regen",
    "mp_regen": "mana_regen",
    "all_stats": "attributes",
    "attack_damage": "damage",
    "attack_base_damage": "base_damage",
    "movement_speed": "move_speed",
    "mana_reduction": "mana_cost_reduction",
    **{name: name for name in words("strength agility intelligence armor attack_speed evasion")},
    **{name: name for name in words("magic_resistance lifesteal spell_lifesteal")},
}


def plain_stat(talent_id: str) -> str | None:
    middle = re.fullmatch(r"special_bonus_([a-z_]+?)_\d+", talent_id)
    return PLAIN_TALENTS.get(middle[1]) if middle else None


class HeroCompiler:
    def __init__(self, package: Package, hero: str, mapping: Json) -> None:
        self.package = package
        self.hero = hero
        self.mapping = mapping
        self.ability_ids = package.ability_ids(hero)
        self.talents = package.talents[hero]
        # The talents and upgrades that change a figure of the sheet.
        self.used: set[str] = set()
        self.used_in_fight: set[str] = set()
        # Each as `ability.key`, whether the sheet or the fight reads it.
        self.figures_used: set[str] = set()

    def compile(self) -> Json:
        mapping = self.mapping
        only_keys(mapping, HERO_KEYS | {*self.ability_ids, "bonus"})
        if missing := [
            key for key in ("goal", "uptime", "skills", "talents") if key not in mapping
        ]:
            raise MappingError(f"missing: {', '.join(missing)}")
        abilities = [self.ability(id_) for id_ in self.ability_ids]
        self.check_growth()
        talents = [self.talent(number) for number in range(1, len(self.talents) + 1)]
        entry = self.package.heroes[self.hero]
        return without_blanks(
            {
                "id": self.hero,
                "name": entry["localized_name"],
                "nicknames": sorted({*entry.get("aliases", []), *mapping.get("nicknames", [])}),
                "primary": PRIMARY[entry["primary_attr"]],
                "melee": entry["attack_type"] == "Melee",
                "goal": one_of(mapping["goal"], GOALS, "goal"),
                "own_bash": mapping.get("own_bash"),
                "uptime": mapping["uptime"],
                "base": base_figures(entry),
                "skill_order": [self.index(id_) for id_ in mapping["skills"]],
                "idle_upgrades": self.idle_upgrades(),
                "talents": talents,
                "abilities": abilities,
            }
        )

    def index(self, ability_id: str) -> int:
        return self.ability_ids.index(one_of(ability_id, frozenset(self.ability_ids), "ability"))

    def scope(self, own: Figures) -> Scope:
        return Scope(
            own=own,
            siblings={id_: self.package.ability_figures[id_] for id_ in self.ability_ids},
            talents=[numbers_in(name) for _, name in self.talents],
            upgrades={key: numbers_in(self.package.upgrade(self.hero, key)[1]) for key in UPGRADES},
        )

    def ability(self, id_: str) -> Json:
        try:
            return self._ability(id_, self.mapping.get(id_, {}), self.package.abilities[id_])
        except MappingError as error:
            raise MappingError(f"{id_}: {error}") from error

    def _ability(self, id_: str, mapping: Json, entry: Json) -> Json:
        only_keys(mapping, ABILITY_KEYS)
        if not mapping.get("effects") and not mapping.get("skip"):
            raise MappingError("undecided: give it `effects`, or `skip` with a reason")
        scope = self.scope(self.package.ability_figures[id_])
        power = compile_power(mapping, entry, scope)
        played = self.scope(scope.own)
        fight = compile_fight(mapping, entry, played)
        self.figures_used |= {
            key if "." in key else f"{id_}.{key}" for key in scope.used | played.used
        }
        self.used_in_fight |= {name.partition("_")[0] for name in played.used - scope.own.keys()}
        needs = one_of(mapping["needs"], UPGRADES, "upgrade") if "needs" in mapping else None
        if power["effects"]:
            self.used |= {name.partition("_")[0] for name in scope.used if name not in scope.own}
            self.used |= {effect.get("needs", "") for effect in power["effects"]} | {needs or ""}
        deals = any(effect.get("kind") in DAMAGING_KINDS for effect in power["effects"])
        typed = bool(listed(entry.get("dmg_type")))
        return without_blanks(
            {
                "id": id_,
                "name": entry["dname"],
                "levels": mapping.get("levels", self.levels(id_)),
                "ultimate": id_ == self.mapping.get("ultimate"),
                "follows": self.index(mapping["follows"]) if "follows" in mapping else None,
                "needs": needs,
                "targeted": is_targeted(entry),
                "counted": bool(power["effects"]),
                "fight_only": "fight" in mapping and not power["effects"],
                "damages": deals or mapping.get("damages", typed),
                **power,
                **fight,
            }
        )

    def check_growth(self) -> None:
        """Each figure that grows with the hero's level is used, or is ignored on purpose."""
        growing, ignored = set(), set()
        for id_ in self.ability_ids:
            figures = self.package.ability_figures[id_]
            growing |= {f"{id_}.{key}" for key, figure in figures.items() if figure.hero_levelup}
            ignored |= {f"{id_}.{key}" for key in self.mapping[id_].get("ignore", "").split()}
        unused = growing - self.figures_used
        if undecided := sorted(unused - ignored):
            raise MappingError(f"growing figures to use or to `ignore`: {' '.join(undecided)}")
        if stale := sorted(ignored - unused):
            raise MappingError(f"ignored figures that are used or do not grow: {' '.join(stale)}")

    def levels(self, id_: str) -> list[int]:
        if id_ == self.mapping.get("ultimate"):
            return ULTIMATE_LEVELS
        return BASIC_LEVELS if id_ in self.mapping["skills"] else []

    def talent(self, number: int) -> Json:
        id_, name = self.talents[number - 1]
        key = f"t{number}"
        stat = plain_stat(id_)
        stats = self.mapping.get("bonus", {}).get(key, {stat: key} if stat else {})
        effects = compile_effects([{"stats": stats}], {}, self.scope({}))
        counted = bool(effects) or key in self.used
        if counted == (number in self.mapping.get("idle_talents", [])):
            verdict = "is counted, yet in" if counted else "is undecided: use it, or add it to"
            raise MappingError(f"talent {key} ({name}) {verdict} `idle_talents`")
        if sorted((each - 1) // 2 for each in self.mapping["talents"]) != [0, 1, 2, 3]:
            raise MappingError("`talents` names one talent of each tier, such as [1, 4, 5, 8]")
        usual = number in self.mapping["talents"]
        return without_blanks(
            {
                "id": id_,
                "name": name,
                "usual": usual,
                "counted": counted,
                "fight_only": not counted and key in self.used_in_fight,
                "effects": effects,
            }
        )

    def idle_upgrades(self) -> list[Json]:
        idle: Json = self.mapping.get("idle_upgrades", {})
        only_keys(idle, UPGRADES)
        for upgrade in sorted(UPGRADES):
            if (upgrade in self.used) == (upgrade in idle):
                raise MappingError(f"either count the {upgrade} or list it in `idle_upgrades`")
        return [
            {"upgrade": upgrade, "reason": one_of(reason, REASONS, "reason")}
            for upgrade, reason in sorted(idle.items())
        ]


def base_figures(entry: Json) -> Json:
    return {
        "attributes": [entry[f"base_{key}"] for key in ("str", "agi", "int")],
        "gains": [entry[f"{key}_gain"] for key in ("str", "agi", "int")],
        "health": entry["base_health"],
        "health_regen": entry["base_health_regen"],
        "mana": entry["base_mana"],
        "mana_regen": entry["base_mana_regen"],
        "armor": entry["base_armor"],
        "magic_resistance": entry["base_mr"],
        "damage": [entry["base_attack_min"], entry["base_attack_max"]],
        # The package's names for these two are misleading.
        "attack_speed": entry["base_attack_time"],
        "attack_time": entry["attack_rate"],
        "move_speed": entry["move_speed"],
        "attack_range": entry["attack_range"],
        "attack_point": entry["attack_point"],
        "turn_rate": entry["turn_rate"] or DEFAULT_TURN_RATE,
    }
