"""Compiles a mapping's arithmetic to the postfix text that the engine reads."""

import ast
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from .figures import Figure, Figures, ranks
from .vocabulary import SHEET_FIGURES, SITUATION, MappingError

OPERATORS: dict[type[ast.operator], str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "min": min,
    "max": max,
}
NEUTRAL = {("0", "+"), ("0", "-"), ("1", "*"), ("1", "/")}
HALVES = {
    "enemy_current_health": "enemy_health 0.5 *",
    "enemy_missing_health": "enemy_health 0.5 *",
}


@dataclass(frozen=True)
class Formula:
    """Postfix text. `values` is set while it is still a plain figure by rank."""

    text: str
    values: tuple[float, ...] | None = None
    sheet_figures: frozenset[str] = frozenset()


def constant(*values: float) -> Formula:
    distinct = values[:1] if len(set(values)) == 1 else values
    return Formula("|".join(f"{value + 0.0:.10g}" for value in distinct), distinct)


def at_rank(values: tuple[float, ...], index: int) -> float:
    return values[min(index, len(values) - 1)]


def combine(symbol: str, left: Formula, right: Formula) -> Formula:
    if symbol == "/" and right.values and 0 in right.values:
        raise MappingError("division by zero")
    if left.values and right.values:
        count = max(len(left.values), len(right.values))
        pairs = [(at_rank(left.values, n), at_rank(right.values, n)) for n in range(count)]
        return constant(*(ARITHMETIC[symbol](*pair) for pair in pairs))
    if (left.text, symbol) in NEUTRAL and symbol in "+*":
        return right
    if (right.text, symbol) in NEUTRAL:
        return left
    figures = left.sheet_figures | right.sheet_figures
    curved = {
        "+": False,
        "-": False,
        "*": bool(left.sheet_figures and right.sheet_figures),
        "/": bool(right.sheet_figures),
    }.get(symbol, bool(figures))
    if curved:
        raise MappingError("a figure of the sheet can only be scaled and added")
    return Formula(f"{left.text} {right.text} {symbol}", None, figures)


class Rank(Protocol):
    """Picks from a figure's values by some ability's rank."""

    def __call__(self, *values: float) -> Formula: ...


OWN_RANK: Rank = constant


def grown(figure: Figure, rank: Rank) -> Formula:
    base = rank(*figure.values)
    if not figure.hero_levelup:
        return base
    interval = figure.levelup_interval
    steps = Formula("level" if interval == 1 else f"level {interval:g} //")
    return combine("+", base, combine("*", rank(figure.hero_levelup), steps))


def upgraded(base: Formula, held: Formula, change: str, rank: Rank) -> Formula:
    """`base` after a change in the game's notation, which applies while `held` is 1."""
    amount = rank(*ranks(change))
    if change.startswith("="):
        gain = combine("-", amount, base)
    elif change.startswith("x"):
        gain = combine("*", base, combine("-", amount, constant(1)))
    elif change.endswith("%"):
        gain = combine("*", base, combine("/", amount, constant(100)))
    else:
        gain = amount
    return combine("+", base, combine("*", held, gain))


@dataclass
class Scope:
    """The names that one ability's or item's formulas may use, and those that they did use."""

    own: Figures
    siblings: dict[str, Figures] = field(default_factory=dict)
    talents: list[list[float]] = field(default_factory=list)
    upgrades: dict[str, list[float]] = field(default_factory=dict)
    used: set[str] = field(default_factory=set)

    def compile(self, source: object) -> Formula:
        try:
            return self._node(ast.parse(str(source).strip(), mode="eval").body)
        except (SyntaxError, MappingError) as error:
            raise MappingError(f"in {source!r}: {error}") from error

    def fixed(self, source: object) -> str:
        """A formula that must not depend on what is bought."""
        formula = self.compile(source)
        if formula.sheet_figures:
            raise MappingError(f"{source!r} cannot depend on the sheet here")
        return formula.text

    def _node(self, node: ast.expr, rank: Rank = OWN_RANK) -> Formula:
        match node:
            case ast.Constant(value=int(number) | float(number)):
                return constant(number)
            case ast.Name(id=name):
                return self._name(name, rank)
            case ast.Attribute(value=ast.Name(id="own"), attr=key):
                return self._whole(self._own(key), rank)
            case ast.Attribute(value=ast.Name(id=ability), attr=key):
                return self._whole(self._sibling_figure(ability, key), self._rank_of(ability))
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return combine("-", constant(0), self._node(operand, rank))
            case ast.BinOp(left=left, op=op, right=right) if type(op) in OPERATORS:
                return combine(OPERATORS[type(op)], self._node(left, rank), self._node(right, rank))
            case ast.Call(func=ast.Name(id="min" | "max" as name), args=[left, right]):
                return combine(name, self._node(left, rank), self._node(right, rank))
            case ast.Call(func=ast.Name(id="by"), args=[ast.Name(id=ability), figure]):
                return self._node(figure, self._rank_of(ability))
            case ast.Call(func=ast.Name(id="plain"), args=[ast.Name(id=key)]):
                return grown(self._own(key), rank)
            case ast.Subscript(value=figure, slice=ast.Constant(value=int(fixed))) if fixed >= 1:
                return self._node(figure, lambda *values: constant(at_rank(values, fixed - 1)))
        raise MappingError(f"cannot read {ast.unparse(node)!r}")

    def _own(self, key: str) -> Figure:
        if key not in self.own:
            raise MappingError(f"unknown name {key!r}; the keys are {', '.join(self.own)}")
        self.used.add(key)
        return self.own[key]

    def _whole(self, figure: Figure, rank: Rank) -> Formula:
        """A figure with its growth, and with what a Scepter or a Shard does to it."""
        formula = grown(figure, rank)
        for upgrade, change in figure.upgrades.items():
            self.used.add(upgrade)
            formula = upgraded(formula, Formula(upgrade), change, rank)
        return formula

    def _name(self, name: str, rank: Rank) -> Formula:
        general = name in SITUATION or name in SHEET_FIGURES
        if general and name in self.own:
            raise MappingError(f"write own.{name} for the key, or {name}_ for the general name")
        name = name if name in self.own else name.removesuffix("_")
        self.used.add(name)
        if name in SHEET_FIGURES:
            return Formula(name, None, frozenset([name]))
        if name in SITUATION or name in HALVES:
            return Formula(HALVES.get(name, name))
        if talent := re.fullmatch(r"(has_)?t([1-8])(?:_(\d))?", name):
            return self._talent(int(talent[2]), 0 if talent[1] else int(talent[3] or 1))
        if upgrade := re.fullmatch(r"(scepter|shard)_(\d+)", name):
            figure = nth(self.upgrades.get(upgrade[1], []), int(upgrade[2]), name)
            return combine("*", Formula(upgrade[1]), figure)
        return self._whole(self._own(name), rank)

    def _talent(self, talent: int, position: int) -> Formula:
        if talent > len(self.talents):
            raise MappingError(f"there is no talent t{talent}")
        self.used.add(f"t{talent}")
        taken = Formula(f"t{talent}")
        if position == 0:
            return taken
        return combine("*", taken, nth(self.talents[talent - 1], position, f"t{talent}"))

    def _sibling_figure(self, ability: str, key: str) -> Figure:
        if key not in self.siblings.get(ability, {}):
            raise MappingError(f"unknown figure {ability}.{key}")
        self.used.add(f"{ability}.{key}")
        return self.siblings[ability][key]

    def _rank_of(self, ability: str) -> Rank:
        if ability not in self.siblings:
            raise MappingError(f"unknown ability {ability!r}")
        index = list(self.siblings).index(ability)
        return lambda *values: Formula(f"{constant(*values).text}@{index}")


def nth(numbers: list[float], position: int, name: str) -> Formula:
    if not 1 <= position <= len(numbers):
        raise MappingError(f"the text of {name} has {len(numbers)} numbers")
    return constant(numbers[position - 1])
