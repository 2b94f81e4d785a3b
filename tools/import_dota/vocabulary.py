"""The closed lists that a mapping may use. tools/import_dota/README.md says what each word means."""

from typing import Any, NamedTuple

Json = dict[str, Any]


class MappingError(Exception):
    """A mapping that does not fit the package or the vocabulary."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ATTRIBUTES = ("strength", "agility", "intelligence")

STATS = words("""
    strength agility intelligence attributes
    strength_pct agility_pct intelligence_pct
    health health_pct health_regen restoration_pct
    mana mana_pct mana_regen mana_regen_pct mana_cost_reduction cooldown_reduction refreshes
    armor aura_armor buckler_armor armor_pct magic_resistance evasion status_resistance
    damage_reduction physical_reduction magic_reduction mana_shield
    damage base_damage damage_pct attack_damage_pct attack_speed attack_speed_pct attack_rate_pct
    accuracy illusion_damage lifesteal spell_lifesteal pure_lifesteal heal_per_attack
    move_speed move_speed_pct
    spell_amp ability_damage_pct spell_damage_pct outgoing_damage_pct damage_echo silenced
    armor_reduction resistance_reduction
""")

# The search settles these before it starts, so they cannot follow the sheet or a timer.
FIXED_STATS = words("cooldown_reduction refreshes pure_lifesteal")

# Figures of the sheet that a formula may be proportional to, each with the stats and figures that
# it is made of. A stat cannot scale with a figure that it feeds.
SHEET_FIGURES: dict[str, frozenset[str]] = {
    **{name: words(f"{name} {name}_pct attributes") for name in ATTRIBUTES},
    "max_health": words("health health_pct strength"),
    "max_mana": words("mana mana_pct intelligence"),
    "total_health_regen": words("health_regen strength"),
    "total_armor": words("armor aura_armor buckler_armor armor_pct agility"),
    "total_move_speed": words("move_speed move_speed_pct agility"),
    "base_attack_damage": words("base_damage strength agility intelligence"),
    "attack_damage": words("damage damage_pct attack_damage_pct base_attack_damage"),
    "attack_with_crits": words("attack_damage"),
    "attack_unless_crit": words("attack_damage"),
    "attacks_per_second": words("attack_speed attack_speed_pct attack_rate_pct agility"),
}

# Figures that are known before anything is bought.
SITUATION = words("""
    level rank stacks seconds uptime melee scepter shard base_attack_time base_move_speed
    enemy_health enemy_mana enemy_armor enemy_attack_damage enemy_attacks_per_second
""")

DAMAGE_TYPES = words("physical magical pure")
DEALERS = words("spell attack summon reflection")
UPGRADES = words("scepter shard")
NEEDS = UPGRADES | words("targeted_spell item_bash melee ranged universal") | frozenset(ATTRIBUTES)
GOALS = words("physical magic damage survival carry tank caster")

# Each kind of effect, with the options that it takes beside `needs` and `group`.
KINDS: dict[str, frozenset[str]] = {
    "stats": words("duration cooldown count potency"),
    "nuke": words("type by cooldown"),
    "dot": words("type by cooldown duration"),
    "burn": words("type by mana"),
    "proc": words("type by chance duration mana pierces cooldown per_mana"),
    "illusion_proc": words("type by chance duration pierces per_mana"),
    "spell_proc": words("type"),
    "strikes": words("cooldown"),
    "crit": words("chance duration"),
    "block": words("chance duration"),
    "heal": words("cooldown"),
    "barrier": words("type cooldown"),
    "restore": words("cooldown"),
}
DAMAGING_KINDS = words("nuke dot burn proc spell_proc strikes crit")


class Words(NamedTuple):
    """What a list of effects may hold."""

    kinds: dict[str, frozenset[str]]
    stats: frozenset[str]


SHEET_WORDS = Words(KINDS, STATS)

DISABLES = words("stun hex taunt fear root silence mute disarm break banish")
DEBUFFS = words("slow attack_slow blind weaken weaken_spells heal_reduction")
STATES = words("immune invulnerable hidden invisible ethereal undying reflect spell_block")
FIGHT_KINDS: dict[str, frozenset[str]] = {
    **dict.fromkeys(sorted(DISABLES), words("on chance cooldown")),
    **dict.fromkeys(sorted(DEBUFFS), words("duration on chance cooldown")),
    **dict.fromkeys(sorted(STATES | words("pull push leap force dispel")), words("")),
    "invisible": words("duration"),
    "purge": words("duration on"),
    "mana_burn": words("on"),
    "blink": words("duration"),
    "revive": words("duration"),
}
FIGHT_STATS = words("""
    attack_range cast_range area slow_resistance cleave damage_return
    chain chain_targets true_sight blood_magic
""")
FIGHT_WORDS = Words(KINDS | FIGHT_KINDS, STATS | FIGHT_STATS)

# The keys of a played fight whose value is a word.
CHOICES = {
    "allies": words("one other all"),
    "when": words("afar approach debuffed buffed finish hurt"),
    "bounds": words("area wall"),
}
# Reasons for which the sheet skips something that the fight has words for.
PLAYED_REASONS = words("control mobility dispel weakens range allies other_targets")

REASONS = words("""
    control mobility vision dispel weakens range allies other_targets creeps economy kills death
    summons borrowed out_of_fight situational potency no_figures helper
""")

# Each assumption, and whether it takes a number.
ASSUMPTIONS: dict[str, bool] = {
    **dict.fromkeys(words("hits seconds stacks distance share summons nearby own_health"), True),
    **dict.fromkeys(words("charges figure wary"), True),
    **dict.fromkeys(words("as_physical not_refreshed"), False),
    **dict.fromkeys(words("full_duration full_charge alone behind attacked half_health"), False),
}


def one_of(word: object, allowed: frozenset[str], what: str) -> str:
    if not isinstance(word, str) or word not in allowed:
        raise MappingError(f"unknown {what} {word!r}; allowed: {', '.join(sorted(allowed))}")
    return word


def only_keys(table: Json, allowed: frozenset[str]) -> None:
    for key in table:
        one_of(key, allowed, "key")
