"""The encounter's rival, dnd5e-engine: reads a fight as JSON, and prints the wins and the time.

That engine referees one fight on a grid, so this plays the party's turns and repeats it. Two a side
stand in a square of four cells, where everyone is in reach and nobody needs to move. A member of
the party has a mace, and the Strength for its bonus to damage.
"""

import asyncio
import json
import sys
import time
from typing import Any

import dnd5e_engine as engine


def specs(a: dict[str, int], b: dict[str, int]) -> dict[str, Any]:
    def common(group: dict[str, int], name: str, column: int, row: int) -> dict[str, Any]:
        return {
            "entity_id": f"{name}:{row}",
            "name": name,
            "initiative": None,
            "hp_current": group["hp"],
            "hp_max": group["hp"],
            "ac": group["ac"],
            "attack_bonus": group["toHit"],
            "zone_id": engine.cell_id(column, row),
        }

    dice = f"{b['dice']}d{b['sides']}+{b['bonus']}"
    return {
        "party": [
            engine.PartyMemberSpec(**common(a, "char", 0, row), strength=10 + 2 * a["bonus"])
            for row in range(2)
        ],
        "encounter": [
            engine.EncounterMemberSpec(
                **common(b, "mon", 1, row),
                entity_type="Monster",
                damage_dice=dice,
                # Any other gives up at a tenth of its hit points.
                behavior_profile="DEFENSIVE",
            )
            for row in range(2)
        ],
        "grid_scene": engine.GridScene(width=2, height=2),
    }


async def party_wins(sides: dict[str, Any], seed: int) -> bool:
    """Plays until one side has nobody standing. The party attacks the weakest foe."""
    handle = (await engine.start_combat(session_id=str(seed), rng_seed=seed, **sides)).handle
    while True:
        live = engine.get_live(handle)
        party, foes = (
            sorted((live.tracked_hp[id], id) for id in side if live.tracked_hp[id] > 0)
            for side in (live.party_ids, live.encounter_ids)
        )
        if not (party and foes):
            await engine.end_combat(handle)
            return bool(party)
        actor = live.initiative[live.current_turn_index].entity_id
        if actor in live.encounter_ids:
            await engine.advance_monster_turn(handle)
            continue
        if live.tracked_hp[actor] > 0:
            attack = engine.PlayerIntent(
                intent_type="attack", target_id=foes[0][1], weapon_id="mace"
            )
            await engine.submit_player_intent(handle, actor, attack)
        after = engine.get_live(handle)
        if not after.ended and after.current_turn_index == live.current_turn_index:
            await engine.submit_player_intent(
                handle, actor, engine.PlayerIntent(intent_type="pass")
            )


async def main() -> None:
    given = json.load(sys.stdin)
    sides, fights = specs(given["a"][0], given["b"][0]), given["fights"]
    # The first fight loads the rules' data.
    await party_wins(sides, fights)
    start = time.process_time()
    wins = sum([await party_wins(sides, seed) for seed in range(fights)])
    print(json.dumps({"time": 1000 * (time.process_time() - start), "winA": wins / fights}))


if __name__ == "__main__":
    asyncio.run(main())
