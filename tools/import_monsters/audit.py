"""Compares each stat block's fields with its own prose."""

from collections.abc import Iterator

from . import prose, source
from .overrides import Overrides
from .source import ARMOR_CLASS, HIT_POINTS, MULTIATTACK, Json


def faults(blocks: list[Json], book: Overrides) -> list[str]:
    """Differences that no override explains, and overrides that have lost their purpose."""
    found = []
    differing = set()
    for block in blocks:
        for part, difference in differences(block):
            differing.add((block["index"], part))
            if not book.about(block["index"], part).reason:
                found.append(f"{block['index']}, {part}: {difference}")
    parts = {(block["index"], part) for block in blocks for part in names(block)}
    for entry in book.entries:
        needed = differing if entry.changes_nothing() else parts
        stale = (monster for monster in entry.monsters if (monster, entry.about) not in needed)
        found += [f"{monster}, {entry.about}: nothing to override" for monster in stale]
    return found


def names(block: Json) -> list[str]:
    traits = [trait["name"] for trait in block.get("special_abilities", [])]
    return [ARMOR_CLASS, HIT_POINTS, MULTIATTACK, *source.actions(block), *traits]


def differences(block: Json) -> Iterator[tuple[str, str]]:
    """Each difference, after the name of the part that it is in."""
    dice = block["hit_dice"]
    bonus = int(dice.partition("d")[0]) * source.modifier(block, "constitution")
    if block["hit_points"] != int(prose.mean(dice)) + bonus:
        yield HIT_POINTS, f"{block['hit_points']} is not the average of {dice}{bonus:+}"
    for name, action in source.actions(block).items():
        try:
            found = list(in_multiattack(block) if name == MULTIATTACK else in_action(action))
        except prose.Unreadable as error:
            found = [str(error)]
        yield from ((name, difference) for difference in found)


def differ(what: str, fields: object, read: object) -> Iterator[str]:
    if fields != read:
        yield f"{what} is {fields} in the fields and {read} in the prose"


def tagged_damage(entries: list[Json]) -> list[str]:
    """The damage in the fields. Of a choice, the first, as in the prose."""
    chosen = (entry["from"]["options"][0] if "from" in entry else entry for entry in entries)
    return [f"{entry['damage_dice']} {entry['damage_type']['index']}" for entry in chosen]


def in_action(action: Json) -> Iterator[str]:
    for printed in prose.wrong_averages(action["desc"]):
        yield f"{printed} is not its dice's average"
    if attack := prose.attack(action["desc"]):
        yield from in_attack(action, attack)
        return
    if action.get("attack_bonus"):
        yield "the fields have an attack, and the prose has none"
    options = action["options"]["from"]["options"] if "options" in action else [action]
    tagged = {option["name"]: option for option in options}
    for name, text in prose.choices(action["name"], action["desc"]).items():
        fields = tagged.get(name, {})
        if save := prose.save(text):
            yield from in_save(fields.get("dc"), fields.get("damage", []), save[0])
        elif fields.get("damage"):
            yield "the fields have damage, and the prose has none that a plain saving throw brings"


def in_attack(action: Json, attack: prose.Attack) -> Iterator[str]:
    yield from differ("the bonus", action.get("attack_bonus"), attack.to_hit)
    entries = action.get("damage", [])
    certain = tagged_damage([entry for entry in entries if "dc" not in entry])
    yield from differ("the damage", certain, [str(term) for term in attack.damage])
    # Most venoms are in the prose alone, which is no contradiction.
    for entry in entries:
        if "dc" in entry and attack.on_hit:
            yield from in_save(entry["dc"], [entry], attack.on_hit)
        elif "dc" in entry:
            yield "the fields have damage behind a saving throw, and the prose has none"


def in_save(dc: Json | None, damage: list[Json], save: prose.Save) -> Iterator[str]:
    tagged = dc and (dc["dc_type"]["index"], dc["dc_value"], dc["success_type"])
    read = (save.ability, save.dc, "half" if save.half else "none")
    yield from differ("the saving throw", tagged, read)
    yield from differ("the damage", tagged_damage(damage), [str(term) for term in save.damage])


def in_multiattack(block: Json) -> Iterator[str]:
    actions = source.actions(block)
    text = actions[MULTIATTACK]["desc"]
    totals = []
    for turn in source.turns(actions[MULTIATTACK]):
        totals.append(0)
        for name, count in turn.items():
            if name not in actions:
                yield f"there is no action {name}"
            elif not str(count).isdigit():
                yield f"the count of {name} is {count}"
            # The prose says what is an attack: the brown bear's Bite is tagged as an ability.
            elif prose.ATTACK.match(actions[name]["desc"]):
                totals[-1] += int(count)
                most = prose.most_with(text, name)
                if most is not None and int(count) > most:
                    yield from differ(f"the count of {name}", count, most)
    yield from differ("the number of attacks", max(totals), prose.attacks_a_turn(text))
