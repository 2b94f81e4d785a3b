//! The Dota search, what to buy next and the order of purchase, each against brute force.

use std::collections::BTreeMap;

use oddsmith_dota::{Evaluator, HeroEntry, ItemKind};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value, json};

use crate::{
    common::{DATA, against_plain_enemy, assert_close, is_close, number, solve, with},
    shop::{GOALS, INDEX, ITEMS, Pick, cost, every_build, ids, item, items, open, picks},
};

/// Items that bend the score the most, and so try the bound the hardest.
const AWKWARD: &str = "aeon_disk aghanims_shard armlet black_king_bar bloodstone bloodthorn \
    butterfly dagon dagon_5 ethereal_blade ghost greater_crit heart manta mask_of_madness \
    meteor_hammer moon_shard octarine_core power_treads rapier refresher satanic ultimate_scepter \
    ultimate_scepter_2";

struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn below(&mut self, end: usize) -> usize {
        (self.0.next_u64() % end as u64) as usize
    }

    fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    fn any<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    /// At most `count` different ones.
    fn some(&mut self, options: &[usize], count: usize) -> Vec<usize> {
        let mut drawn: Vec<usize> = (0..count).map(|_| self.any(options)).collect();
        drawn.sort_unstable();
        drawn.dedup();
        drawn
    }

    fn fight(&mut self) -> (&'static HeroEntry, Value) {
        let hero = &INDEX.heroes[self.below(INDEX.heroes.len())];
        let mut scenario = json!({
            "calc": "dota", "hero": hero.id, "level": 1 + self.below(30),
            "rules": self.any(&["current", "current", "classic"]),
            "minute": self.any(&[5, 20, 40, 65]),
            "seconds": self.any(&[2, 5, 10, 10, 30, 120]),
            "uptime": self.any(&[0, 30, 70, 100, 100]),
            "enemy": {
                "armor": self.any(&[-5, 3, 10, 30]), "evasion": self.any(&[0, 0, 35]),
                "physical_share": self.any(&[0, 30, 60, 60, 100]),
                "attack_damage": self.any(&[50, 150, 400]),
            },
        });
        for _ in 0..=self.below(3) {
            scenario["goal"][self.any(&GOALS)] = (1 + self.below(3)).into();
        }
        if self.one_in(4) {
            let key = self.any(&["armor", "attack_speed", "damage", "mana", "intelligence"]);
            scenario["effects"] = json!([{ key: self.any(&[-300, -30, 450]) }]);
        }
        (hero, scenario)
    }

    /// A fight, with limits that leave a few thousand builds at most.
    fn small_search(&mut self, bought: usize) -> Value {
        let (hero, mut scenario) = self.fight();
        let open = |kind| open(kind, hero, number(&scenario, "minute"));
        let awkward: Vec<usize> = AWKWARD.split_whitespace().map(item).collect();
        let mut pool = self.some(&open(ItemKind::Shop), bought - bought / 3);
        pool.extend(self.some(&awkward, bought / 3));
        pool.sort_unstable();
        pool.dedup();
        let owned = if self.one_in(4) { vec![self.any(&pool)] } else { Vec::new() };
        let neutrals = self.one_in(2);
        for kind in [ItemKind::Artifact, ItemKind::Enchantment].into_iter().filter(|_| neutrals) {
            pool.extend(self.some(&open(kind), 2));
        }
        let copies = self.any(&[1, 1, 2, 3]);
        scenario["gold"] = (cost(&owned) as usize + 50 * self.below(400)).into();
        scenario["search"] = json!({
            "pool": ids(&pool), "owned": ids(&owned), "banned": [], "neutrals": neutrals,
            "slots": 1 + self.below(if copies == 1 { 6 } else { 4 }), "max_copies": copies,
            "top": self.any(&[1, 3, 10, 50]),
        });
        while self.one_in(3) {
            let (figure, floor) = self.any(&[
                ("move_speed", 320),
                ("armor", 10),
                ("health", 1600),
                ("mana", 900),
                ("attack_speed", 200),
                ("evasion", 15),
                ("magic_resistance", 38),
                ("physical_resistance", 40),
                ("status_resistance", 5),
                ("ehp_physical", 2500),
                ("crit_chance", 20),
                ("damage", 150),
                ("survival", 3500),
                ("physical_taken", 50),
                ("damage_taken", 50),
            ]);
            scenario["search"]["min"][figure] = floor.into();
        }
        scenario
    }
}

fn evaluator(scenario: &Value) -> Evaluator {
    let mut keys = scenario.clone();
    keys.as_object_mut().unwrap().remove("calc");
    Evaluator::new(&serde_json::from_value(keys).unwrap(), &DATA).unwrap()
}

/// What is paid for, sorted.
fn purchase(build: &[Pick]) -> Vec<usize> {
    let all = build.iter().map(|pick| pick.0);
    let mut bought: Vec<usize> = all.filter(|&item| ITEMS[item].kind == ItemKind::Shop).collect();
    bought.sort_unstable();
    bought
}

fn is_part(part: &[usize], whole: &[usize]) -> bool {
    let copies = |items: &[usize], item| items.iter().filter(|&other| other == item).count();
    part.iter().all(|item| copies(part, item) <= copies(whole, item))
}

/// The most that held items can pay toward some wants, over every way to use them that uses all
/// of `kept`. A want is the items that can fill it.
fn most_credit(wants: &[Vec<usize>], held: &[usize], kept: &[usize]) -> Option<u32> {
    let Some((want, rest)) = wants.split_first().filter(|_| !held.is_empty()) else {
        return kept.is_empty().then_some(0);
    };
    let parts = ITEMS[want[0]].parts.iter().map(|part| part.iter().map(|id| item(id)).collect());
    let built = most_credit(&parts.chain(rest.iter().cloned()).collect::<Vec<_>>(), held, kept);
    let filled = held.iter().filter(|item| want.contains(item)).map(|&item| {
        Some(ITEMS[item].cost + most_credit(rest, &less(held, item), &less(kept, item))?)
    });
    filled.fold(built, Option::max)
}

fn less(items: &[usize], item: usize) -> Vec<usize> {
    let mut items = items.to_vec();
    items.iter().position(|&other| other == item).map(|at| items.remove(at));
    items
}

/// The inventory but for the Town Portal Scroll.
fn tradable(scenario: &Value) -> Vec<usize> {
    less(&items(&scenario["inventory"]), item("tpscroll"))
}

/// The gold that a purchase takes, once the held items that it does not use are sold. It is
/// endless if one of those may not be.
fn outlay(bought: &[usize], scenario: &Value) -> f64 {
    let (held, keep) = (tradable(scenario), items(&scenario["search"]["keep"]));
    let is_kept = |item: &usize| keep.contains(item) || ITEMS[*item].unsellable;
    let kept: Vec<_> = held.iter().copied().filter(is_kept).collect();
    let wants: Vec<_> = bought.iter().map(|&item| vec![item]).collect();
    most_credit(&wants, &held, &kept).map_or(f64::INFINITY, |credit| {
        f64::from(cost(bought) - credit) - f64::from(cost(&held) - credit) / 2.0
    })
}

/// By legal purchase, its best score.
fn scores(scenario: &Value) -> BTreeMap<Vec<usize>, f64> {
    let (limits, held) = (&scenario["search"], tradable(scenario));
    let mut owned = items(&limits["owned"]);
    owned.extend(held.iter().filter(|&&item| ITEMS[item].consumed.as_deref() == Some("always")));
    let mut stock = BTreeMap::from_iter(held.iter().map(|&item| (item, 1)));
    let copies = number(limits, "max_copies") as usize;
    for item in items(&limits["pool"]) {
        let is_sold = ITEMS[item].from_minute <= number(scenario, "minute");
        stock.extend((is_sold || owned.contains(&item)).then_some((item, copies)));
    }
    let gold = scenario["gold"].as_f64().or(scenario["gold_in_hand"].as_f64()).unwrap();

    let (evaluator, mut scores) = (evaluator(scenario), BTreeMap::new());
    every_build(&Vec::from_iter(stock), number(limits, "slots") as usize, &mut |build| {
        let bought = purchase(build);
        if is_part(&owned, &bought)
            && outlay(&bought, scenario) <= gold
            && let Some(score) = evaluator.score(build)
        {
            let best = scores.entry(bought).or_insert(score);
            *best = score.max(*best);
        }
    });
    scores
}

/// The same without the measures that nothing lifts above 0.
fn lifted_scores(scenario: &Value) -> (Value, BTreeMap<Vec<usize>, f64>) {
    let with_goal = |goal: Value| {
        let mut scenario = scenario.clone();
        scenario["goal"] = goal;
        (scenario.clone(), scores(&scenario))
    };
    let is_lifted = |scores: &BTreeMap<_, f64>| scores.values().any(|&score| score > 0.0);
    let whole = with_goal(scenario["goal"].clone());
    if is_lifted(&whole.1) {
        return whole;
    }
    let mut goal = scenario["goal"].as_object().unwrap().clone();
    goal.retain(|measure, _| is_lifted(&with_goal(json!({ measure: 1 })).1));
    if goal.is_empty() { whole } else { with_goal(goal.into()) }
}

/// Checks a search, and gives its report unless brute force too finds nothing legal.
fn check_search(scenario: &Value) -> Option<Value> {
    let (counted, scores) = lifted_scores(scenario);
    let report = match solve(scenario) {
        Ok(report) => report,
        Err(refusal) => {
            assert!(scores.is_empty(), "{refusal:?} for {scenario}");
            return None;
        }
    };
    let is_lean = |&(bought, &score): &(&Vec<usize>, &f64)| {
        let mut as_good = scores.iter().filter(|other| *other.1 >= score * (1.0 - 1e-12));
        !as_good.any(|(other, _)| other.len() < bought.len() && is_part(other, bought))
    };
    let rounded = |score: &f64| format!("{score:.11e}").parse::<f64>().unwrap();
    let mut ranked: Vec<_> = scores.iter().collect();
    ranked.sort_by_cached_key(|(bought, _)| (2.0 * outlay(bought, scenario)) as i64);
    ranked.sort_by_cached_key(|(_, score)| std::cmp::Reverse(rounded(score).to_bits()));
    let top = number(scenario, "search.top") as usize;
    let wanted: Vec<_> = ranked.into_iter().filter(is_lean).take(top).collect();

    let (builds, evaluator) = (report["builds"].as_array().unwrap(), evaluator(&counted));
    assert_eq!(builds.len(), wanted.len(), "{scenario}");
    for (build, (bought, &score)) in builds.iter().zip(wanted) {
        let picks = picks(build);
        let found = [
            Some(number(build, "score")),
            evaluator.score(&picks),
            scores.get(&purchase(&picks)).copied(),
        ];
        assert!(
            found.iter().all(|found| found.is_some_and(|found| is_close(found, score, 1e-10))),
            "{} scores {found:?}, and {} scores {score}, in {scenario}",
            build["items"],
            ids(bought)
        );
        assert_eq!(outlay(&purchase(&picks), scenario), outlay(bought, scenario), "{scenario}");
    }
    let count = |key: &str| report["search"][key].as_u64().unwrap();
    assert_eq!(report["search"]["proven"], true);
    assert_eq!(count("evaluated") + count("pruned"), count("builds"), "{scenario}");
    Some(report)
}

#[test]
fn the_search_equals_brute_force() {
    let answered = (0..400).filter_map(|seed| check_search(&Dice::new(seed).small_search(9)));
    let bounded = answered.filter(|report| number(report, "search.nodes") > 0.0).count();
    assert!(bounded > 250, "only {bounded} searches used the bound");
}

#[test]
fn a_search_with_several_floors_equals_brute_force() {
    let mut constrained = 0;
    for seed in 1000..1060 {
        let mut dice = Dice::new(seed);
        let mut scenario = dice.small_search(9);
        scenario["goal"]["survival"] = 1.into();
        scenario["search"]["min"] = json!({});
        let report = solve(&scenario).unwrap();
        // The last listed build just meets the floors, so they are close, and can all be met.
        let last = report["builds"].as_array().unwrap().last().unwrap();
        for (figure, unit) in [("damage_taken", 100.0), ("ehp_magic", 1.0), ("attack_speed", 1.0)] {
            let floor = 0.999 * unit * number(last, &format!("sheet.{figure}"));
            scenario["search"]["min"][figure] = floor.into();
        }
        let floored = check_search(&scenario).unwrap();
        constrained += u32::from(floored["builds"][0]["items"] != report["builds"][0]["items"]);
    }
    assert!(constrained > 15, "the floors changed only {constrained} answers");
}

#[test]
fn what_to_buy_next_equals_brute_force() {
    let (mut upgrades, mut sales, mut kept_upgrades) = (0, 0, 0);
    for seed in 0..300 {
        let mut dice = Dice::new(seed);
        let mut scenario = dice.small_search(6);
        // Parts of what is on sale, parts of those, and things that lead nowhere.
        let mut kin = items(&scenario["search"]["pool"]);
        kin.retain(|&item| ITEMS[item].kind == ItemKind::Shop);
        for _ in 0..2 {
            let parts = kin.iter().flat_map(|&whole| ITEMS[whole].parts.concat());
            kin.extend(parts.map(|id| item(&id)).collect::<Vec<_>>());
        }
        kin.extend(["aghanims_shard", "bracer", "robe"].map(item));
        let held = dice.some(&kin, 4);
        scenario["inventory"] = ids(&held);
        scenario["gold_in_hand"] = (50 * dice.below(100)).into();
        scenario["gold"] = Value::Null;
        scenario["search"]["owned"] = json!([]);
        let kept = dice.some(&held, seed as usize % 4);
        scenario["search"]["keep"] = ids(&kept);
        let Some(report) = check_search(&scenario) else { continue };

        for build in report["builds"].as_array().unwrap() {
            let deals = |key: &str| build["trade"][key].as_array().unwrap().iter();
            let sum = |key: &str| deals(key).map(|deal| number(deal, "gold")).sum::<f64>();
            let left = number(&scenario, "gold_in_hand") + sum("sell") - sum("buy");
            assert!(left >= 0.0 && left == number(build, "trade.gold_left"), "{scenario}");

            let named = |key| items(&deals(key).map(|deal| deal["id"].clone()).collect());
            let used: Vec<usize> = deals("buy").flat_map(|deal| items(&deal["from"])).collect();
            let (upgraded, spare) = (!used.is_empty(), items(&build["trade"]["spare"]));
            assert!(named("sell").iter().all(|item| !kept.contains(item)), "{scenario}");
            kept_upgrades += u32::from(used.iter().any(|item| kept.contains(item)));
            let mut came = [tradable(&scenario), named("buy")].concat();
            let mut went = [items(&build["items"]), named("sell"), used, spare].concat();
            came.sort_unstable();
            went.sort_unstable();
            assert_eq!(came, went, "{scenario}");
            upgrades += u32::from(upgraded);
            sales += u32::from(sum("sell") > 0.0);
        }
    }
    assert!(upgrades > 100 && sales > 100, "{upgrades} upgrades and {sales} sales");
    assert!(kept_upgrades > 50, "{kept_upgrades} upgrades of kept items");
}

#[test]
fn each_row_of_the_curve_and_the_savings_is_the_answer_at_its_gold() {
    let (mut rows, mut relifted) = (0, 0);
    for seed in 0..30 {
        let mut dice = Dice::new(seed);
        let mut scenario = with(&dice.small_search(6), json!({"gpm": 900}));
        if dice.one_in(2) {
            // Without skills, magic damage has to be bought, and the gold may not reach it.
            let pool = ["dagon", "maelstrom", "orb_of_venom", "platemail", "claymore"];
            scenario = with(&scenario, json!({"hero": "sven", "skills": {}, "gold": 0}));
            scenario["search"] = json!({"pool": pool, "max_copies": 1, "slots": 2, "top": 1});
            scenario["goal"] = json!({"magic": 1});
            if dice.one_in(2) {
                scenario["goal"]["survival"] = 1.into();
            }
        }
        let Ok(report) = solve(&with(&scenario, json!({"curve": true, "saving": true}))) else {
            continue;
        };
        let [curve, saving] = ["curve", "saving"].map(|key| report[key].as_array().unwrap());
        assert!(saving.len() == 3 && !curve.is_empty());
        for row in curve.iter().step_by(3).chain(saving) {
            let direct = check_search(&with(&scenario, json!({"gold": row["gold"]}))).unwrap();
            assert_eq!(row["items"], direct["builds"][0]["items"], "{row} of {scenario}");
            assert_close(number(row, "score"), number(&direct, "builds.0.score"));
            rows += 1;
        }
        relifted += u32::from(curve[0]["dropped"] != saving[2]["dropped"]);
    }
    assert!(rows > 200 && relifted > 8, "{rows} rows, and {relifted} lifted a measure later");
}

#[test]
fn chosen_skills_equal_brute_force_for_the_chosen_items() {
    let mut changed = 0;
    for seed in 0..20 {
        let mut dice = Dice::new(seed);
        let (hero, scenario) = dice.fight();
        let level = 2 + dice.below(8);
        let search = json!({"pool": ["claymore", "kaya", "platemail"], "skills": true});
        let keys = json!({
            "level": level, "gold": 3000, "uptime": 70, "effects": [], "attribute_bonus": 0,
            "goal": {"damage": 2, "survival": 1}, "search": search,
        });
        let scenario = against_plain_enemy(with(&scenario, keys));
        let report = solve(&scenario).unwrap();
        let given = with(&scenario, json!({"search": null, "items": report["builds"][0]["items"]}));
        let score = |skills: &Value| {
            evaluator(&with(&given, json!({ "skills": skills })))
                .score(&picks(&report["builds"][0]))
        };
        let mut all = vec![(json!({}), 0)];
        for ability in &hero.abilities {
            let open = ability.levels.iter().filter(|&&needed| needed as usize <= level).count();
            let more = |(skills, spent): (Value, usize)| {
                let ranks = 0..=open.min(level - spent);
                ranks.map(move |rank| (with(&skills, json!({ &ability.id: rank })), spent + rank))
            };
            all = all.into_iter().flat_map(more).collect();
        }
        let spending = all.iter().filter(|(_, spent)| *spent == level);
        let best = spending.filter_map(|(skills, _)| score(skills)).fold(0.0, f64::max);
        assert_close(number(&report, "builds.0.score"), best);
        assert_close(score(&report["skills"]).unwrap(), best);
        assert_eq!(report["search"]["proven"], false);
        changed += u32::from(report["usual_build"] == false);
    }
    assert!(changed > 8, "only {changed} heroes left their usual build");
}

/// An item that is being put together: its parts, or none once it is whole.
#[derive(Clone)]
struct Making {
    pick: Pick,
    parts: Option<Vec<Making>>,
}

impl Making {
    fn new(pick: Pick) -> Self {
        let parts = ITEMS[pick.0].parts.iter().map(|part| Self::new((item(&part[0]), 0)));
        Self { pick, parts: Some(parts.collect()) }
    }

    fn leaves(&self) -> usize {
        self.parts.iter().flatten().map(Self::leaves).sum::<usize>().max(1)
    }

    fn in_hand(&self) -> Vec<Pick> {
        self.parts
            .as_ref()
            .map_or(vec![self.pick], |parts| parts.iter().flat_map(Self::in_hand).collect())
    }

    /// Each next step, with its price.
    fn steps(&self) -> Vec<(u32, Self)> {
        let Some(parts) = &self.parts else { return Vec::new() };
        let within = steps(parts).into_iter();
        let within: Vec<_> =
            within.map(|(gold, parts)| (gold, Self { parts: Some(parts), ..*self })).collect();
        let paid: u32 = parts.iter().map(|part| ITEMS[part.pick.0].cost).sum();
        let whole = (ITEMS[self.pick.0].cost.saturating_sub(paid), Self { parts: None, ..*self });
        if within.is_empty() { vec![whole] } else { within }
    }
}

fn steps(all: &[Making]) -> Vec<(u32, Vec<Making>)> {
    let of = |at: usize| {
        let replaced = move |(gold, next)| (gold, [&all[..at], &[next], &all[at + 1..]].concat());
        all[at].steps().into_iter().map(replaced)
    };
    (0..all.len()).flat_map(of).collect()
}

/// The most that the score adds up to over every coin saved, in any order.
fn best_area(all: &[Making], evaluator: &Evaluator) -> f64 {
    let steps = steps(all);
    if let Some((_, combined)) = steps.iter().find(|step| step.0 == 0) {
        return best_area(combined, evaluator);
    }
    let score = evaluator.score(&all.iter().flat_map(Making::in_hand).collect::<Vec<_>>()).unwrap();
    let areas =
        steps.iter().map(|(gold, next)| f64::from(*gold) * score + best_area(next, evaluator));
    areas.fold(0.0, f64::max)
}

#[test]
fn a_short_order_of_purchase_equals_brute_force() {
    let mut tried = 0;
    for seed in 0..80 {
        let mut dice = Dice::new(seed);
        let (hero, mut scenario) = dice.fight();
        scenario["goal"] = json!({"damage": 1, "survival": 1});
        // In this fight no measure is 0, and so none is dropped.
        (scenario["uptime"], scenario["seconds"]) = (100.into(), 10.into());
        scenario["effects"] = json!([]);
        scenario["items"] =
            ids(&dice.some(&open(ItemKind::Shop, hero, 0.0), 2 + seed as usize % 2));
        scenario["order"] = true.into();
        let report = solve(&scenario).unwrap();
        let making: Vec<_> = picks(&report["builds"][0]).into_iter().map(Making::new).collect();
        if making.iter().map(Making::leaves).sum::<usize>() > 6 {
            continue;
        }
        let evaluator = evaluator(&scenario);
        let (mut area, mut score) = (0.0, evaluator.score(&[]).unwrap());
        for step in report["order"].as_array().unwrap() {
            area += number(step, "gold") * score;
            score = number(step, "score");
        }
        assert_close(area, best_area(&making, &evaluator));
        tried += 1;
    }
    assert!(tried > 30, "only {tried} purchases were short");
}
