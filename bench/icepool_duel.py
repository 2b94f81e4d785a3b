"""The exact solver's rival: reads a duel as JSON, and prints A's chance to win and the time."""

import json
import sys
import time
from typing import Any

import icepool


def turn(attacker: dict[str, int], ac: int) -> icepool.Die[int]:
    """The damage of one turn."""
    dice = attacker["dice"] @ icepool.d(attacker["sides"])
    hit, crit = dice + attacker["bonus"], 2 @ dice + attacker["bonus"]

    def damage(d20: int) -> Any:
        if d20 == 20:
            return crit
        return hit if d20 > 1 and d20 + attacker["toHit"] >= ac else 0

    return attacker["attacks"] @ icepool.d20.map(damage)


def win_chance(a: dict[str, int], b: dict[str, int], rounds: int) -> float:
    """With a coin for who goes first, the side that needs fewer turns wins."""
    needs_a = turn(a, b["ac"]).time_to_sum(b["hp"], max_time=rounds)
    needs_b = turn(b, a["ac"]).time_to_sum(a["hp"], max_time=rounds)
    sooner, level = needs_a < needs_b, needs_a == needs_b
    return float(sooner.probability(True) + level.probability(True) / 2)


def main() -> None:
    duel = json.load(sys.stdin)
    start = time.perf_counter()
    chance = win_chance(duel["a"], duel["b"], duel["rounds"])
    print(json.dumps({"time": 1000 * (time.perf_counter() - start), "winA": chance}))


if __name__ == "__main__":
    main()
