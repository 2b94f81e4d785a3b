"""What a monster does on its turn, and at the end of its foe's."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from . import prose, source
from .overrides import Overrides
from .prose import Attack, Damage, Save
from .source import MULTIATTACK, Json

# The foe against which a monster's choices are weighed.
TYPICAL_AC = 15
TYPICAL_SAVE = 2

Turn = dict[str, int]


@dataclass(frozen=True)
class Offence:
    attacks: list[Json]
    legendary_attacks: list[Json]
    actions: list[Json]
    not_counted: list[str]


def offence(block: Json, book: Overrides, magic_weapons: bool) -> Offence:
    attacks = read_attacks(block, book)
    decided = book.about(block["index"], MULTIATTACK).turn
    usable = {name: attack for name, attack in attacks.items() if is_usable(block, name, attack)}
    usable |= {name: attacks[name] for name in decided or {}}
    turn = decided or best(legal_turns(block, usable), usable)
    legendary, other_legendary = legendary_turn(block, usable)
    actions, other_actions = save_actions(block, book, attacks)

    def written(turn: Turn) -> list[Json]:
        return [attack_json(name, attacks[name], n, magic_weapons) for name, n in turn.items()]

    left_out = [
        with_effects(name, attack.effects) if name in usable else name
        for name, attack in attacks.items()
        if attack.effects or name not in usable
    ]
    on_own_turn = {action["name"] for action in actions}
    left_out += other_actions
    left_out += [f"{name} (legendary)" if name in on_own_turn else name for name in other_legendary]
    return Offence(written(turn), written(legendary), actions, left_out)


def read_attacks(block: Json, book: Overrides) -> dict[str, Attack]:
    """Every attack, with the damage of the grip that the monster has hands for."""
    worn = (item for entry in block["armor_class"] for item in entry.get("armor", []))
    has_shield = any(item["index"] == "shield" for item in worn)
    attacks = {}
    for name, action in source.actions(block).items():
        if attack := prose.attack(action["desc"]):
            override = book.about(block["index"], name)
            if not (has_shield or override.one_handed):
                attack = replace(attack, damage=attack.two_handed)
            if override.damage:
                attack = replace(attack, damage=(Damage(*override.damage.split()),))
            if override.to_hit is not None:
                attack = replace(attack, to_hit=override.to_hit)
            attacks[name] = attack
    return attacks


def is_usable(block: Json, name: str, attack: Attack) -> bool:
    """Whether the attack does harm, and can be made every turn on a foe who stands free."""
    limited = "usage" in source.actions(block)[name]
    return bool(attack.damage or attack.on_hit) and not limited and not attack.needs_helpless_target


def legal_turns(block: Json, usable: dict[str, Attack]) -> list[Turn]:
    multiattack = source.actions(block).get(MULTIATTACK)
    several = [
        {name: int(count) for name, count in turn.items() if name in usable}
        for turn in (source.turns(multiattack) if multiattack else [])
    ]
    return several + [{name: 1} for name in usable]


def best(turns: Iterable[Turn], attacks: dict[str, Attack]) -> Turn:
    """The turn that does most to a typical foe; of equals, the first printed."""

    def worth(turn: Turn) -> float:
        return round(sum(count * mean(attacks[name]) for name, count in turn.items()), 9)

    return max(turns, key=worth, default={})


def mean(attack: Attack) -> float:
    damage = sum(prose.mean(term.dice) for term in attack.damage)
    if save := attack.on_hit:
        fails = min(max((save.dc - TYPICAL_SAVE - 1) / 20, 0), 1)
        share = fails + (1 - fails) / 2 * save.half
        damage += share * sum(prose.mean(term.dice) for term in save.damage)
    return damage * min(max((21 + attack.to_hit - TYPICAL_AC) / 20, 0.05), 0.95)


def legendary_turn(block: Json, usable: dict[str, Attack]) -> tuple[Turn, list[str]]:
    """The best legendary attack, and the names of the legendary actions that are not attacks."""
    options, others = [], []
    for action in block.get("legendary_actions", []):
        named = [{name: 1} for name in usable if prose.uses_attack(action["desc"], name)]
        options += named
        if not named:
            others.append(action["name"].partition(" (Costs")[0])
    return best(options, usable), others


def save_actions(
    block: Json, book: Overrides, attacks: dict[str, Attack]
) -> tuple[list[Json], list[str]]:
    """The actions that do damage behind a saving throw, and the names of all that is left."""
    counted, others = [], []
    for title, action in source.actions(block).items():
        if title in attacks or title == MULTIATTACK:
            continue
        recharge = book.about(block["index"], title).recharge
        limit = {"recharge": recharge} if recharge else limit_json(action.get("usage"))
        for name, text in prose.choices(title, action["desc"]).items():
            if not (found := prose.save(text)):
                others.append(name)
                continue
            save, effects = found
            counted.append({"name": name} | save_json(save) | limit)
            if effects:
                others.append(with_effects(name, effects))
    return counted, others


def with_effects(name: str, effects: tuple[str, ...]) -> str:
    return f"{plain(name)} ({', '.join(effects)})"


def plain(name: str) -> str:
    """A name without its note on forms."""
    return name.partition(" (")[0]


def expression(damage: tuple[Damage, ...]) -> str:
    return " + ".join(map(str, damage))


def attack_json(name: str, attack: Attack, count: int, magic_weapons: bool) -> Json:
    written: Json = {"name": plain(name)}
    if count != 1:
        written["count"] = count
    written["to_hit"] = attack.to_hit
    if attack.damage:
        written["damage"] = expression(attack.damage)
    if attack.on_hit:
        written["on_hit"] = save_json(attack.on_hit)
    if magic_weapons or attack.spell:
        written["magical"] = True
    return written


def save_json(save: Save) -> Json:
    written: Json = {"damage": expression(save.damage)}
    if save.ability != "dex":
        written["save"] = save.ability
    if save.dc != 10:
        written["dc"] = save.dc
    if not save.half:
        written["on_save"] = "none"
    if save.magical:
        written["magical"] = True
    return written


def limit_json(usage: Json | None) -> Json:
    if not usage:
        return {}
    if usage["type"] == "recharge on roll":
        return {"recharge": usage["min_value"]}
    # What comes back after a rest comes once in a fight.
    return {"uses": usage.get("times", 1)}
