//! The Dota search over the whole shop.

use expect_test::expect;
use oddsmith_core::Status;
use serde_json::{Value, json};

use crate::{
    common::{assert_close, number, solve, start, with},
    shop::{GOALS, INDEX, ITEMS, cost, fits, item, items, picks, usual},
};

fn midgame(hero: &str, goal: Value) -> Value {
    let hero = INDEX.heroes.iter().find(|entry| entry.id == hero).unwrap();
    usual(hero, 18, 30, 600, goal)
}

fn check_every_hero(level: u32, minute: u32, gpm: u32) {
    for (hero, goal) in INDEX.heroes.iter().flat_map(|hero| GOALS.map(|goal| (hero, goal))) {
        let mut scenario = usual(hero, level, minute, gpm, json!({ goal: 1 }));
        scenario["search"]["top"] = 1.into();
        let report = solve(&scenario).unwrap();
        let (build, case) = (&report["builds"][0], format!("{} for {goal}", hero.id));
        assert_eq!(report["search"]["proven"], true, "{case}");

        let picks = picks(build);
        for (at, &pick) in picks.iter().enumerate() {
            let entry = &INDEX.items[pick.0];
            let mut offers = entry.offers.iter();
            let is_open = offers.any(|offer| offer.is_open(hero.primary, minute.into()));
            assert!(fits(&picks[..at], pick, 6, 1) && !entry.banned, "{case}");
            assert!(is_open || entry.offers.is_empty(), "{case}");
        }
        assert!(cost(&items(&build["items"])) <= 600 + minute * gpm, "{case}");
        let sheet = build["sheet"].as_object().unwrap();
        assert!(sheet.values().all(Value::is_f64), "{case}: {sheet:?}");
        assert!(number(build, "score") > 0.0, "{case}");
        assert_close(number(build, "score"), number(build, &format!("sheet.{goal}")));

        for measure in ["physical", "magic"] {
            let parts = build["working"].as_array().unwrap().iter();
            let parts = parts.filter(|part| part["figure"] == measure);
            assert_close(
                parts.map(|part| number(part, "value")).sum(),
                sheet[measure].as_f64().unwrap(),
            );
        }
    }
}

#[test]
fn every_hero_gets_a_proven_build_at_level_1() {
    check_every_hero(1, 0, 0);
}

#[test]
fn every_hero_gets_a_proven_build_at_level_12() {
    check_every_hero(12, 15, 450);
}

#[test]
fn every_hero_gets_a_proven_build_at_level_25() {
    check_every_hero(25, 40, 650);
}

/// A new patch changes these. Any other rise means that a bound has become looser.
#[test]
fn node_counts_are_pinned() {
    let nodes = [
        ("phantom_assassin", json!({"physical": 1})),
        ("lion", json!({"magic": 1})),
        ("invoker", json!({"damage": 1})),
        ("sand_king", json!({"survival": 1})),
        ("axe", json!({"damage": 1, "survival": 2})),
    ]
    .map(|(hero, goal)| solve(&midgame(hero, goal)).unwrap()["search"]["nodes"].as_u64().unwrap());
    expect!["[219, 199, 526, 307, 2261]"].assert_eq(&format!("{nodes:?}"));
}

/// Each of these makes the bound blind in its own way.
#[test]
fn odd_limits_are_proven_in_few_nodes() {
    let mixed = json!({"damage": 1, "survival": 1});
    for changes in [
        json!({"seconds": 0.1}),
        json!({"seconds": 2, "uptime": 0, "effects": [{"evasion": 100}]}),
        json!({"gold": 1_000_000, "search": {"max_copies": 6, "top": 50, "banned": []}}),
        json!({"goal": {"physical": 1}, "uptime": 0, "gold": 1_000_000, "search": {"max_copies": 6}}),
        json!({"gold": 3000, "seconds": 2, "search": {"top": 50, "neutrals": true}}),
        json!({"gold": 15_000, "search": {"max_copies": 6, "min": {"evasion": 65}}}),
        json!({"goal": {"damage": 1}, "search": {"min": {"ehp_magic": 11_000, "mana_regen": 8}}}),
        json!({"goal": {"survival": 1}, "search": {"min": {"damage_taken": 35}}}),
        json!({"search": {"min": {"ehp_physical": 8000, "ehp_magic": 5500, "move_speed": 380}}}),
        json!({"goal": {"magic": 1, "survival": 1}, "enemy": {"magic_resistance": 100}}),
        json!({"effects": [{"attack_speed": 700}], "goal": {"physical": 1}}),
    ] {
        let report = solve(&with(&midgame("lich", mixed.clone()), changes.clone())).unwrap();
        let nodes = number(&report, "search.nodes");
        assert!(report["search"]["proven"] == true && nodes < 10_000.0, "{nodes} for {changes}");
    }
}

#[test]
fn a_floor_that_nothing_meets_is_named() {
    let refused = |min: Value| {
        let limits = json!({"search": {"min": min}});
        let refusal = solve(&with(&midgame("sven", json!({"damage": 1})), limits)).unwrap_err();
        serde_json::to_value(refusal).unwrap()["field"].clone()
    };
    assert_eq!(refused(json!({"armor": 5, "evasion": 90})), "search.min.evasion");
    assert_eq!(refused(json!({"mana": 900, "damage": 3000})), "search.min.damage");
    assert_eq!(refused(json!({"move_speed": 551})), "search.min.move_speed");
    assert_eq!(refused(json!({"armor": 60, "mana": 3000, "health": 4000})), "search.min");
}

#[test]
fn a_stopped_search_has_the_best_so_far_and_a_true_gap() {
    let goal = json!({"damage": 1, "survival": 2});
    let scenario = with(&midgame("axe", goal), json!({"gold": 30_000, "search": {"top": 50}}));
    let best = number(&solve(&scenario).unwrap(), "builds.0.score");
    let (mut job, mut gaps) = (start(&scenario).unwrap(), 0);
    while job.step().unwrap() == Status::Working {
        let report = serde_json::to_value(job.report()).unwrap();
        if let Some(gap) = report["search"]["gap"].as_f64() {
            let score = number(&report, "builds.0.score");
            assert!(score <= best && best <= score * (1.0 + gap + 1e-9));
            gaps += u32::from(report["search"]["proven"] == false);
        }
    }
    assert!(gaps > 5, "only {gaps} steps had a gap");
}

#[test]
fn the_proven_builds_come_before_the_extras() {
    let extras = json!({"curve": true, "saving": true, "order": true});
    let mut job = start(&with(&midgame("sven", json!({"physical": 1})), extras)).unwrap();
    let first = std::iter::repeat_with(|| {
        job.step().unwrap();
        serde_json::to_value(job.report()).unwrap()
    })
    .find(|report| report["search"]["proven"] == true)
    .unwrap();
    let last = serde_json::to_value(job.finish().unwrap()).unwrap();
    assert_eq!(first["builds"], last["builds"]);
    for extra in ["curve", "saving", "order"] {
        assert!(first[extra].is_null() && last[extra].is_array(), "{extra}");
    }

    let steps = last["order"].as_array().unwrap();
    assert_eq!(steps[steps.len() - 1]["spent"], last["builds"][0]["cost"]);
    assert_close(number(&steps[steps.len() - 1], "score"), number(&last, "builds.0.score"));
    let mut in_hand = Vec::new();
    for step in steps {
        let made = item(step["id"].as_str().unwrap());
        for part in &ITEMS[made].parts {
            let at = in_hand.iter().position(|&held| held == item(&part[0]));
            in_hand.swap_remove(at.expect("an item comes after its parts"));
        }
        in_hand.push(made);
    }
}

#[test]
fn recalling_another_answer_changes_no_build() {
    let scenario = midgame("juggernaut", json!({"physical": 2, "survival": 1}));
    let earlier = start(&scenario).unwrap().finish().unwrap();
    let owned = json!({"owned": ["travel_boots", "moon_shard"], "banned": ["satanic"], "slots": 3});
    for changes in [
        json!({"gpm": 620}),
        json!({"minute": 8}),
        json!({"hero": "lina", "goal": {"magic": 1}}),
        json!({"search": owned}),
        json!({"inventory": ["manta", "aghanims_shard"], "gold_in_hand": 900}),
    ] {
        let scenario = with(&scenario, changes);
        let mut job = start(&scenario).unwrap();
        job.recall(&earlier);
        let report = serde_json::to_value(job.finish().unwrap()).unwrap();
        assert_eq!(report["builds"], solve(&scenario).unwrap()["builds"]);
    }
}

#[test]
fn a_search_after_a_like_one_gives_what_it_gives_on_a_fresh_thread() {
    let scenario = midgame("sven", json!({"physical": 2, "survival": 1}));
    for changes in [
        json!({"gpm": 520}),
        json!({"goal": {"physical": 1, "survival": 3}}),
        json!({"goal": {"magic": 2, "survival": 1}}),
        json!({"seconds": 20}),
        json!({"search": {"max_copies": 2}}),
        json!({"search": {"min": {"armor": 30}}}),
    ] {
        solve(&scenario).unwrap();
        let next = with(&scenario, changes);
        let report = solve(&next).unwrap();
        assert_eq!(report, std::thread::spawn(move || solve(&next).unwrap()).join().unwrap());
    }
}

#[test]
fn a_brief_report_lacks_only_the_descriptions_of_the_runners_up() {
    let scenario = midgame("sven", json!({"physical": 1}));
    let mut whole = solve(&scenario).unwrap();
    for build in &mut whole["builds"].as_array_mut().unwrap()[1..] {
        assert_ne!(build["working"], json!([]));
        *build = with(build, json!({"holdings": [], "working": [], "notes": []}));
        build["sheet"] = json!({});
    }
    assert_eq!(solve(&with(&scenario, json!({"brief": true}))).unwrap(), whole);
}

#[test]
fn a_held_crystalys_is_finished_into_a_daedalus() {
    let trade = |gold: u32| {
        let held =
            json!({"inventory": ["lesser_crit"], "gold_in_hand": gold, "search": {"slots": 1}});
        let report = solve(&with(&midgame("sniper", json!({"physical": 1})), held)).unwrap();
        report["builds"][0]["trade"].clone()
    };
    let daedalus = json!({"id": "greater_crit", "gold": 3200.0, "from": ["lesser_crit"]});
    let expected = json!({
        "gold_in_hand": 3200.0, "income": 0.0, "buy": [daedalus], "sell": [], "spare": [],
        "backpack": [], "gold_left": 0.0, "reserve": 0.0,
    });
    assert_eq!(trade(3200), expected);
    assert!(!trade(3199).to_string().contains("greater_crit"));
}

#[test]
fn a_mask_of_madness_is_left_off_by_a_hero_who_lives_by_spells() {
    let switch = |hero: &str| {
        let given = json!({"items": ["mask_of_madness"], "search": null});
        let report = solve(&with(&midgame(hero, json!({"damage": 1})), given)).unwrap();
        report["builds"][0]["switches"]["mask_of_madness"].clone()
    };
    assert_eq!([switch("sven"), switch("leshrac")], ["on", "off"]);
}

#[test]
fn immunity_for_the_whole_fight_gets_a_notice() {
    let notices = |effects: Value| {
        let given = json!({"items": [], "search": null, "seconds": 5, "effects": effects});
        solve(&with(&midgame("abaddon", json!({"survival": 1})), given)).unwrap()["notices"]
            .to_string()
    };
    let untouchable = json!([{"evasion": 100, "magic_resistance": 100}]);
    assert!(
        notices(untouchable).contains("dota.notice.immune")
            && !notices(json!([])).contains("immune")
    );
}

#[test]
fn saving_reaches_a_measure_that_the_gold_in_hand_cannot() {
    let poor = json!({"calc": "dota", "gold": 0, "gpm": 600, "goal": {"magic": 1}, "search": {}});
    let report = solve(&with(&poor, json!({"saving": true}))).unwrap();
    let direct = solve(&with(&poor, json!({"gold": 3000}))).unwrap();
    assert_eq!(report["saving"][2]["items"], direct["builds"][0]["items"]);
    assert!(number(&report, "saving.2.score") > 0.0);
}

#[test]
fn a_point_of_a_vary_is_the_answer_alone_without_its_extras() {
    let search = json!({"pool": ["claymore", "lesser_crit", "hyperstone", "platemail"]});
    let keys = json!({"search": search, "saving": true, "mine": ["gloves"]});
    let scenario = with(&midgame("sven", json!({"damage": 1})), keys);
    for watch in ["builds.0.score", "builds.1.cost", "mine.behind", "saving.2.score"] {
        let vary = json!({"field": "gpm", "from": 60, "to": 120, "step": 60, "watch": watch});
        let report = solve(&with(&scenario, json!({ "vary": vary }))).unwrap();
        for (at, gpm) in [60, 120].into_iter().enumerate() {
            let alone = solve(&with(&scenario, json!({ "gpm": gpm }))).unwrap();
            assert_eq!(number(&report, &format!("vary.points.{at}.figure")), number(&alone, watch));
        }
    }
}
