//! A player's habits in a match, and `mine`, under both goals that play a fight.

use oddsmith_dota::{Deal, Report, Trade};
use serde_json::{Value, json};

use crate::common::{assert_close, start, with};

const GOALS: [&str; 2] = ["fight", "plan"];
const POOL: &str = "black_king_bar manta bfury harpoon assault greater_crit lesser_crit pers \
    broadsword ring_of_health void_stone ultimate_scepter holy_locket power_treads bracer";

fn ask(goal: &str, hero: &str, keys: Value) -> Report {
    let usual = json!({
        "calc": "dota", "hero": hero, "level": 15, "minute": 22, "gpm": 480, "goal": {goal: 1},
        "enemies": [{"hero": "phantom_assassin"}, {"hero": "lion"}], "search": {},
    });
    let mut scenario = with(&usual, keys);
    scenario["search"]["pool"] = POOL.split_whitespace().collect();
    scenario["search"]["top"] = 3.into();
    start(&scenario).unwrap().finish().unwrap()
}

fn ahead(goal: &str, hero: &str, inventory: &[&str], gold: u32, horizon: u32) -> Report {
    let search = json!({ "horizon": horizon });
    ask(goal, hero, json!({"inventory": inventory, "gold_in_hand": gold, "search": search}))
}

fn trade(report: &Report) -> &Trade {
    report.builds[0].trade.as_ref().unwrap()
}

fn ids(deals: &[Deal]) -> Vec<&str> {
    deals.iter().map(|deal| deal.id.as_str()).collect()
}

fn says(report: &Report, code: &str) -> bool {
    report.summary.iter().chain(&report.notices).any(|phrase| phrase.code == code)
}

const FULL: [&str; 6] =
    ["power_treads", "blink", "echo_sabre", "magic_wand", "bracer", "soul_ring"];

#[test]
fn the_cheapest_small_items_are_sold_and_never_a_core_one() {
    for (goal, horizon) in GOALS.into_iter().flat_map(|goal| [(goal, 10), (goal, 30)]) {
        for build in ahead(goal, "magnataur", &FULL, 2500, horizon).builds {
            let trade = build.trade.unwrap();
            let mut sold = ids(&trade.sell);
            sold.reverse();
            let mut small = vec!["magic_wand", "bracer", "soul_ring"];
            small.retain(|id| trade.buy.iter().all(|deal| deal.from.iter().all(|part| part != id)));
            assert!(small.starts_with(&sold), "{goal}: {trade:?}");
            assert!(horizon < 30 || !sold.is_empty(), "{goal}");
        }
    }
}

#[test]
fn six_core_items_stay() {
    let cores = ["power_treads", "blink", "echo_sabre", "yasha", "kaya", "hand_of_midas"];
    for goal in GOALS {
        assert_eq!(trade(&ahead(goal, "magnataur", &cores, 9000, 10)).sell, [], "{goal}");
    }
}

#[test]
fn what_is_kept_is_not_sold_from_a_full_backpack_either() {
    let held = [
        "belt_of_strength",
        "sobi_mask",
        "void_stone",
        "bottle",
        "null_talisman",
        "echo_sabre",
        "wind_waker",
        "bloodstone",
    ];
    let search = json!({"horizon": 25, "keep": held});
    let keys = json!({"calc": "dota", "hero": "shadow_shaman", "minute": 24, "goal": {"plan": 1}, "inventory": held, "search": search});
    assert_eq!(trade(&start(&keys).unwrap().finish().unwrap()).sell, []);
}

#[test]
fn a_half_built_item_is_finished_first() {
    let held = ["power_treads", "pers", "broadsword", "quelling_blade"];
    for goal in GOALS {
        let later = ahead(goal, "antimage", &held, 300, 10);
        assert!(ids(&trade(&later).buy).contains(&"bfury"), "{goal}");
        assert_eq!(later.next.unwrap().id, "bfury", "{goal}");

        // It lacks 1,400 gold, of which 1,000 are a Broadsword.
        let now = ahead(goal, "antimage", &held, 1100, 0);
        assert!(ids(&trade(&now).buy).iter().all(|&id| id == "broadsword"), "{goal}");
        let next = now.next.unwrap();
        assert_eq!((&next.id[..], &next.buy_now[..]), ("bfury", &["broadsword".to_owned()][..]));
    }
}

#[test]
fn the_horizon_moves_levels_and_enemies_too() {
    for goal in GOALS {
        let [now, later] = [0, 15].map(|minutes| ahead(goal, "sven", &FULL, 0, minutes));
        assert_eq!(now.skills, later.skills, "the report's skills are the scenario's");
        let [now, later] = [now, later].map(|report| report.lineup.unwrap());
        assert_eq!((now.minute, now.level, later.minute), (22.0, 15, 37.0));
        assert!(later.level > 19 && later.enemies[0].level > now.enemies[0].level + 4, "{goal}");
        assert_ne!(later.enemies[0].items, now.enemies[0].items);
    }
}

#[test]
fn the_scroll_and_the_backpack_take_no_slot() {
    for goal in GOALS {
        let advice = |held: &[&str], more: &[&str]| {
            let report = ahead(goal, "magnataur", &[held, more].concat(), 800, 10);
            (
                trade(&report).backpack.clone(),
                report.builds[0].items.clone(),
                trade(&report).sell.clone(),
                report.next,
            )
        };
        for (held, more, backpack) in [
            (&FULL[..5], &["tpscroll", "tpscroll"][..], &[][..]),
            (&FULL[..5], &["dust", "tpscroll"], &["dust"]),
            (&FULL[..], &["branches", "tpscroll", "clarity"], &["branches", "clarity"]),
        ] {
            let (mut plain, laden) = (advice(held, &[]), advice(held, more));
            plain.0 = backpack.iter().map(|&id: &&str| id.to_owned()).collect();
            assert_eq!(laden, plain, "{goal}: {more:?}");
        }
    }
}

#[test]
fn a_trade_adds_up_with_its_income_and_sales() {
    for goal in ["fight", "plan", "damage"] {
        let search = json!({"horizon": 20, "reserve": 900});
        let keys =
            json!({"inventory": FULL, "gold_in_hand": 6000, "search": search, "saving": true});
        let report = ask(goal, "magnataur", keys);
        let best = trade(&report);
        let income = if goal == "damage" { 0.0 } else { 20.0 * 480.0 };
        assert_eq!((best.gold_in_hand, best.income, best.reserve), (6000.0, income, 900.0));
        assert!(!best.sell.is_empty() && says(&report, "dota.summary.sum.reserved"), "{goal}");
        let later = report.saving.iter().flatten().filter_map(|outlook| outlook.trade.as_ref());
        for trade in later.chain([best]) {
            let [got, paid] =
                [&trade.sell, &trade.buy].map(|it| it.iter().map(|deal| deal.gold).sum::<f64>());
            assert_close(trade.gold_in_hand + trade.income + got - paid, trade.gold_left);
            assert!(trade.gold_left >= 900.0, "{goal}");
        }
    }
}

#[test]
fn the_next_item_counts_on_the_sale_that_makes_room_for_it() {
    let held = ["power_treads", "blink", "desolator", "basher", "bracer", "mask_of_madness"];
    for goal in GOALS {
        let search = json!({"horizon": 1, "owned": ["black_king_bar"]});
        let keys = json!({"inventory": held, "gold_in_hand": 3900, "search": search});
        // Black King Bar costs 4,050, and a Bracer sells for 252.5.
        let next = ask(goal, "sven", keys).next.unwrap();
        assert_eq!((ids(&next.sell), next.minutes), (vec!["bracer"], Some(0.0)), "{goal}");
        assert_eq!(next.buy_now, ["black_king_bar"]);
    }
}

#[test]
fn mine_has_the_same_neutrals_and_is_never_ahead() {
    for goal in GOALS {
        let keys = |mine: &[String]| json!({"gold": 6000, "mine": mine, "search": {"neutrals": true, "skills": true}});
        let mine = ["bracer", "bracer", "bracer", "power_treads", "lesser_crit"].map(String::from);
        let report = ask(goal, "sven", keys(&mine));
        let (best, mine) = (&report.builds[0], report.mine.as_ref().unwrap());
        assert!(best.artifact.is_some() && mine.score <= best.score * (1.0 + 1e-9), "{goal}");
        assert_eq!((&mine.artifact, &mine.enchantment), (&best.artifact, &best.enchantment));
    }
}

#[test]
fn mine_is_named_the_best_where_it_is_and_not_where_it_is_too_dear() {
    for goal in GOALS {
        let best = ask("fight", "sven", json!({"gold": 6000})).builds.swap_remove(0);
        let report = ask(goal, "sven", json!({"gold": 6000, "mine": best.items}));
        assert!(says(&report, "dota.summary.mine_best"), "{goal}");
        assert_eq!(report.builds[0].items, best.items);

        let report = ask(goal, "sven", json!({"gold": 1500, "mine": best.items}));
        assert!(says(&report, "dota.notice.mine_outside") && report.builds[0].cost <= 1500);
    }
}

#[test]
fn mine_is_scored_as_it_can_be_worn_and_the_rest_is_named() {
    let worn = ["travel_boots", "blink", "manta", "assault", "heart", "desolator", "moon_shard"];
    let mine = [&worn[..], &["phase_boots", "bracer"]].concat();
    for goal in ["fight", "plan", "damage"] {
        let report = ask(goal, "sven", json!({"gold": 500, "mine": mine}));
        assert_eq!(report.mine.unwrap().items, worn);
        let notice = report.notices.iter().find(|it| it.code == "dota.notice.mine_stowed").unwrap();
        assert_eq!(notice.args["items"], json!(["Phase Boots", "Bracer"]));
    }
}

#[test]
fn without_an_income_the_horizon_brings_the_usual_one() {
    for goal in GOALS {
        let held = ["power_treads", "pers", "broadsword"];
        let keys = json!({"gpm": null, "inventory": held, "search": {"horizon": 10}});
        let items = ask(goal, "antimage", keys).builds.swap_remove(0).items;
        assert!(items.contains(&"bfury".to_owned()), "{goal}: {items:?}");
    }
}
