//! The bound's own test, on real programs over the whole shop.

use oddsmith_core::GameData;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde_json::json;

use super::{Market, branch::Branch, program::Scratch, pruner::Pruner, ranking::Bar};
use crate::{
    check::{Task, check},
    data::{FILE, Game},
    stall::Stall,
};

fn below(random: &mut Random, end: usize) -> usize {
    (random.next_u64() % end as u64) as usize
}

fn any<T: Copy>(random: &mut Random, options: &[T]) -> T {
    options[below(random, options.len())]
}

fn random_market(random: &mut Random, data: &GameData) -> Market {
    let game = data.get::<Game>(FILE).unwrap();
    let mut scenario = json!({
        "hero": game.heroes[below(random, game.heroes.len())].id, "level": 1 + below(random, 30),
        "rules": any(random, &["current", "classic"]), "minute": 65, "gold": 100_000,
        "seconds": any(random, &[2, 10, 60]), "uptime": any(random, &[30, 100]),
        "enemy": {"armor": any(random, &[0, 5, 25]), "evasion": any(random, &[0, 35])},
        "search": {"neutrals": true, "banned": [], "max_copies": any(random, &[1, 2])},
    });
    for _ in 0..2 {
        scenario["goal"][any(random, &["physical", "magic", "damage", "survival"])] = 1.into();
    }
    while below(random, 3) == 0 {
        let floors = [
            ("move_speed", 350),
            ("magic_resistance", 45),
            ("ehp_physical", 5000),
            ("damage", 300),
        ];
        let (figure, floor) = any(random, &floors);
        scenario["search"]["min"][figure] = floor.into();
    }
    let question = check(&serde_json::from_value(scenario).unwrap(), &game).unwrap();
    let Task::Search(allowance) = &question.shopping.task else { unreachable!() };
    let mut stall = Stall::new(&question.situation, &question.shopping, allowance, 1e5);
    while stall.write_program(&question.situation, &question.goal, &allowance.floors) {}
    stall.market
}

/// The best score of the builds that add any of the `choices` to the picks.
fn best_completion(market: &Market, picks: &mut Vec<usize>, choices: &[usize], gold: u32) -> f64 {
    let outcome = market.evaluate(picks, &mut Scratch::default());
    let mut best = if outcome.shortfall == 0.0 { outcome.score } else { 0.0 };
    for (at, &choice) in choices.iter().enumerate() {
        if market.fits(picks, choice, gold) {
            picks.push(choice);
            best = best.max(best_completion(market, picks, &choices[at..], gold));
            picks.pop();
        }
    }
    best
}

#[test]
fn the_bound_is_never_below_the_best_completion() {
    let (data, mut pruner, mut tried) = (GameData::embedded(crate::DATA), Pruner::default(), 0);
    let random = &mut Random::seed_from_u64(3);
    for _ in 0..100 {
        let market = random_market(random, &data);
        for _ in 0..10 {
            let mut picks = Vec::new();
            for _ in 0..below(random, 7) {
                let choice = below(random, market.choices.len());
                picks.extend(market.fits(&picks, choice, u32::MAX).then_some(choice));
            }
            let gold = market.least_price(&picks) + 100 * below(random, 400) as u32;
            let mut branch = Branch::root(&market, picks.clone());
            branch.candidates.retain(|_| below(random, 25) == 0);
            branch.drop_unfit(&market, gold);
            let mut best = |branch: &Branch| {
                let choices: Vec<_> = branch.candidates.iter().map(|it| it.choice).collect();
                best_completion(&market, &mut picks, &choices, gold)
            };
            let (wanted, bare) =
                (best(&branch), best(&Branch { candidates: Vec::new(), ..branch.clone() }));
            if wanted <= bare * (1.0 + 1e-6) {
                continue;
            }
            // Each round moves the planes, and the last cuts as close as a bar can.
            for score in [0.0, 0.0, wanted * (1.0 - 1e-8)] {
                let split = pruner.prune(&market, &mut branch, gold, Bar { score, ..Bar::NONE });
                assert!(split.is_some() && branch.ceiling >= wanted * (1.0 - 1e-10));
                assert!(best(&branch) >= wanted * (1.0 - 1e-10), "a needed candidate was dropped");
            }
            tried += 1;
        }
    }
    assert!(tried > 500, "only {tried} branches had anything to gain");
}
