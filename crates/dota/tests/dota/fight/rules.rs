//! One small scene for each rule.

use oddsmith_dota::{EventKind, Figure, Scene, Side, Status};
use serde_json::{Value, json};

use super::{
    casts,
    duel::{assert_near, caught, duel, dummy, first_hurt, health_at, opened, player},
    events, line_up, report, scenario, scenes, score, spans,
};
use crate::common::with;

#[test]
fn with_no_skills_and_no_distance_a_kill_comes_when_the_sheet_says() {
    let figure = |sheet: &Value, figure| report(sheet).builds[0].sheet[&figure].unwrap();
    for (hero, items) in [
        ("sven", &["greater_crit", "heart"][..]),
        ("sniper", &["desolator", "maelstrom", "heart"]),
        ("juggernaut", &["monkey_king_bar", "assault"]),
    ] {
        let (hero, enemy) =
            (player(hero, json!({}), items), dummy(&["platemail", "talisman_of_evasion"]));
        let sheet = with(&hero, json!({"calc": "dota", "enemy": enemy}));
        let own = with(&enemy, json!({"calc": "dota"}));
        let net = figure(&sheet, Figure::Damage) - figure(&own, Figure::HealthRegen);
        let kill = opened(&duel(hero, enemy, 0)).enemy_dies_at.unwrap();
        assert_near(kill, figure(&own, Figure::Health) / net, figure(&sheet, Figure::AttackTime));
    }
}

#[test]
fn health_has_a_ceiling_and_a_hero_dies_at_none() {
    let healer = opened(&duel(player("sven", json!({}), &["satanic", "heart"]), dummy(&[]), 0));
    assert!(healer.health.iter().all(|point| point[1] <= 1.0));
    let loser = caught(&duel(dummy(&[]), player("sven", json!({}), &["greater_crit"]), 0));
    let last = loser.health.last().unwrap();
    assert_eq!((Some(last[0]), last[1]), (loser.hero_dies_at, 0.0));
}

#[test]
fn a_barrier_is_spent() {
    // Pavise stops 250 physical damage and then no more.
    let enemy = player("sven", json!({}), &["greater_crit"]);
    let held = duel(dummy(&["pavise"]), enemy, 0);
    let (scene, health) = (caught(&held), report(&held).builds[0].sheet[&Figure::Health].unwrap());
    let (cast, death) = (casts(&scene, "pavise")[0], scene.hero_dies_at.unwrap());
    let each_second = (health_at(&scene, cast - 0.5)[0] - health_at(&scene, cast)[0]) / 0.5;
    let unshielded = cast + health_at(&scene, cast)[0] / each_second;
    assert_near(death - unshielded, 250.0 / health / each_second, 0.25);
}

#[test]
fn healing_that_is_reduced_is_lost() {
    let enemy = player("axe", json!({}), &["heart"]);
    let healed = |reduction: &[&str]| {
        let hero = player("sven", json!({}), &[&["heart", "assault"], reduction].concat());
        opened(&duel(hero, enemy.clone(), 0)).enemy_dies_at.unwrap()
    };
    // Orb of Frost has no damage of its own.
    assert!(healed(&["orb_of_frost"]) < healed(&[]) - 0.2);
}

#[test]
fn every_cast_is_paid_for() {
    let lion = player("lion", json!({"lion_finger_of_death": 3}), &[]);
    let with_mana = |mana: i32| {
        let effects = json!({"effects": [{"mana": mana, "mana_regen": -100}]});
        casts(&opened(&with(&duel(lion.clone(), dummy(&[]), 0), effects)), "lion_finger_of_death")
    };
    assert_eq!(with_mana(0).len(), 1);
    assert!(with_mana(-600).is_empty());
}

#[test]
fn a_spell_lands_after_its_cast_point_and_comes_back_after_its_cooldown() {
    let lion = player("lion", json!({"lion_impale": 4}), &["heart"]);
    let spikes = casts(&opened(&duel(lion, dummy(&["heart"]), 0)), "lion_impale");
    // The cast point is 0.3 s, and the cooldown 11 s.
    assert_near(spikes[0], 0.3, 1e-9);
    assert_near(spikes[1], 0.3 + 11.0 + 0.3, 1e-9);
}

#[test]
fn refresher_orb_resets_abilities() {
    let fingers = |items| {
        let lion = player("lion", json!({"lion_finger_of_death": 1}), items);
        let all = casts(&opened(&duel(lion, dummy(&["heart"]), 0)), "lion_finger_of_death");
        all.into_iter().filter(|&at| at < 3.0).count()
    };
    assert_eq!((fingers(&[]), fingers(&["refresher"])), (1, 2));
}

#[test]
fn a_hero_who_cannot_reach_does_not_hit() {
    let first_blow =
        |hero, items| first_hurt(&opened(&duel(player(hero, json!({}), items), dummy(&[]), 1200)));
    let (melee, ranged) = (first_blow("sven", &[]), first_blow("sniper", &[]));
    // No two heroes close in faster than 650 a second, and Sven's reach is 150.
    assert!(melee > 1050.0 / 650.0 && ranged < melee - 1.0, "{melee}, {ranged}");
    assert!(first_blow("sven", &["boots"]) < melee);
    assert!(first_blow("sven", &["blink"]) < 0.7);
}

#[test]
fn damage_shuts_a_blink_off_but_not_a_force_staff() {
    let flees = |item| {
        let enemy = player("sven", json!({}), &["greater_crit"]);
        !casts(&caught(&duel(dummy(&[item]), enemy, 0)), item).is_empty()
    };
    assert!(flees("force_staff") && !flees("blink"));
}

#[test]
fn status_resistance_shortens_a_stun() {
    let stun = |items| {
        let enemy = player("lion", json!({"lion_impale": 4}), &[]);
        spans(&caught(&duel(dummy(items), enemy, 0)), Side::Hero, Status::Stun)[0].1
    };
    assert_near(stun(&[]), 2.2, 1e-3);
    assert_near(stun(&["sange_and_yasha"]), 2.2 * (1.0 - 0.16), 1e-3);
}

#[test]
fn each_control_stops_what_it_should() {
    let caster = player("lion", json!({"lion_finger_of_death": 1}), &[]);
    let under = |item, status| {
        let scene = opened(&duel(dummy(&[item, "heart"]), caster.clone(), 0));
        let (from, seconds) = spans(&scene, Side::Enemy, status)[0];
        let has_cast = casts(&scene, "lion_finger_of_death")[0] < from + seconds;
        let end = from + seconds - 0.01;
        let has_attacked = health_at(&scene, end)[0] < health_at(&scene, end - 0.5)[0];
        (has_cast, has_attacked)
    };
    assert_eq!(under("sheepstick", Status::Hex), (false, false));
    assert_eq!(under("orchid", Status::Silence), (false, true));
    assert_eq!(under("heavens_halberd", Status::Disarm), (true, false));
    assert_eq!(under("rod_of_atos", Status::Root), (true, true));
}

#[test]
fn break_switches_passives_off() {
    let evader =
        |rank| player("phantom_assassin", json!({"phantom_assassin_immaterial": rank}), &[]);
    let left = |rank| {
        let scene = opened(&duel(player("sven", json!({}), &["silver_edge"]), evader(rank), 0));
        let (from, _) = spans(&scene, Side::Enemy, Status::Break)[0];
        health_at(&scene, from + 1.0)[1] - health_at(&scene, from + 2.0)[1]
    };
    assert_near(left(4), left(0), 2e-3);
}

#[test]
fn a_stun_interrupts_a_channel_unless_the_caster_is_immune() {
    let is_interrupted = |items| {
        let doctor = player("witch_doctor", json!({"witch_doctor_death_ward": 3}), items);
        let scene = opened(&duel(doctor, player("lion", json!({"lion_impale": 4}), &["heart"]), 0));
        events(&scene, EventKind::Interrupted, "witch_doctor_death_ward").count() > 0
    };
    assert!(is_interrupted(&[]) && !is_interrupted(&["black_king_bar"]));
}

#[test]
fn only_what_pierces_immunity_holds_an_immune_hero() {
    let is_held = |hero, skill: &str, status| {
        let scene =
            opened(&duel(dummy(&["black_king_bar"]), player(hero, json!({ skill: 1 }), &[]), 0));
        let (from, seconds) = spans(&scene, Side::Hero, Status::Immune)[0];
        spans(&scene, Side::Hero, status).iter().any(|&(at, _)| at < from + seconds)
    };
    assert!(!is_held("lion", "lion_impale", Status::Stun));
    assert!(is_held("axe", "axe_berserkers_call", Status::Taunt));
}

#[test]
fn a_spell_is_blocked_or_reflected() {
    let hexer = player("lion", json!({"lion_voodoo": 4}), &[]);
    let blocked = opened(&duel(dummy(&["sphere"]), hexer.clone(), 0));
    let block = events(&blocked, EventKind::Blocked, "lion_voodoo").next().unwrap().at;
    assert!(spans(&blocked, Side::Hero, Status::Hex).iter().all(|&(at, _)| at > block));

    let reflected = opened(&duel(dummy(&["lotus_orb"]), hexer, 0));
    let hexed = |side| spans(&reflected, side, Status::Hex)[0];
    assert_eq!(hexed(Side::Enemy), hexed(Side::Hero));
}

#[test]
fn a_basic_dispel_ends_a_silence_but_only_a_strong_one_a_stun() {
    let lasts = |items, enemy, status| {
        spans(&caught(&duel(dummy(items), enemy, 0)), Side::Hero, status)[0].1
    };
    assert_near(lasts(&[], dummy(&["orchid"]), Status::Silence), 5.0, 1e-3);
    assert!(lasts(&["manta"], dummy(&["orchid"]), Status::Silence) < 0.6);

    let stunner = || player("sven", json!({"sven_storm_bolt": 4}), &["rapier", "moon_shard"]);
    let whole = lasts(&["heart"], stunner(), Status::Stun);
    assert_near(lasts(&["heart", "manta"], stunner(), Status::Stun), whole, 1e-3);
    assert!(lasts(&["aeon_disk"], stunner(), Status::Stun) < whole - 0.1);
}

#[test]
fn a_cyclone_and_ghost_form_are_time_out_of_reach() {
    for (item, status, lasts) in
        [("cyclone", Status::Hidden, 2.5), ("ghost", Status::Ethereal, 4.0)]
    {
        let held = duel(dummy(&[item]), player("sven", json!({}), &["greater_crit"]), 0);
        let scene = caught(&with(&held, json!({"switches": {"ghost": "on"}})));
        let (from, seconds) = spans(&scene, Side::Hero, status)[0];
        assert_near(seconds, lasts, 1e-3);
        assert!(health_at(&scene, from + seconds - 0.01)[0] >= health_at(&scene, from)[0]);
    }
}

#[test]
fn the_other_enemies_add_damage_and_disables() {
    let enemies = line_up(&["sniper", "lion", "sven", "sand_king", "shadow_shaman"]);
    let against = |team| {
        scenes(&scenario("axe", json!({"items": [], "enemies": enemies, "fight": {"team": team}})))
    };
    let is_meddled = |scene: &Scene| {
        let early =
            scene.timeline.iter().filter(|it| Some(it.at) < scene.enemy_dies_at.or(Some(f64::MAX)));
        early.filter(|it| it.status.is_some()).any(|it| it.by != "axe" && it.by != scene.enemy)
    };
    assert!(against(true).iter().any(is_meddled));
    assert!(!against(false).iter().any(is_meddled));
}

#[test]
fn an_area_spell_reaches_some_of_the_others() {
    let enemies = vec![dummy(&[]); 5];
    let next_health = |skills| {
        let keys = with(
            &player("tidehunter", skills, &["rapier", "heart"]),
            json!({"enemies": enemies, "fight": {"seconds": 60}}),
        );
        let scene = opened(&scenario("", keys));
        let death = scene.enemy_dies_at.unwrap();
        scene.health.iter().rfind(|point| point[0] == death).unwrap()[2]
    };
    assert_eq!(next_health(json!({})), 1.0);
    assert!(next_health(json!({"tidehunter_ravage": 3})) < 0.9);
}

#[test]
fn allies_add_damage_to_an_enemy_who_is_held() {
    let enemies = vec![player("axe", json!({}), &["greater_crit"]); 5];
    let keys = with(&dummy(&["sheepstick"]), json!({"enemies": enemies, "fight": {"distance": 0}}));
    let scene = opened(&scenario("", keys));
    let (from, seconds) = spans(&scene, Side::Enemy, Status::Hex)[0];
    let lost = |at: f64| health_at(&scene, at)[1] - health_at(&scene, at + 0.5)[1];
    assert!(lost(from + seconds - 0.6) > 2.0 * lost(from + seconds + 0.1));
}

#[test]
fn auras_and_saves_are_worth_what_they_do_for_allies_but_not_twice() {
    let support = |items: &[&str], keys| {
        let lion = with(&scenario("lion", json!({ "items": items })), keys);
        report(&lion).builds[0].fight.as_ref().unwrap().points.support
    };
    let ally = |items: &[&str]| json!({"allies": [{"hero": "sven", "items": items}]});
    assert_eq!(support(&[], json!({})), 0.0);
    assert!(support(&["glimmer_cape"], json!({})) > 0.0);
    assert_eq!(support(&["glimmer_cape"], json!({"fight": {"team": false}})), 0.0);
    assert!(support(&["assault"], ally(&[])) > 0.0);
    assert_eq!(support(&["assault"], ally(&["assault"])), 0.0);

    let sven = scenario("sven", ally(&["vladmir"]));
    let alone = scenario("sven", ally(&[]));
    assert!(
        score(&sven, &["vladmir"]) - score(&sven, &[])
            < (score(&alone, &["vladmir"]) - score(&alone, &[])) / 2.0
    );
}

#[test]
fn area_damage_kills_illusions() {
    // Neither spell disables. The bolt has one target, and the nova an area.
    let late_damage = |hero, skills| {
        let enemy = player(hero, skills, &["heart", "octarine_core"]);
        let scene = opened(&duel(player("sven", json!({}), &["manta", "heart"]), enemy, 0));
        let lost = |at: f64| health_at(&scene, at)[1] - health_at(&scene, at + 1.0)[1];
        lost(11.0) / lost(1.0)
    };
    assert!(late_damage("leshrac", json!({"leshrac_pulse_nova": 3})) < 0.85);
    assert!(late_damage("lion", json!({"lion_finger_of_death": 3})) > 0.95);
}

#[test]
fn a_scene_goes_on_after_a_kill() {
    let items = ["power_treads", "black_king_bar", "greater_crit", "satanic", "assault"];
    let scenes = scenes(&scenario("sven", json!({ "items": items })));
    assert_eq!(scenes.len(), 10);
    assert_eq!(scenes.iter().filter(|scene| scene.opening == Side::Hero).count(), 5);
    assert!(scenes.iter().any(|scene| scene.kills >= 2));
}
