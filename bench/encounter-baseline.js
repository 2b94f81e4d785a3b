// The encounter's rival: a straightforward loop over the plain rules, with Math.random for its dice.

/** @typedef {import("./baseline.js").Fighter & { count: number, initiative: number }} Group */

/**
 * Each creature rolls its initiative. The party attacks the weakest foe, and the foes anyone. It
 * counts what the product counts: wins, rounds, and each creature's drops and damage. It uses nothing
 * from outside, so that it can be sent to the browser.
 * @param {{ a: Group[], b: Group[], fights: number }} encounter
 * @returns {{ time: number, winA: number, anyDropped: number, rounds: number[] }}
 */
export function baseline({ a, b, fights }) {
  /** @type {(sides: number) => number} */
  const roll = (sides) => 1 + Math.floor(Math.random() * sides);
  const sides = [a, b].map((groups, side) =>
    groups.flatMap((group) =>
      Array.from({ length: group.count }, () => ({ group, side, hp: 0, order: 0.5, drops: 0, dealt: 0, taken: 0 })),
    ),
  );
  const [all, standing] = [sides.flat(), sides.map((side) => [...side])];
  /** @typedef {(typeof all)[number]} Creature */

  /** @type {(foes: Creature[]) => number} */
  const weakest = (foes) => {
    let least = 0;
    for (let at = 1; at < foes.length; at++) if (foes[at].hp < foes[least].hp) least = at;
    return least;
  };
  /** @type {(me: Creature, foes: Creature[]) => void} */
  const turn = (me, foes) => {
    const { attacks, toHit, dice, sides, bonus } = me.group;
    for (let attack = 0; attack < attacks && foes.length > 0; attack++) {
      const at = me.side === 0 ? weakest(foes) : roll(foes.length) - 1;
      const [foe, d20] = [foes[at], roll(20)];
      if (d20 === 1 || (d20 < 20 && d20 + toHit < foe.group.ac)) continue;
      let damage = bonus;
      for (let die = d20 === 20 ? 2 * dice : dice; die > 0; die--) damage += roll(sides);
      damage = Math.min(damage, foe.hp);
      foe.hp -= damage;
      foe.taken += damage;
      me.dealt += damage;
      if (foe.hp > 0) continue;
      foe.drops++;
      foes.splice(at, 1);
    }
  };

  const rounds = new Array(1_000).fill(0);
  let [wins, anyDropped] = [0, 0];
  const start = performance.now();
  for (let fight = 0; fight < fights; fight++) {
    for (const creature of all) {
      creature.hp = creature.group.hp;
      // The fraction settles ties.
      creature.order = roll(20) + creature.group.initiative + Math.random();
    }
    all.sort((one, other) => other.order - one.order);
    standing[0] = sides[0].slice();
    standing[1] = sides[1].slice();
    let round = 0;
    for (; standing[0].length > 0 && standing[1].length > 0; round++) {
      for (const creature of all) if (creature.hp > 0) turn(creature, standing[1 - creature.side]);
    }
    if (standing[0].length > 0) wins++;
    if (standing[0].length < sides[0].length) anyDropped++;
    rounds[round - 1]++;
  }
  return { time: performance.now() - start, winA: wins / fights, anyDropped: anyDropped / fights, rounds };
}
