"""Readers of a stat block's sentences, which say more than its fields and are right more often."""

import re
from dataclasses import dataclass


class Unreadable(Exception):
    """A sentence of a kind that the readers do not know."""


TYPE = (
    "(?:acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant"
    "|slashing|thunder)"
)
DICE = r"(\d+)d(\d+)(?: ?([+-]) ?(\d+))?"
TERM = rf"\d+ (?:\(\d+d\d+(?: ?[+-] ?\d+)?\) )?{TYPE}(?: or {TYPE})? damage"
TERMS = rf"{TERM}(?: plus {TERM})*"
NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7}
NUMBER = rf"\b({'|'.join(NUMBERS)})\b"

ATTACK = re.compile(
    r"\s*(?:Melee|Ranged|Melee or Ranged) (?P<source>Weapon|Spell) Attack: "
    r"(?P<bonus>[+-]\d+) to hit(?P<target>[^:]*)Hit: ?"
)
HIT = re.compile(
    rf"(?P<first>{TERM})(?: in melee)?"
    rf"(?:,? (?:or )?(?P<two_handed>{TERM}) if (?:used|wielded) with two hands"
    r"(?: to make a melee attack)?)?"
    # These depend on a choice or a trait that is listed under its own name.
    rf"(?:,? or {TERM} (?:at range|while enlarged|with shillelagh|in Small or Medium form))?"
    rf"(?:,? plus (?P<further>{TERMS})(?: \(\w+'s choice\))?)?"
)
SAVE = re.compile(
    r"DC (?P<dc>\d+) (?P<ability>[A-Z][a-z]+) saving throw(?: against this magic)?"
    rf"(?:, taking| or take|\. On a failure, a target takes) (?P<damage>{TERMS})"
    r"(?: on a failed save, or half as much damage on a successful one)?"
)
HELPLESS_TARGET = re.compile(r"prone creature|willing creature|creatures? grappled by|jumps at")

# What else an action may do, by the words that give it away.
EFFECTS = {
    "grapple": r"is (?:also )?grappled|can grapple the target|Adhesive",
    "restrained": r"is (?:\w+, )?restrained|and restrained",
    "prone": r"knocked prone",
    "moves the target": r"pulled up|pushed up|flung",
    "poisoned": r"(?:be|become) poisoned",
    "paralyzed": r"be paralyzed",
    "unconscious": r"unconscious",
    "petrified": r"petrified",
    "swallowed": r"(?:is|be) swallowed",
    "attaches": r"attaches to",
    "disease": r"become diseased|contract a disease|against disease",
    "curse": r"cursed",
    "ongoing damage": r"(?:damage|hit points) at the (?:start|end) of each",
    "lowers hit point maximum": r"hit point maximum (?:is )?reduced",
    "lowers Strength": r"Strength score is reduced",
    "heals": r"regains hit points equal",
    "corrodes armor": r"penalty to the AC",
    "triple dice on a critical hit": r"dice three times",
    "instant death": r"saving throw or die",
    "weaker at half hit points": r"half of its hit points or fewer",
    "lasting wall": r"The wall lasts",
}
# What follows some damage, and cannot matter while both fighters stand.
AFTERMATH = re.compile(r"is stable but poisoned|flammable object that|Being underwater")


@dataclass(frozen=True)
class Damage:
    dice: str
    kind: str

    def __str__(self) -> str:
        return f"{self.dice} {self.kind}"


@dataclass(frozen=True)
class Save:
    """Damage behind a saving throw."""

    ability: str
    dc: int
    damage: tuple[Damage, ...]
    half: bool
    magical: bool


@dataclass(frozen=True)
class Attack:
    to_hit: int
    damage: tuple[Damage, ...]
    two_handed: tuple[Damage, ...]
    on_hit: Save | None
    spell: bool
    needs_helpless_target: bool
    effects: tuple[str, ...]


def mean(dice: str) -> float:
    if match := re.fullmatch(DICE, dice):
        count, sides, sign, bonus = match.groups()
        return int(count) * (int(sides) + 1) / 2 + (int(sign + bonus) if sign else 0)
    return int(dice)


def wrong_averages(text: str) -> list[str]:
    """Each `7 (1d8 + 3)` whose number is not the average of its dice."""
    printed = re.finditer(rf"(\d+) \(({DICE})\)", text)
    return [match[0] for match in printed if int(match[1]) != int(mean(match[2]))]


def damage(text: str) -> tuple[Damage, ...]:
    """Every term of damage. Of a choice of types, the first."""
    terms = re.findall(rf"(\d+) (?:\(([^)]+)\) )?({TYPE})", text)
    return tuple(Damage(dice.replace(" ", "") or flat, kind) for flat, dice, kind in terms)


def save(text: str) -> tuple[Save, tuple[str, ...]] | None:
    """The damage behind the text's first saving throw, and what else follows it."""
    match = SAVE.search(text)
    if not match:
        return None
    before, after = text[: match.start()], text[match.end() :]
    later = re.search(r"^ (?:at the start|every)", after)
    if later or "saving throw" in before or HELPLESS_TARGET.search(before):
        return None
    found = Save(
        ability=match["ability"][:3].lower(),
        dc=int(match["dc"]),
        damage=damage(match["damage"]),
        half="half as much" in match[0] or "takes half the" in after,
        magical="magic" in before + match[0],
    )
    return found, effects(after)


def effects(text: str) -> tuple[str, ...]:
    """Short names for what a text does besides the damage already read from it."""
    found = tuple(name for name, words in EFFECTS.items() if re.search(words, text))
    if not found and text.strip(" .\n") and not AFTERMATH.search(text):
        raise Unreadable(f"no known effect in {text!r}")
    return found


def attack(text: str) -> Attack | None:
    roll = ATTACK.match(text)
    if not roll:
        return None
    rest = text[roll.end() :]
    one_handed: tuple[Damage, ...] = ()
    two_handed = one_handed
    if hit := HIT.match(rest):
        further = damage(hit["further"] or "")
        one_handed = damage(hit["first"]) + further
        two_handed = damage(hit["two_handed"] or hit["first"]) + further
        rest = rest[hit.end() :]
    if venom := save(rest):
        # Of the words before the saving throw, only a swarm's weakness is more than grammar.
        weaker = effects(rest) if "half of its hit points" in rest else ()
        others = tuple(dict.fromkeys(weaker + venom[1]))
    else:
        others = effects(rest)
    return Attack(
        to_hit=int(roll["bonus"]),
        damage=one_handed,
        two_handed=two_handed,
        on_hit=venom[0] if venom else None,
        spell=roll["source"] == "Spell",
        needs_helpless_target=bool(HELPLESS_TARGET.search(roll["target"])),
        effects=others,
    )


def choices(name: str, text: str) -> dict[str, str]:
    """A metallic dragon's breaths by name; any other action as itself."""
    if "one of the following" not in text:
        return {name: text}
    return dict(re.findall(r"\n([^.\n]+)\. ([^\n]+)", text))


def attacks_a_turn(multiattack: str) -> int | None:
    """The most attack rolls that a Multiattack allows, if it gives a number."""
    first = re.search(rf"makes? (?:either )?{NUMBER}", multiattack)
    if not first:
        return None
    further = r"and (?:makes )?one (?:\w+ )?attack|also make a|attack hits, the \w+ can make"
    return NUMBERS[first[1]] + len(re.findall(further, multiattack[first.end() :]))


def stem(name: str) -> str:
    """`Claws (Hag Form Only)` as a sentence would name one of them."""
    return name.partition(" (")[0].lower().removesuffix("s")


def most_with(multiattack: str, name: str) -> int | None:
    """The most attacks that a Multiattack allows with one weapon, if it says."""
    way = rf"(?:{NUMBER}|make a) (?:(?:\w+ )?attacks? )?(?:with its )?{re.escape(stem(name))}"
    counts = [NUMBERS.get(word, 1) for word in re.findall(way, multiattack.lower())]
    return max(counts, default=None)


def uses_attack(legendary_action: str, name: str) -> bool:
    way = rf"(?:makes|uses) .*\b{re.escape(stem(name))}s?\b"
    return bool(re.search(way, legendary_action.lower()))


def regeneration(text: str) -> tuple[int, list[str]]:
    """Hit points a turn, and the damage types that stop them."""
    amount = re.search(r"regains (\d+) hit points at the start of its turn", text)
    if not amount:
        raise Unreadable(f"no regeneration in {text!r}")
    stop = re.search(r"takes ([^.]*) this trait doesn't function", text)
    return int(amount[1]), re.findall(TYPE, stop[1]) if stop else []


def nonmagical(text: str) -> tuple[list[str], str | None] | None:
    """The types of a defence against what is not magical, and the metal that passes it."""
    types, found, rest = text.partition(" from nonmagical ")
    metal = re.search(r"that aren't (silvered|adamantine)", rest)
    return (re.findall(TYPE, types), metal[1] if metal else None) if found else None
