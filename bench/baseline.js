// The simulator's rival: a straightforward loop that rolls each die with Math.random.

/**
 * @typedef {object} Fighter
 * @property {number} hp
 * @property {number} ac
 * @property {number} attacks
 * @property {number} toHit
 * @property {number} dice
 * @property {number} sides
 * @property {number} bonus
 */

/**
 * Plays fights with a coin for who goes first, and counts what the product counts: wins and rounds.
 * It uses nothing from outside, so that it can be sent to the browser.
 * @param {{ a: Fighter, b: Fighter, fights: number }} duel
 * @returns {{ time: number, winA: number, rounds: number[] }}
 */
export function baseline({ a, b, fights }) {
  /** @type {(sides: number) => number} */
  const roll = (sides) => 1 + Math.floor(Math.random() * sides);
  /** @type {(attacker: Fighter, ac: number, hp: number) => number} */
  const turn = (attacker, ac, hp) => {
    for (let attack = 0; attack < attacker.attacks && hp > 0; attack++) {
      const d20 = roll(20);
      if (d20 === 1 || (d20 < 20 && d20 + attacker.toHit < ac)) continue;
      hp -= attacker.bonus;
      for (let die = d20 === 20 ? 2 * attacker.dice : attacker.dice; die > 0; die--) hp -= roll(attacker.sides);
    }
    return hp;
  };

  const rounds = new Array(1_000).fill(0);
  let wins = 0;
  const start = performance.now();
  for (let fight = 0; fight < fights; fight++) {
    let [hpA, hpB, turns] = [a.hp, b.hp, 0];
    for (let isA = Math.random() < 0.5; hpA > 0 && hpB > 0; isA = !isA, turns++) {
      if (isA) hpB = turn(a, b.ac, hpB);
      else hpA = turn(b, a.ac, hpA);
    }
    if (hpA > 0) wins++;
    rounds[(turns - 1) >> 1]++;
  }
  return { time: performance.now() - start, winA: wins / fights, rounds };
}
