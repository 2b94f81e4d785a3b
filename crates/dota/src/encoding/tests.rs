//! The bound's own test, on real programs over the whole shop.

use oddsmith_core::GameData;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;
use serde_json::json;

use crate::{
    check::check,
    data::{FILE, Game},
    encoding::{Encoding, Objective},
    question::Task,
    solver::{Branch, Cutoff, Problem, Pruner, Scratch},
};

fn below(random: &mut Random, end: usize) -> usize {
    (random.next_u64() % end as u64) as usize
}

fn any<T: Copy>(random: &mut Random, options: &[T]) -> T {
    options[below(random, options.len())]
}

fn random_encoding(random: &mut Random, data: &GameData) -> Encoding {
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
    let question = check(&serde_json::from_value(scenario).unwrap(), data).unwrap().0;
    let Task::Search(constraints) = &question.shopping.task else { unreachable!() };
    let objective = Objective { goal: question.goal.clone(), floors: constraints.floors.clone() };
    let mut encoding =
        Encoding::new(&question.situation, &question.shopping, constraints, objective, 1e5);
    while encoding.write_program() {}
    encoding
}

/// The best score of the builds that add any of the `choices` to the picks.
fn best_completion(problem: &Problem, picks: &mut Vec<usize>, choices: &[usize], gold: u32) -> f64 {
    let outcome = problem.evaluate(picks, &mut Scratch::default());
    let mut best = if outcome.shortfall == 0.0 { outcome.score } else { 0.0 };
    for (at, &choice) in choices.iter().enumerate() {
        if problem.fits(picks, choice, gold) {
            picks.push(choice);
            best = best.max(best_completion(problem, picks, &choices[at..], gold));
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
        let problem = &random_encoding(random, &data).problem;
        for _ in 0..10 {
            let mut picks = Vec::new();
            for _ in 0..below(random, 7) {
                let choice = below(random, problem.choices.len());
                picks.extend(problem.fits(&picks, choice, u32::MAX).then_some(choice));
            }
            let gold = problem.least_price(&picks) + 100 * below(random, 400) as u32;
            let mut branch = Branch::root(problem, picks.clone());
            branch.candidates.retain(|_| below(random, 25) == 0);
            branch.drop_unfit(problem, gold);
            let mut best = |branch: &Branch| {
                let choices: Vec<_> = branch.candidates.iter().map(|it| it.choice).collect();
                best_completion(problem, &mut picks, &choices, gold)
            };
            let (wanted, bare) =
                (best(&branch), best(&Branch { candidates: Vec::new(), ..branch.clone() }));
            if wanted <= bare * (1.0 + 1e-6) {
                continue;
            }
            // Each round moves the planes, and the last cuts as close as a cutoff can.
            for score in [0.0, 0.0, wanted * (1.0 - 1e-8)] {
                let split =
                    pruner.prune(problem, &mut branch, gold, Cutoff { score, ..Cutoff::NONE });
                assert!(split.is_some() && branch.ceiling >= wanted * (1.0 - 1e-10));
                assert!(best(&branch) >= wanted * (1.0 - 1e-10), "a needed candidate was dropped");
            }
            tried += 1;
        }
    }
    assert!(tried > 500, "only {tried} branches had anything to gain");
}
