//! The search for the best found, from scratch and in a match.

use oddsmith_core::Status;
use oddsmith_dota::{Figure, ItemKind};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value, json};

use super::{evaluator, line_up, report, scenario};
use crate::{
    common::{assert_close, solve, start, with},
    shop::{INDEX, ITEMS, Pick, cost, every_build, fits, ids, item, modes, open, picks},
};

fn price(build: &[Pick]) -> u32 {
    cost(&build.iter().map(|pick| pick.0).collect::<Vec<_>>())
}

/// The search's best score and that of brute force, with a random hero, pool and gold.
fn both_ways(seed: u64, pool_size: usize, slots: usize) -> (f64, f64, bool) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let hero = INDEX.heroes.choose(&mut rng).unwrap();
    let pool: Vec<usize> =
        open(ItemKind::Shop, hero, 35.0).sample(&mut rng, pool_size).copied().collect();
    let gold = rng.random_range(3_000..16_000);
    let enemies =
        line_up(&INDEX.heroes.sample(&mut rng, 3).map(|it| it.id.as_str()).collect::<Vec<_>>());
    let search = json!({"pool": ids(&pool), "slots": slots, "banned": []});
    let question = scenario(&hero.id, json!({"gold": gold, "enemies": enemies, "search": search}));

    let (evaluator, mut best) = (evaluator(&question), 0.0_f64);
    every_build(&pool.iter().map(|&item| (item, 1)).collect::<Vec<_>>(), slots, &mut |build| {
        if price(build) <= gold {
            best = best.max(evaluator.score(build).unwrap());
        }
    });
    let report = report(&question);
    (report.builds[0].score, best, report.search.unwrap().proven)
}

#[test]
fn the_search_equals_brute_force_on_small_pools() {
    for seed in 0..12 {
        let (found, best, is_proven) = both_ways(seed, 8, 4);
        assert_close(found, best);
        assert!(is_proven);
    }
}

#[test]
fn no_single_swap_improves_the_answer() {
    let hero = INDEX.heroes.iter().find(|hero| hero.id == "witch_doctor").unwrap();
    let question = scenario(&hero.id, json!({"gold": 9000, "search": {"neutrals": true}}));
    let (answer, evaluator) = (solve(&question).unwrap(), evaluator(&question));
    assert_eq!(answer["search"]["proven"], false);
    let best = picks(&answer["builds"][0]);
    let score = evaluator.score(&best).unwrap();

    let kinds = [ItemKind::Shop, ItemKind::Artifact, ItemKind::Enchantment];
    let shop = kinds.into_iter().flat_map(|kind| open(kind, hero, 35.0));
    let offers: Vec<Pick> =
        shop.filter(|&item| !INDEX.items[item].banned).flat_map(modes).collect();
    for out in 0..=best.len() {
        let rest: Vec<Pick> = [&best[..out], best.get(out + 1..).unwrap_or_default()].concat();
        let swaps = offers
            .iter()
            .filter(|&&new| fits(&rest, new, 6, 1))
            .map(|&new| [&rest[..], &[new]].concat());
        for build in swaps.chain([rest.clone()]).filter(|build| price(build) <= 9000) {
            assert!(evaluator.score(&build).unwrap() <= score * (1.0 + 1e-9), "{build:?}");
        }
    }
}

/// Too many builds to play them all, and quick to climb through.
fn middling(keys: Value) -> Value {
    let pool = "power_treads phase_boots blink black_king_bar lesser_crit greater_crit echo_sabre harpoon \
        assault satanic manta desolator basher mask_of_madness bracer magic_wand platemail hyperstone \
        aghanims_shard ultimate_scepter";
    let mut question = scenario("sven", json!({"enemies": line_up(&["lion", "axe", "sniper"])}));
    question = with(&with(&question, json!({"search": {}})), keys);
    question["search"]["pool"] = pool.split_whitespace().collect();
    question
}

#[test]
fn a_first_build_comes_at_once_and_the_answer_does_not_depend_on_hints_or_helpers() {
    let question = middling(json!({"gold": 16_000}));
    let mut job = start(&question).unwrap();
    assert_eq!(job.step().unwrap(), Status::Working);
    let first = serde_json::to_value(job.report().unwrap()).unwrap();
    assert!(first["builds"][0]["items"].as_array().unwrap().len() > 1);
    assert!(job.delegate(7).is_empty());
    let answer = json!(job.finish().unwrap());

    let mut hinted = start(&question).unwrap();
    hinted.recall(&start(&middling(json!({"gold": 3000}))).unwrap().finish().unwrap());
    assert_eq!(json!(hinted.finish().unwrap()), answer);
}

#[test]
fn the_limits_of_a_search_hold() {
    let limits = json!({
        "slots": 4, "owned": ["bracer"], "banned": ["black_king_bar"], "min": {"armor": 25}, "top": 5,
    });
    let report = report(&middling(json!({"gold": 14_000, "search": limits})));
    assert_eq!(report.builds.len(), 5);
    assert!(report.builds.is_sorted_by(|a, b| a.score >= b.score * (1.0 - 1e-9)));
    for build in &report.builds {
        let has = |id: &str| build.items.iter().any(|item| item == id);
        assert!(has("bracer") && !has("black_king_bar") && build.cost <= 14_000);
        assert!(build.holdings.iter().filter(|held| held.takes_slot).count() <= 4);
        assert!(build.sheet[&Figure::Armor].unwrap() >= 25.0);
        let earns_its_place = |held: &oddsmith_dota::Holding| {
            held.share > 0.0 || held.needed_for.is_some() || held.id == "bracer"
        };
        assert!(build.holdings.iter().all(earns_its_place));
    }
}

#[test]
fn bad_fights_are_refused_at_their_field() {
    let six = line_up(&["axe"; 6]);
    for (keys, field) in [
        (json!({"goal": {"fight": 1, "damage": 1}}), "goal"),
        (json!({"enemies": []}), "enemies"),
        (json!({ "enemies": six }), "enemies"),
        (json!({"allies": line_up(&["axe"; 5])}), "allies"),
        (json!({"enemies": [{"hero": "axe"}, {"hero": "lyon"}]}), "enemies.1.hero"),
        (json!({"enemies": [{"hero": "axe", "level": 31}]}), "enemies.0.level"),
        (json!({"allies": [{"hero": "axe", "items": ["blinc"]}]}), "allies.0.items.0"),
        (json!({"fight": {"distance": -1}}), "fight.distance"),
        (json!({"fight": {"seconds": 500}}), "fight.seconds"),
        (json!({"search": {"horizon": 100}}), "search.horizon"),
        (json!({"gold": 100, "search": {"owned": ["blink"]}}), "search.owned"),
        (json!({"gold": 500, "search": {"min": {"armor": 90}}}), "search.min.armor"),
    ] {
        assert_eq!(solve(&scenario("lion", keys)).unwrap_err().field, field);
    }
}

#[test]
fn an_enemy_without_items_buys_for_the_minute() {
    let items_at = |minute| {
        let keys = json!({"items": [], "minute": minute, "enemies": [{"hero": "luna"}, {"hero": "axe", "items": []}]});
        let enemies = report(&scenario("lion", keys)).lineup.unwrap().enemies;
        assert!(enemies[0].items_assumed && enemies[0].level == 20 && enemies[1].items.is_empty());
        cost(&enemies[0].items.iter().map(|id| item(id)).collect::<Vec<_>>())
    };
    let costs = [5, 15, 35, 55].map(items_at);
    assert!(costs.is_sorted() && costs[0] > 0 && costs[3] > 20_000, "{costs:?}");
}

#[test]
fn skills_are_chosen_too() {
    let keys = |skills| json!({"level": 8, "minute": 10, "skills": {}, "gold": 2500, "search": {"skills": skills}});
    let [unlearned, chosen] = [false, true].map(|skills| report(&middling(keys(skills))));
    assert!(chosen.builds[0].score > 1.1 * unlearned.builds[0].score);
    assert!(chosen.skills.contains_key("sven_storm_bolt") && !chosen.search.unwrap().proven);
}

fn in_match(gold: u32, search: Value) -> Value {
    let inventory = ["power_treads", "lesser_crit", "bracer"];
    middling(json!({"gpm": 500, "inventory": inventory, "gold_in_hand": gold, "search": search}))
}

#[test]
fn the_next_big_item_is_named_with_what_to_buy_of_it_now() {
    // A Blink Dagger has no parts to buy.
    let ahead = report(&in_match(1700, json!({"horizon": 10, "banned": ["blink"]})));
    let (next, trade) = (ahead.next.unwrap(), ahead.builds[0].trade.as_ref().unwrap());
    let parts: Vec<usize> = next.buy_now.iter().map(|id| item(id)).collect();
    assert!(ITEMS[item(&next.id)].cost >= 2000 && trade.buy.iter().any(|deal| deal.id == next.id));
    assert!(!parts.is_empty() && cost(&parts) <= 1700);
    assert_close(next.minutes.unwrap(), f64::from(next.gold - 1700) / 500.0);
    assert!(trade.buy.iter().all(|deal| ITEMS[item(&deal.id)].cost >= 1400), "no trinkets");
    assert!(trade.sell.is_empty() && trade.gold_left >= 0.0);

    let poor = report(&in_match(100, json!({"horizon": 10})));
    assert!(poor.next.unwrap().buy_now.is_empty());
    assert_eq!(poor.summary[0].code, "dota.fight.summary.save");
}

#[test]
fn nothing_is_sold_while_a_slot_is_free_unless_asked() {
    let sold = |sell| {
        let keys =
            json!({"inventory": ["mystic_staff"], "gold_in_hand": 200, "search": {"sell": sell}});
        report(&middling(keys)).builds[0].trade.as_ref().unwrap().sell.len()
    };
    assert_eq!((sold(false), sold(true)), (0, 1));
}

#[test]
fn a_reserve_stays_in_hand() {
    let report = report(&in_match(5000, json!({"reserve": 2500})));
    let trade = report.builds[0].trade.as_ref().unwrap();
    assert!(!trade.buy.is_empty() && trade.gold_left >= 2500.0);
    assert_close(trade.gold_left + trade.buy.iter().map(|deal| deal.gold).sum::<f64>(), 5000.0);
}

#[test]
fn mine_saving_and_order_work_as_under_the_measures() {
    let extras = json!({"mine": ["power_treads"], "saving": true, "order": true});
    let report = report(&with(&in_match(4200, json!({})), extras));
    let (best, mine) = (&report.builds[0], report.mine.unwrap());
    assert!(mine.behind > 0.0 && mine.fight.unwrap().items.len() == 1);
    let later: Vec<f64> = report.saving.unwrap().iter().map(|outlook| outlook.score).collect();
    assert!(later.len() == 3 && later.is_sorted() && later[0] >= best.score, "{later:?}");
    let last = report.order.unwrap().pop().unwrap();
    assert_close(last.score, best.score);
    assert_close(f64::from(last.spent), 4200.0 - best.trade.as_ref().unwrap().gold_left);
}
