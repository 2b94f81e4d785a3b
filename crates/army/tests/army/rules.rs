//! Battles with known answers: the shared cases, and one for each rule that they leave out.

use serde_json::{Value, json};

use crate::common::{assert_close, at, check_cases, number, solve, with};

fn stack(unit: &str, level: u32, count: u32) -> Value {
    json!({"unit": unit, "level": level, "count": count})
}

/// A unit of one's own, with an attack that needs no roll.
fn custom(count: u32, attack: f64, health: f64) -> Value {
    json!({"count": count, "attack_min": attack, "health": health})
}

fn scenario(attacker: Value, defender: Value, rest: Value) -> Value {
    with(&json!({"calc": "army", "attackers": [attacker], "defenders": [defender]}), rest)
}

fn battle(attacker: Value, defender: Value, rest: Value) -> Value {
    solve(&scenario(attacker, defender, rest)).unwrap()["battle"].take()
}

fn army(stacks: &[Value]) -> Value {
    json!({ "stacks": stacks })
}

fn warriors(rest: Value) -> Value {
    with(&army(&[stack("warrior", 3, 1000)]), rest)
}

#[track_caller]
fn assert_at(report: &Value, path: &str, want: Value) {
    assert_eq!(at(report, path), Some(&want), "{path}");
}

#[test]
fn shared_cases() {
    check_cases(include_str!("../cases/army.jsonl"));
    check_cases(include_str!("../cases/army-allies.jsonl"));
}

#[test]
fn the_bare_scenario_runs() {
    assert_at(&solve(&json!({"calc": "army"})).unwrap(), "battle.winner", json!("defender"));
}

/// Every unit has 10 health. The attackers strike for 1 and the 200 defenders for 2.
/// A penalty cancels the defence that the fortification gives.
///
/// | Round | Attackers | Their attack | Defenders | Their attack | Each attacker loses |
/// |---|---|---|---|---|---|
/// | walls | 100, 200, 300 | | 200 | | 5, 10, 15 |
/// | 1 | 95, 190, 285 | 570 | 200 | 400 | 6.67, 13.33, 20: the first is down 12% |
/// | 2 | 177, 265 | 442 | 143 | 286 | 11.45, 17.15: the second is down 17% |
/// | 3 | 248 | 248 | 99 | 198 | 19.8 |
/// | 4 | 228 | 228 | 74 | 148 | 14.8: the defenders are down 74.5% |
#[test]
fn allies_retreat_in_different_rounds() {
    let ally = |count, retreat| json!({"stacks": [custom(count, 1.0, 10.0)], "retreat": retreat});
    let report = solve(&json!({
        "calc": "army",
        "attackers": [ally(100, 10), ally(200, 17), ally(300, 100)],
        "defenders": [{"stacks": [custom(200, 2.0, 10.0)], "retreat": 70, "defence": -2}],
        "fortifications": [1],
    }));
    let battle = &report.unwrap()["battle"];
    assert_at(battle, "attackers.0.stacks.0.by_round", json!([95, 88, 88, 88, 88]));
    assert_at(battle, "attackers.1.stacks.0.by_round", json!([190, 177, 166, 166, 166]));
    assert_at(battle, "attackers.2.stacks.0.by_round", json!([285, 265, 248, 228, 213]));
    assert_at(battle, "defenders.0.stacks.0.by_round", json!([200, 143, 99, 74, 51]));
    let left = ["attackers.0", "attackers.1", "attackers.2", "defenders.0"];
    let left = left.map(|army| at(battle, army).unwrap()["retreated"].as_u64());
    assert_eq!(left, [Some(1), Some(2), None, Some(4)]);
    assert_at(battle, "log.0.defenders.killed", json!(30));
    assert_at(battle, "log.2.attackers.attack", json!(442.0));
    assert_at(battle, "log.2.defenders.killed", json!(28));
    assert_at(battle, "winner", json!("attacker"));
}

#[test]
fn defence_is_summed_then_cut() {
    let shown = |bonuses| {
        let place = json!({"terrain": "dead_land", "fortifications": [8, 8]});
        let battle = battle(army(&[]), warriors(with(&json!({"race": "demons"}), bonuses)), place);
        let stack = &battle["defenders"][0]["stacks"][0];
        (number(stack, "defence"), number(stack, "defence_uncut"), stack["defence_cut"] == true)
    };
    assert_eq!(shown(json!({"defence": 5})), (50.0, 50.0, false));
    assert_eq!(shown(json!({"defence": 15})), (50.0, 60.0, true));
    assert_eq!(shown(json!({"defence": 15, "scrolls": true})), (60.0, 60.0, false));
    assert_eq!(shown(json!({"defence": 40, "scrolls": true})), (75.0, 85.0, true));
    assert_eq!(shown(json!({"defence": -60})), (0.0, 0.0, false));
}

#[test]
fn attack_and_health_have_floors() {
    let weak = warriors(json!({"attack_pct": -200, "health_pct": -200}));
    let battle = battle(weak, army(&[]), json!({}));
    assert_close(number(&battle, "attackers.0.stacks.0.attack_max"), 0.8);
    assert_close(number(&battle, "attackers.0.stacks.0.health"), 6.25);
}

#[test]
fn only_the_garrisons_race_sets_the_penalty_and_a_renegade_lifts_it() {
    let attack = |garrison: &str, renegade: bool| {
        let defenders = json!([{"race": garrison}, {"race": "knights"}]);
        let rest = json!({"defenders": defenders, "renegade": renegade});
        let battle = battle(warriors(json!({"race": "knights"})), json!({}), rest);
        number(&battle, "log.1.attackers.attack")
    };
    let garrisons = ["knights", "wizards", "undead", "monsters"];
    assert_eq!(garrisons.map(|race| attack(race, false)), [3500.0, 5250.0, 7000.0, 7000.0]);
    assert_eq!(garrisons.map(|race| attack(race, true)), [7000.0; 4]);
}

#[test]
fn a_stacks_bonuses_add_to_its_armys() {
    let bonuses = json!({"attack_pct": 25, "defence": 10, "health_pct": 20});
    let stacks = [with(&stack("warrior", 3, 1), bonuses.clone()), stack("warrior", 3, 1)];
    let battle = battle(with(&army(&stacks), bonuses), army(&[]), json!({}));
    for (figure, want) in
        [("attack_max", [12., 10.]), ("defence", [20., 10.]), ("health", [35., 30.])]
    {
        assert_close(number(&battle, &format!("attackers.0.stacks.0.{figure}")), want[0]);
        assert_close(number(&battle, &format!("attackers.0.stacks.1.{figure}")), want[1]);
    }
}

#[test]
fn a_castle_has_its_own_buildings_and_no_extra_from_the_specialisation() {
    let place = |clan_castle| {
        let place = json!({
            "fortifications": [1, 2], "towers": [1], "magic_towers": [1],
            "specialisation": 2, "clan_castle": clan_castle,
        });
        let battle = battle(army(&[stack("carrier", 1, 5000)]), warriors(json!({})), place);
        ["log.0.defenders.killed", "defenders.0.stacks.0.defence", "log.1.defenders.towers"]
            .map(|path| number(&battle, path))
    };
    assert_eq!(place(false), [30.0 + 60.0 + 40.0, 2.0 + 3.0 + 4.0, 650.0 * 1.75 + 0.5 * 7000.0]);
    assert_eq!(place(true), [300.0 + 900.0, 3.0 + 4.0, 3900.0 * 1.75 + 7000.0]);
}

#[test]
fn a_magic_tower_follows_the_garrison_alone_and_falls_silent_when_it_leaves() {
    let defenders =
        json!([warriors(json!({"retreat": 1, "attack_pct": 100})), warriors(json!({}))]);
    let rest = json!({"defenders": defenders, "magic_towers": [1], "rolls": "worst"});
    let battle = battle(army(&[stack("warrior", 3, 3000)]), json!({}), rest);
    assert_at(&battle, "log.1.defenders.towers", json!(7000.0));
    assert_at(&battle, "log.2.defenders.towers", json!(0.0));
}

#[test]
fn mages_absorb_tower_damage_and_nothing_else() {
    let absorbed = |race, count| {
        let mages = json!({"race": race, "stacks": [stack("mage", 1, count)]});
        let battle = battle(mages, warriors(json!({})), json!({"towers": [1]}));
        number(&battle, "log.1.defenders.absorbed")
    };
    assert_eq!(
        [absorbed("elves", 10), absorbed("drow", 10), absorbed("drow", 99)],
        [100., 200., 650.]
    );
}

#[test]
fn pursuit_is_shared_by_the_rounds_first_head_counts_and_its_excess_is_lost() {
    let hunters = with(&custom(100, 2.0, 10.0), json!({"victim": "archer"}));
    let prey = |health| with(&custom(100, 0.0, health), json!({"unit": "archer"}));
    let first_round = |pursuit_pct| {
        let hunters = json!({"stacks": [hunters], "pursuit_pct": pursuit_pct});
        let battle = battle(hunters, army(&[prey(1.0), prey(10.0)]), json!({}));
        [0, 1].map(|i| number(&battle, &format!("defenders.0.stacks.{i}.by_round.1")))
    };
    assert_eq!(
        [first_round(0), first_round(100), first_round(-500)],
        [[0., 80.], [0., 70.], [0., 89.]]
    );
}

#[test]
fn a_unit_can_be_told_to_pursue_nobody() {
    let calm = with(&stack("cavalry", 3, 10), json!({"victim": "none"}));
    let battle = battle(army(&[calm]), warriors(json!({})), json!({}));
    assert_at(&battle, "log.1.attackers.pursuit", json!(0.0));
}

#[test]
fn a_half_rounds_up_however_it_was_reached() {
    for count in (1..400).chain([1_000_000, 999_999_999]) {
        let blow = army(&[custom(7, 0.05, 10.0)]);
        let battle = battle(blow, army(&[custom(count, 0.0, 0.7)]), json!({}));
        assert_at(&battle, "defenders.0.survivors.custom", json!(count));
        assert_at(&battle, "rounds", json!(20));
    }
}

#[test]
fn the_twentieth_round_can_still_be_won() {
    let winner = |count| {
        let battle = battle(army(&[custom(1, 1., 1.)]), army(&[custom(count, 0., 1.)]), json!({}));
        battle["winner"].clone()
    };
    assert_eq!([winner(20), winner(21)], ["attacker", "defender"]);
}

#[test]
fn a_tie_at_the_fortifications_goes_by_unit_order_across_allies() {
    let allies = [("mage", 1), ("warrior", 2), ("warrior", 1), ("carrier", 4)]
        .map(|(unit, level)| army(&[stack(unit, level, 100)]));
    let battle = battle(json!({}), json!({}), json!({"attackers": allies, "fortifications": [1]}));
    let left = [0, 1, 2, 3].map(|i| number(&battle, &format!("attackers.{i}.stacks.0.survivors")));
    assert_eq!(left, [93.0, 93.0, 92.0, 92.0]);
}

#[test]
fn healers_revive_their_own_army_first_one_from_each_stack_in_turn() {
    let own = [stack("mage", 1, 200), stack("healer", 1, 10), stack("warrior", 1, 90)];
    let attackers = json!([{"race": "elves", "stacks": own}, army(&[stack("carrier", 1, 300)])]);
    let battle =
        battle(json!({}), json!({}), json!({"attackers": attackers, "fortifications": [2]}));
    // The walls kill 20, 1 and 9, and the 9 healers left revive 2 each.
    let revived = [0, 1, 2].map(|i| number(&battle, &format!("attackers.0.stacks.{i}.revived")));
    assert_eq!(revived, [8.0, 1.0, 9.0]);
    assert_at(
        &battle,
        "attackers.1.survivors",
        json!({"carrier": 270, "healer": 0, "mage": 0, "warrior": 0}),
    );
}

#[test]
fn spare_revivals_go_to_the_sides_armies_in_their_order() {
    let carriers = || army(&[stack("carrier", 1, 120)]);
    let attackers = json!([carriers(), army(&[stack("healer", 1, 60)]), carriers()]);
    let battle =
        battle(json!({}), json!({}), json!({"attackers": attackers, "fortifications": [2]}));
    // The walls kill 24, 12 and 24. The 48 healers left revive their own 12, and have 36 to spare.
    let revived = [0, 1, 2].map(|i| number(&battle, &format!("attackers.{i}.stacks.0.revived")));
    assert_eq!(revived, [24.0, 12.0, 12.0]);
}

#[test]
fn fortifications_defend_only_the_garrison_and_a_renegades_has_no_native_terrain() {
    let defence = |renegade| {
        let [own, garrison, ally] =
            ["chimeras", "demons", "chimeras"].map(|race| warriors(json!({ "race": race })));
        let rest = json!({
            "defenders": [garrison, ally], "fortifications": [9], "terrain": "dead_land",
            "renegade": renegade,
        });
        let battle = battle(own, json!({}), rest);
        ["attackers.0", "defenders.0", "defenders.1"]
            .map(|army| number(&battle, &format!("{army}.stacks.0.defence")))
    };
    assert_eq!([defence(false), defence(true)], [[25., 40., 25.], [25., 15., 25.]]);
}

#[test]
fn monsters_have_their_own_costs_and_an_economic_server_its_own_archers() {
    let price = |race: &str, unit, level, server: &str| {
        let own = json!({"race": race, "stacks": [stack(unit, level, 1)]});
        number(&battle(own, json!({}), json!({ "server": server })), "attackers.0.price")
    };
    assert_eq!(price("monsters", "mage", 3, "standard"), 2.0 + 2.0 + 15.0);
    assert_eq!(price("monsters", "archer", 1, "standard"), 100.0 + 6.0);
    assert_eq!(price("monsters", "archer", 1, "economic"), 100.0 + 10.0);
    assert_eq!(price("elves", "archer", 1, "economic"), 16.0 + 158.0 + 10.0);
}

#[test]
fn a_heros_skills_reach_its_army_its_allies_and_its_enemies() {
    let hero = json!({
        "troop_strength": 50, "protection": 10, "ally_strength": 25, "ally_protection": 5,
        "enemy_weakness": 50, "pursuer_weakness": 20,
    });
    let rest = json!({"attackers": [warriors(json!({ "hero": hero })), warriors(json!({}))]});
    let battle = battle(json!({}), army(&[stack("cavalry", 3, 100)]), rest);
    let figures = ["attackers.0", "attackers.1", "defenders.0"].map(|army| {
        ["attack_max", "defence"].map(|key| number(&battle, &format!("{army}.stacks.0.{key}")))
    });
    assert_eq!(figures, [[12.0, 10.0], [10.0, 5.0], [5.0, 0.0]]);
    assert_close(number(&battle, "log.1.defenders.pursuit"), 450.0 * 0.8);
}

#[test]
fn the_garrisons_size_scales_its_stacks_and_no_others() {
    let garrison = army(&[stack("warrior", 1, 1000), stack("mage", 1, 30)]);
    let rest = json!({"defenders": [garrison, warriors(json!({}))], "garrison_pct": 115});
    let battle = battle(warriors(json!({})), json!({}), rest);
    let stacks = [
        "defenders.0.stacks.0",
        "defenders.0.stacks.1",
        "defenders.1.stacks.0",
        "attackers.0.stacks.0",
    ];
    assert_eq!(
        stacks.map(|it| number(&battle, &format!("{it}.count"))),
        [1150., 35., 1000., 1000.]
    );
}

#[test]
fn losses_are_priced_by_the_weights_and_carriers_by_their_race() {
    let carriers = json!({"race": "knights", "stacks": [stack("carrier", 2, 100)]});
    let rest = json!({"fortifications": [1], "weights": {"wood": 2, "population": 0}});
    let army = &battle(carriers, json!({}), rest)["attackers"][0];
    let losses = json!({"gold": 120., "wood": 360., "grain": 120., "iron": 0., "population": 90.});
    assert_eq!(army["losses"], losses);
    assert_eq!(
        ["losses_price", "price", "capacity"].map(|key| number(army, key)),
        [960., 3200., 7000.]
    );
}

#[test]
fn faults_are_refused_at_their_field() {
    let one = |stack: Value| json!({"attackers": [{"stacks": [stack]}]});
    let faults = [
        (json!({"terrain": "swamp"}), "terrain"),
        (json!({"towers": [1], "magic_towers": [1, 1]}), "towers"),
        (json!({"magic_towers": [1, 1, 1]}), "magic_towers"),
        (json!({"fortifications": [1, 8], "clan_castle": true}), "fortifications.1"),
        (json!({"fortifications": vec![1; 101]}), "fortifications"),
        (json!({"specialisation": 4}), "specialisation"),
        (json!({"fortifications": [10]}), "fortifications.0"),
        (json!({"server": "chaos"}), "server"),
        (json!({"garrison_pct": -1}), "garrison_pct"),
        (
            json!({"garrison_pct": 500, "defenders": [army(&[stack("mage", 1, 1_000_000_000)])]}),
            "defenders.0.stacks.0.count",
        ),
        (json!({"resources": {"stone": -1}}), "resources.stone"),
        (json!({"cache": -1}), "cache"),
        (json!({"search": {"carry_loot": true}}), "search.carry_loot"),
        (json!({"search": {"margin_pct": 101}}), "search.margin_pct"),
        (json!({"search": {"max_losses_pct": -1}}), "search.max_losses_pct"),
        (json!({"attackers": [{"hero": {"luck": 1}}]}), "attackers.0.hero.luck"),
        (json!({"attackers": [{"hero": {"protection": -1}}]}), "attackers.0.hero.protection"),
        (json!({"attackers": [{"text": "a".repeat(20_001)}]}), "attackers.0.text"),
        (json!({"attackers": [{"race": "elves", "text": "Zombie 5"}]}), "attackers.0.race"),
        (json!({"simulations": 1e12}), "simulations"),
        (json!({"weights": {"iron": -1}}), "weights.iron"),
        (json!({"search": {"chance": 101}}), "search.chance"),
        (json!({"defenders": [{"race": "orcs"}]}), "defenders.0.race"),
        (json!({"defenders": [{"retreat": 101}]}), "defenders.0.retreat"),
        (json!({"defenders": [army(&vec![stack("mage", 1, 1); 401])]}), "defenders.0.stacks"),
        (one(json!({"count": 1})), "attackers.0.stacks.0.unit"),
        (one(json!({"unit": "warior"})), "attackers.0.stacks.0.unit"),
        (one(json!({"unit": "custom"})), "attackers.0.stacks.0.health"),
        (one(json!({"health": 0})), "attackers.0.stacks.0.health"),
        (one(json!({"unit": "mage", "count": 1e10})), "attackers.0.stacks.0.count"),
        (one(json!({"unit": "mage", "victim": "all"})), "attackers.0.stacks.0.victim"),
        (
            one(json!({"unit": "mage", "attack_min": 5, "attack_max": 4})),
            "attackers.0.stacks.0.attack_max",
        ),
    ];
    for (fault, field) in faults {
        assert_eq!(solve(&with(&json!({"calc": "army"}), fault)).unwrap_err().field, field);
    }
}

#[test]
fn a_loss_to_the_limit_of_rounds_says_so() {
    let army =
        json!([{"stacks": [{"count": 9, "health": 1000, "attack_min": 1, "attack_max": 1}]}]);
    for (rolls, code) in [("mean", "army.out_of_rounds"), ("random", "army.out_of_rounds.some")] {
        let scenario = json!({"attackers": army, "defenders": army, "rolls": rolls});
        let report: oddsmith_army::Report =
            serde_json::from_value(solve(&scenario).unwrap()).unwrap();
        assert_eq!((report.battle.rounds, &*report.summary()[1].code), (20, code));
    }
    assert_eq!(solve(&json!({"attackers": army})).unwrap()["battle"]["out_of_rounds"], false);
}
