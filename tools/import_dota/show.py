"""Prints what the package knows of a hero, for whoever writes the hero's mapping."""

from .figures import Figure
from .heroes import plain_stat
from .package import Package, listed
from .vocabulary import UPGRADES


def describe_hero(package: Package, hero: str) -> str:
    entry = package.heroes[hero]
    traits = [
        entry["primary_attr"],
        entry["attack_type"],
        *entry["roles"],
        *entry.get("aliases", []),
    ]
    lines = [f"## {hero} ({entry['localized_name']}): {', '.join(traits)}"]
    lines += [describe_ability(package, id_) for id_ in package.ability_ids(hero)]
    for number, (id_, name) in enumerate(package.talents[hero], start=1):
        lines.append(f"t{number}: {name}" + (" [plain]" if plain_stat(id_) else ""))
    for upgrade in sorted(UPGRADES):
        ability, text = package.upgrade(hero, upgrade)
        lines.append(f"{upgrade} ({ability}): {' '.join(text.split())}")
    return "\n".join(lines) + "\n"


def describe_ability(package: Package, id_: str) -> str:
    entry = package.abilities[id_]
    traits = listed(entry.get("behavior")) + listed(entry.get("dmg_type"))
    traits += ["INNATE"] if entry.get("is_innate") else []
    keys = " ".join(
        f"{key}={describe_figure(figure)}" for key, figure in package.ability_figures[id_].items()
    )
    text = " ".join(entry.get("desc", "").split())
    return f"[{id_}] {entry['dname']} ({', '.join(traits)}) {text}\n    {keys}"


def describe_figure(figure: Figure) -> str:
    text = "/".join(f"{value:g}" for value in figure.values)
    if figure.hero_levelup:
        text += f"({figure.hero_levelup:+g} per {figure.levelup_interval:g} levels)"
    return text + "".join(f"({name} {change})" for name, change in figure.upgrades.items())
