//! What one attack or saving throw does, found by going through every face of every die.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::fighters::TYPES;

pub type Chances<T> = BTreeMap<T, f64>;

pub fn certain<T: Ord>(value: T) -> Chances<T> {
    Chances::from([(value, 1.0)])
}

/// Follows each outcome with what comes of it.
pub fn then<T, U: Ord>(from: &Chances<T>, mut next: impl FnMut(&T) -> Chances<U>) -> Chances<U> {
    let mut all = Chances::new();
    for (value, chance) in from {
        for (outcome, further) in next(value) {
            *all.entry(outcome).or_default() += chance * further;
        }
    }
    all
}

pub fn map<T, U: Ord>(from: &Chances<T>, change: impl Fn(&T) -> U) -> Chances<U> {
    then(from, |value| certain(change(value)))
}

pub fn die(sides: i64) -> Chances<i64> {
    (1..=sides).map(|face| (face, 1.0 / sides as f64)).collect()
}

pub fn whole(value: &Value, default: i64) -> i64 {
    value.as_i64().unwrap_or(default)
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn d20(roll: &str) -> Chances<i64> {
    let again = |pick: fn(i64, i64) -> i64, rolled: &Chances<i64>| {
        then(rolled, |&first| map(&die(20), |&second| pick(first, second)))
    };
    match roll {
        "advantage" => again(i64::max, &die(20)),
        "disadvantage" => again(i64::min, &die(20)),
        "elven" => again(i64::max, &d20("advantage")),
        _ => die(20),
    }
}

/// The sum of each of [`TYPES`], and last of what has no type.
type Sums = [i64; TYPES.len() + 1];
const UNTYPED: usize = TYPES.len();

fn next_type(words: &[&str]) -> Option<usize> {
    words.iter().find_map(|word| TYPES.iter().position(|kind| kind == word))
}

fn words(dice: &Value) -> Vec<&str> {
    dice.as_str().unwrap_or_default().split_whitespace().collect()
}

pub fn flat(dice: &Value) -> i64 {
    words(dice).iter().filter_map(|word| word.parse::<i64>().ok()).sum()
}

/// How an expression is rolled.
#[derive(Clone, Copy)]
struct Throw<'a> {
    default_type: usize,
    /// The rule of the critical hit, if it is one.
    critical: Option<&'a str>,
    savage: bool,
    great_weapon: Option<&'a str>,
}

const PLAIN: Throw =
    Throw { default_type: UNTYPED, critical: None, savage: false, great_weapon: None };

fn term(count: i64, sides: i64, throw: Throw) -> Chances<i64> {
    let faces = then(&die(sides), |&face| match throw.great_weapon {
        Some("2014") if face <= 2 => die(sides),
        Some("2024") => certain(face.max(3)),
        _ => certain(face),
    });
    let better = |sums: Chances<i64>| then(&sums, |&first| map(&sums, |&second| first.max(second)));
    let rolled = |times: i64| {
        let sums = (0..times * count.abs()).fold(certain(0), |sums, _| {
            then(&sums, |sum| map(&faces, |face| sum + face * count.signum()))
        });
        if throw.savage { better(sums) } else { sums }
    };
    let most = count.max(count * sides);
    match throw.critical {
        None => rolled(1),
        Some("doubled") => map(&rolled(1), |sum| 2 * sum),
        Some("rerolled") => better(rolled(2)),
        Some("max_plus_roll") => map(&rolled(1), |sum| sum + most),
        Some("maximised") => certain(2 * most),
        Some(_) => rolled(2),
    }
}

fn add(mut sums: Chances<Sums>, dice: &Value, mut throw: Throw) -> Chances<Sums> {
    let words = words(dice);
    for (at, word) in words.iter().enumerate().filter(|(_, word)| !TYPES.contains(word)) {
        let kind = next_type(&words[at..]).unwrap_or(throw.default_type);
        let (count, sides) = word.split_once('d').unwrap_or((word, ""));
        let count: i64 = count.parse().unwrap();
        let amounts = match sides.parse() {
            Err(_) => certain(count),
            Ok(sides) => {
                let amounts = term(count, sides, throw);
                throw.savage = false;
                amounts
            }
        };
        sums = then(&sums, |&before| {
            map(&amounts, |amount| {
                let mut after = before;
                after[kind] += amount;
                after
            })
        });
    }
    sums
}

fn roll(dice: &Value, throw: Throw) -> Chances<Sums> {
    add(certain(Sums::default()), dice, throw)
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Harm {
    pub damage: i64,
    pub hit: bool,
    pub resisted: bool,
    pub stops_regeneration: bool,
    /// The attack's own damage was above 0.
    pub wounds: bool,
}

fn taken(sums: &Sums, target: &Value, attack: Option<&Value>) -> Harm {
    let metal = target["nonmagical"]["except"].as_str().unwrap_or("magical");
    let mundane = attack.is_some_and(|attack| attack["magical"] != true && attack[metal] != true);
    let mut harm = Harm { damage: sums[UNTYPED].max(0), ..Harm::default() };
    for (kind, sum) in TYPES.iter().zip(sums) {
        let among = |kinds: &Value| list(kinds).iter().any(|listed| listed == kind);
        let has = |key| among(&target[key]) || mundane && among(&target["nonmagical"][key]);
        let mut damage = if has("immunities") { 0 } else { *sum.max(&0) };
        damage /= if has("resistances") { 2 } else { 1 };
        damage *= if has("vulnerabilities") { 2 } else { 1 };
        harm.damage += damage;
        harm.stops_regeneration |= damage > 0 && among(&target["regeneration"]["stopped_by"]);
    }
    harm
}

pub fn saving_throw(action: &Value, target: &Value, can_resist: bool) -> Chances<Harm> {
    let rolled = roll(&action["damage"], PLAIN);
    let failed = map(&rolled, |sums| taken(sums, target, None));
    let saved = match action["on_save"].as_str() {
        Some("none") => certain(Harm::default()),
        _ => map(&rolled, |sums| taken(&sums.map(|sum| sum / 2), target, None)),
    };
    let helped = action["magical"] == true && target["magic_resistance"] == true;
    let bonus = whole(&target["saves"][action["save"].as_str().unwrap_or("dex")], 0);
    let naturals = d20(if helped { "advantage" } else { "normal" });
    let saves = map(&naturals, |natural| natural + bonus >= whole(&action["dc"], 10));
    then(&saves, |&saves| match saves {
        true => saved.clone(),
        false if can_resist && failed.keys().any(|harm| harm.damage > 0) => {
            map(&saved, |&harm| Harm { resisted: true, ..harm })
        }
        false => failed.clone(),
    })
}

/// One attack, with the `extras` that a hit adds to it.
pub struct Swing<'a> {
    pub attack: &'a Value,
    pub attacker: &'a Value,
    pub target: &'a Value,
    pub extras: Vec<&'a Value>,
    pub scenario: &'a Value,
    pub savage: bool,
    /// Whether a mastery gives it advantage, and whether one gives it disadvantage.
    pub edge: [bool; 2],
    pub can_resist: bool,
}

impl Swing<'_> {
    pub fn harm(&self) -> Chances<Harm> {
        let Self { attack, target, .. } = *self;
        let default_type = next_type(&words(&attack["damage"])).unwrap_or(UNTYPED);
        let struck = |sums: &Chances<Sums>| map(sums, |sums| taken(sums, target, Some(attack)));
        then(&self.results(), |&(hit, critical)| {
            if !hit {
                let grazes = attack["mastery"] == "graze" && attack["miss_damage"].is_null();
                let graze = Value::from(
                    whole(&self.attacker["ability"], flat(&attack["damage"])).to_string(),
                );
                let damage = if grazes { &graze } else { &attack["miss_damage"] };
                return struck(&roll(damage, Throw { default_type, ..PLAIN }));
            }
            let critical = critical.then(|| self.scenario["critical"].as_str().unwrap_or("twice"));
            let weapon = Throw { great_weapon: attack["great_weapon"].as_str(), ..PLAIN };
            let mut sums =
                roll(&attack["damage"], Throw { critical, savage: self.savage, ..weapon });
            for extra in &self.extras {
                sums = add(sums, extra, Throw { default_type, critical, ..PLAIN });
            }
            if critical.is_some() {
                sums = add(sums, &attack["crit_dice"], Throw { default_type, ..weapon });
            }
            if attack["power_attack"] == true {
                sums = add(sums, &"10".into(), Throw { default_type, ..PLAIN });
            }
            let venom = saving_throw(&attack["on_hit"], target, self.can_resist);
            then(&struck(&sums), |weapon| {
                map(&venom, |venom| Harm {
                    damage: weapon.damage + venom.damage,
                    hit: true,
                    wounds: weapon.damage > 0,
                    resisted: venom.resisted,
                    stops_regeneration: weapon.stops_regeneration || venom.stops_regeneration,
                })
            })
        })
    }

    /// Whether it hits, and whether critically.
    fn results(&self) -> Chances<(bool, bool)> {
        let Self { attack, attacker, target, .. } = *self;
        let usual = whole(&attacker["ability"], 0) + whole(&attacker["proficiency"], 0);
        let own = attack["roll"].as_str().or(attacker["roll"].as_str()).unwrap_or("normal");
        let naturals = d20(match (own, self.edge) {
            (_, [true, true])
            | ("disadvantage", [true, _])
            | ("advantage" | "elven", [_, true]) => "normal",
            ("normal", [true, _]) => "advantage",
            ("normal", [_, true]) => "disadvantage",
            _ => own,
        });
        let penalty = if attack["power_attack"] == true { 5 } else { 0 };
        let blessings = roll(&attack["to_hit_dice"], PLAIN);
        then(&naturals, |&natural| {
            map(&blessings, |blessing| {
                let total = natural + whole(&attack["to_hit"], usual) + blessing[UNTYPED] - penalty;
                let ac = whole(&target["ac"], 10);
                let critical = natural >= whole(&attack["crit_on"], 20);
                (
                    critical
                        || natural > 1
                            && (total > ac || self.scenario["ties_hit"] != false && total == ac),
                    critical,
                )
            })
        })
    }
}
