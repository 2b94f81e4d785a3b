//! A sparse logistic regression for each item, by FTRL-Proximal (McMahan and others, 2013).
//!
//! The weights of the player's own features are fitted alone, and the enemies' on what those leave
//! unexplained. So without the enemies' features the model is that of an average match.

use std::{
    collections::{BTreeMap, HashMap},
    iter::zip,
};

use oddsmith_core::sampling::generator;
use oddsmith_dota::{
    data::Game,
    popularity::{Facts, Feature, WEIGHT_UNIT, is_modelled},
};
use rand::{Rng, RngExt, seq::SliceRandom};

use crate::matches::{Match, Player};

const PASSES: usize = 3;
/// The learning rate, and the two penalties, of the player's own weights and of the enemies'.
const OWN: Rates = Rates { learning: 0.25, l1: 14.0, l2: 4.0 };
const ENEMIES: Rates = Rates { learning: 0.08, l1: 20.0, l2: 10.0 };
/// The gold that a player may have beside the items, as the benchmark gives it.
pub const SPARE_GOLD: f64 = 500.0;

#[derive(Clone, Copy)]
struct Rates {
    learning: f32,
    l1: f32,
    l2: f32,
}

/// A feature's weight for each item, and the method's two sums for it.
#[derive(Clone)]
struct Row {
    weights: Vec<f32>,
    z: Vec<f32>,
    root_n: Vec<f32>,
}

struct Learner {
    rates: Rates,
    items: usize,
    rows: HashMap<String, Row>,
}

/// By feature, the weights as the file has them. An item is its position in `finished`.
pub fn fit(game: &Game, finished: &[usize], matches: &[Match]) -> BTreeMap<String, Vec<i16>> {
    let modelled = |(_, item): &(usize, &usize)| is_modelled(&game.items[**item]);
    let (places, items): (Vec<usize>, Vec<usize>) =
        finished.iter().enumerate().filter(modelled).unzip();
    let trees: Vec<_> = (0..game.items.len()).map(|item| game.tree(item)).collect();
    let learner = |rates| Learner { rates, items: items.len(), rows: HashMap::new() };
    let (mut own, mut against) = (learner(OWN), learner(ENEMIES));
    let mut players: Vec<_> = matches
        .iter()
        .flat_map(|it| it.players().map(|(player, foes)| (it.minute, player, foes)))
        .collect();
    let random = &mut generator(1, 0);
    for _ in 0..PASSES {
        players.shuffle(random);
        for &(minute, player, enemies) in &players {
            let known = reveal(game, &trees, &items, player, random);
            let is_part = |&item: &usize| known.iter().any(|&it| trees[it][1..].contains(&item));
            let cost = |item: usize| f64::from(game.items[item].cost);
            let whole: Vec<usize> = known.iter().copied().filter(|it| !is_part(it)).collect();
            let gold = player.gold(game) + random.random_range(0.0..SPARE_GOLD);
            let left = gold - whole.iter().map(|&item| cost(item)).sum::<f64>();
            // What is known or too dear is never asked about.
            let label = |&item: &usize| {
                let paid: f64 =
                    whole.iter().filter(|it| trees[item].contains(it)).map(|&it| cost(it)).sum();
                let is_open = !known.contains(&item) && cost(item) - paid <= left;
                is_open.then(|| f32::from(player.items.contains(&item)))
            };
            let labels: Vec<_> = items.iter().map(label).collect();
            let (hero, position) = (player.hero, player.position);
            let facts = Facts { game, hero, position, minute, gold, known: &known, left };
            let mut log_odds = vec![0.0; items.len()];
            own.learn(facts.features(), &mut log_odds, &labels);
            let foes = enemies.iter().flat_map(|it| Facts::against(game, it.hero, &it.items));
            against.learn(foes.collect(), &mut log_odds, &labels);
        }
    }
    let rows = own.rows.into_iter().chain(against.rows);
    let rows = rows.map(|(name, row)| (name, packed(&places, &row.weights)));
    rows.filter(|(_, row)| !row.is_empty()).collect()
}

/// Some of the items that a player has got, each with its parts, as a plan would know them.
fn reveal(
    game: &Game,
    trees: &[Vec<usize>],
    modelled: &[usize],
    player: &Player,
    random: &mut impl Rng,
) -> Vec<usize> {
    let share = random.random_range(-0.2..0.8_f64).max(0.0);
    let got = player.items.iter().flat_map(|&item| &trees[item]).filter(|it| modelled.contains(it));
    let is_shown =
        |item: &&usize| random.random_bool(if game.items[**item].boots { 0.75 } else { share });
    let shown = got.filter(is_shown).flat_map(|&item| &trees[item]);
    let mut known: Vec<usize> = shown.copied().filter(|item| modelled.contains(item)).collect();
    known.sort_unstable();
    known.dedup();
    known
}

impl Learner {
    /// Adds its part to the `log_odds`, and takes a step toward the labels.
    fn learn(&mut self, features: Vec<Feature>, log_odds: &mut [f32], labels: &[Option<f32>]) {
        for (name, value) in &features {
            if let Some(row) = self.rows.get(name) {
                zip(&mut *log_odds, &row.weights).for_each(|(sum, it)| *sum += *value as f32 * it);
            }
        }
        let error = |(sum, label): (&f32, &Option<f32>)| {
            label.map_or(0.0, |it| 1.0 / (1.0 + (-sum).exp()) - it)
        };
        let errors: Vec<f32> = zip(&*log_odds, labels).map(error).collect();
        let Rates { learning, l1, l2 } = self.rates;
        for (name, value) in features {
            let zeros = || vec![0.0; self.items];
            let new = || Row { weights: zeros(), z: zeros(), root_n: zeros() };
            let Row { weights, z, root_n } = self.rows.entry(name).or_insert_with(new);
            for ((weight, error), (z, root_n)) in zip(zip(weights, &errors), zip(z, root_n)) {
                let gradient = value as f32 * error;
                let next = (*root_n * *root_n + gradient * gradient).sqrt();
                *z += gradient - (next - *root_n) / learning * *weight;
                *root_n = next;
                *weight = (z.clamp(-l1, l1) - *z) / ((1.0 + next) / learning + l2);
            }
        }
    }
}

fn packed(places: &[usize], weights: &[f32]) -> Vec<i16> {
    let units = weights.iter().map(|&weight| (f64::from(weight) / WEIGHT_UNIT).round() as i16);
    let mut last = 0;
    let pairs = zip(places, units).filter(|&(_, units)| units.abs() >= 2);
    pairs.flat_map(|(&at, units)| [(at - std::mem::replace(&mut last, at)) as i16, units]).collect()
}
