//! Heroes use their abilities and items when their players would.

use oddsmith_dota::{Side, Status};
use serde_json::json;

use super::{
    casts,
    duel::{duel, dummy, health_at, opened, player},
    scenario, scenes, score, spans,
};

#[test]
fn a_finisher_waits_until_the_enemy_is_low() {
    for (hero, skill) in [("antimage", "antimage_mana_void"), ("axe", "axe_culling_blade")] {
        let hero = player(hero, json!({ skill: 3 }), &["relic"]);
        let scene = opened(&duel(hero, dummy(&["reaver"]), 0));
        assert!(health_at(&scene, casts(&scene, skill)[0] - 0.01)[1] < 0.56, "{skill}");
    }
}

#[test]
fn a_hook_is_thrown_before_any_blink() {
    let pudge = player("pudge", json!({"pudge_meat_hook": 4, "pudge_dismember": 3}), &["blink"]);
    let scene = opened(&duel(pudge, dummy(&[]), 1200));
    let hook = casts(&scene, "pudge_meat_hook")[0];
    assert!(hook < 0.5 && casts(&scene, "blink").iter().all(|&at| at > hook));
}

#[test]
fn manta_style_is_kept_for_a_debuff_that_may_come() {
    let against = |items| opened(&duel(player("sven", json!({}), &["manta"]), dummy(items), 0));
    let scene = against(&["orchid"]);
    assert_eq!(casts(&scene, "manta")[0], casts(&scene, "orchid")[0]);
    assert!(spans(&scene, Side::Hero, Status::Silence).is_empty());
    assert_eq!(casts(&against(&[]), "manta")[0], 0.0);
}

#[test]
fn a_reflection_is_not_given_away_while_the_enemy_has_its_aimed_spell() {
    let keys = json!({"items": ["blink", "lotus_orb"], "enemies": [{"hero": "doom_bringer"}]});
    let scene = opened(&scenario("axe", keys));
    let doom = casts(&scene, "doom_bringer_doom")[0];
    assert!(spans(&scene, Side::Enemy, Status::Silence).iter().any(|&(at, _)| at == doom));
}

#[test]
fn huskar_pays_for_items_with_health() {
    let scene = opened(&duel(player("huskar", json!({}), &["black_king_bar"]), dummy(&[]), 0));
    assert_eq!(casts(&scene, "black_king_bar")[0], 0.0);
    assert!(health_at(&scene, 0.1)[0] < 1.0);
}

#[test]
fn immunity_of_a_heros_own_goes_on_before_a_stun() {
    let juggernaut = player("juggernaut", json!({"juggernaut_blade_fury": 1}), &["rapier"]);
    let enemy = player("lion", json!({"lion_impale": 4}), &["radiance"]);
    let scene = opened(&duel(juggernaut, enemy, 0));
    assert!(casts(&scene, "juggernaut_blade_fury")[0] < 1.0);
    assert!(spans(&scene, Side::Hero, Status::Stun).iter().all(|&(at, _)| at > 5.0));
}

#[test]
fn a_hero_with_a_leap_still_opens_with_a_blink() {
    for hero in ["magnataur", "puck"] {
        let fight = scenario(hero, json!({}));
        assert!(score(&fight, &["boots", "blink"]) > 1.03 * score(&fight, &["boots"]), "{hero}");
    }
}

#[test]
fn a_blink_that_deals_damage_is_only_used_to_close_in() {
    let jumps = |distance| {
        let hero = player("sniper", json!({}), &["overwhelming_blink"]);
        let all = scenes(&duel(hero, dummy(&[]), distance));
        all.iter().map(|scene| casts(scene, "overwhelming_blink").len()).sum::<usize>()
    };
    assert!(jumps(1500) > 0 && jumps(400) == 0);
}
