//! One small scene for each answer to a threat.

use oddsmith_dota::{EventKind, Points, Side, Status};
use serde_json::{Value, json};

use super::{
    casts,
    duel::{assert_near, caught, duel, dummy, health_at, lost_at, opened, player},
    events, report, scenario, spans,
};
use crate::{
    common::DATA,
    counters::{PAIRS, verdicts},
};

fn points(scenario: &Value) -> Points {
    report(scenario).builds[0].fight.as_ref().unwrap().points
}

fn sven(items: &[&str]) -> Value {
    player("sven", json!({}), items)
}

#[test]
fn three_counters_in_four_gain_most_against_their_enemy() {
    let verdicts = verdicts(PAIRS, &DATA);
    let missed: Vec<_> =
        verdicts.iter().filter(|it| !it.agrees()).map(|it| (&it.pair, it.rivals)).collect();
    assert!(4 * missed.len() <= verdicts.len(), "{missed:#?}");
}

#[test]
fn break_ends_an_aura_and_the_passive_side_of_an_ability() {
    for (hero, skill) in
        [("enchantress", "enchantress_untouchable"), ("tidehunter", "tidehunter_kraken_shell")]
    {
        let lost = |rank, second| {
            let enemy = player(hero, json!({ skill: rank }), &["heart"]);
            lost_at(&opened(&duel(sven(&["silver_edge"]), enemy, 0)), second)[1]
        };
        // Silver Edge breaks for 5 s from the first attack.
        assert_near(lost(3, 1.5), lost(0, 1.5), 5e-3);
        assert!(lost(3, 6.5) < 0.9 * lost(0, 6.5), "{hero}");
    }
}

#[test]
fn mage_slayer_weakens_spells_and_not_attacks() {
    let lost = |item, skills| {
        let leshrac = player("leshrac", skills, &["heart"]);
        lost_at(&opened(&duel(sven(&[item]), leshrac, 0)), 3.0)[0]
    };
    let to_nova = |item| lost(item, json!({"leshrac_pulse_nova": 3})) - lost(item, json!({}));
    // It takes 40% off, and has 18% of magic resistance.
    assert_near(to_nova("mage_slayer") / to_nova("pers"), 0.6 * 0.82, 0.02);
    assert_near(lost("mage_slayer", json!({})), lost("pers", json!({})), 1e-3);
}

#[test]
fn a_dispel_ends_a_loss_of_armour() {
    let lost = |rank, item| {
        let slardar = player("slardar", json!({"slardar_amplify_damage": rank}), &[]);
        lost_at(&caught(&duel(dummy(&[item]), slardar, 0)), 2.0)[0]
    };
    assert!(lost(3, "mekansm") > 1.5 * lost(0, "mekansm"));
    assert_near(lost(3, "guardian_greaves"), lost(0, "guardian_greaves"), 1e-3);
}

#[test]
fn nullifier_is_kept_for_a_defence_and_goes_on_dispelling() {
    let shroud = |item| {
        let enemy = player("necrolyte", json!({"necrolyte_ghost_shroud": 4}), &[]);
        let scene = opened(&duel(sven(&[item]), enemy, 0));
        let cast = casts(&scene, "necrolyte_ghost_shroud")[0];
        let spans = spans(&scene, Side::Enemy, Status::Ethereal);
        spans.iter().filter(|span| span.0 == cast).map(|span| span.1).sum::<f64>()
    };
    assert_near(shroud("desolator"), 4.5, 1e-3);
    assert_eq!(shroud("nullifier"), 0.0);
}

#[test]
fn forced_movement_leaves_an_area_but_not_a_leash() {
    let lasts = |items, (hero, skill, status): (&str, &str, Status)| {
        let enemy = player(hero, json!({ skill: 4 }), &[]);
        spans(&caught(&duel(dummy(items), enemy, 0)), Side::Hero, status)[0].1
    };
    for area in [
        ("riki", "riki_smoke_screen", Status::Silence),
        ("abyssal_underlord", "abyssal_underlord_pit_of_malice", Status::Root),
    ] {
        assert!(lasts(&[], area) >= 3.0 && lasts(&["force_staff"], area) < 0.6, "{area:?}");
    }
    let leash = ("slark", "slark_pounce", Status::Root);
    assert_eq!(lasts(&["force_staff"], leash), lasts(&[], leash));
}

#[test]
fn chains_and_cleaves_kill_illusions() {
    // Her illusions last 25 s, and deal most of her damage.
    let late_damage = |item| {
        let skills = json!({"naga_siren_mirror_image": 4});
        let naga = player("naga_siren", skills, &["ring_of_tarrasque"]);
        let scene = caught(&duel(sven(&[item, "heart", "desolator"]), naga, 0));
        lost_at(&scene, 6.0)[0] / lost_at(&scene, 2.0)[0]
    };
    let [plain, chain, cleave] = ["hyperstone", "mjollnir", "bfury"].map(late_damage);
    assert!(plain > 0.95 && chain < 0.5 && cleave < 0.5, "{plain}, {chain}, {cleave}");
}

#[test]
fn each_illusion_draws_a_little_of_the_fire() {
    let lost = |hero, skills| {
        let scene = opened(&duel(player(hero, skills, &[]), sven(&["heart", "relic"]), 0));
        lost_at(&scene, 2.0)[0]
    };
    let spared = |hero, skill: &str| 1.0 - lost(hero, json!({ skill: 3 })) / lost(hero, json!({}));
    // Three illusions draw 0.24 / 1.24 of it, and six 0.48 / 1.48.
    assert_near(spared("naga_siren", "naga_siren_mirror_image"), 0.19, 0.03);
    assert_near(spared("phantom_lancer", "phantom_lancer_juxtapose"), 0.32, 0.03);
}

#[test]
fn block_stops_some_of_each_summons_attack() {
    let from_wolves = |shell| {
        let lost = |rank| {
            let tide = player("tidehunter", json!({"tidehunter_kraken_shell": shell}), &[]);
            let lycan = player("lycan", json!({"lycan_summon_wolves": rank}), &["relic"]);
            lost_at(&caught(&duel(tide, lycan, 0)), 2.0)[0]
        };
        lost(4) - lost(0)
    };
    // The shell blocks more than a wolf deals.
    assert!(from_wolves(0) > 0.01);
    assert_near(from_wolves(4), 0.0, 2e-3);
}

#[test]
fn an_enemy_who_could_get_away_counts_less_unless_silenced() {
    let lost_to_blink = |item| {
        let damage = |rank| {
            let enemy = player("antimage", json!({"antimage_blink": rank}), &[]);
            points(&duel(sven(&[item, "greater_crit", "moon_shard"]), enemy, 0)).damage
        };
        1.0 - damage(4) / damage(0)
    };
    assert!(lost_to_blink("desolator") > 0.05);
    assert_near(lost_to_blink("orchid"), 0.0, 0.01);
}

#[test]
fn aeon_disk_stops_a_burst_at_70_percent() {
    let lina = player("lina", json!({"lina_laguna_blade": 3}), &["kaya"]);
    let after_blade = |item| {
        let scene = caught(&duel(dummy(&[item]), lina.clone(), 0));
        health_at(&scene, casts(&scene, "lina_laguna_blade")[0] + 0.01)[0]
    };
    assert!(after_blade("vitality_booster") < 0.6);
    assert_near(after_blade("aeon_disk"), 0.7, 2e-3);
}

#[test]
fn a_mana_shield_is_life_that_illusions_burn_too() {
    let medusa = player("medusa", json!({}), &["skadi"]);
    let mut brief = duel(sven(&["relic"]), medusa.clone(), 0);
    brief["fight"]["seconds"] = 4.into();
    assert!(opened(&brief).health.iter().all(|point| point[2] == 1.0));
    assert!(points(&brief).damage > 1.0);

    let by_illusions = |item| {
        let damage = |rank| {
            let naga = player("naga_siren", json!({"naga_siren_mirror_image": rank}), &[item]);
            let mut brief = duel(naga, medusa.clone(), 0);
            brief["fight"]["seconds"] = 4.into();
            points(&brief).damage
        };
        damage(4) - damage(0)
    };
    assert!(by_illusions("diffusal_blade") > 1.3 * by_illusions("blade_of_alacrity"));
}

#[test]
fn morphling_shifts_to_strength_in_danger_and_less_healing_cuts_it() {
    let regained = |item| {
        let morphling = player("morphling", json!({"morphling_morph_agi": 4}), &[]);
        let scene = opened(&duel(dummy(&[item, "heart"]), morphling, 0));
        -lost_at(&scene, casts(&scene, "morphling_morph_str")[0] + 0.5)[1]
    };
    assert!(regained("relic") > 0.1 && regained("skadi") < 0.8 * regained("relic"));
}

#[test]
fn true_sight_shows_an_enemy_who_fades_or_stalks() {
    let fades = |items| {
        let scene = opened(&duel(sven(items), dummy(&["glimmer_cape"]), 0));
        spans(&scene, Side::Enemy, Status::Invisible).len()
    };
    assert!(fades(&[]) > 0 && fades(&["gem"]) == 0);

    let first_blow = |items| {
        let nyx = player("nyx_assassin", json!({"nyx_assassin_vendetta": 3}), &[]);
        spans(&caught(&duel(sven(items), nyx, 1200)), Side::Hero, Status::Break)[0].0
    };
    assert!(first_blow(&[]) == 0.0 && first_blow(&["gem"]) > 0.5);
}

#[test]
fn a_shadow_amulet_fades_too_slowly_to_hide_for_long() {
    let unseen = |item| {
        let scene = caught(&duel(dummy(&[item]), sven(&["greater_crit"]), 0));
        spans(&scene, Side::Hero, Status::Invisible)[0].1
    };
    // Enemies reveal it 1.7 s after the press. The Cape takes 0.5 s to fade, and the Amulet 1.25 s.
    assert_near(unseen("glimmer_cape"), 1.2, 1e-3);
    assert_near(unseen("shadow_amulet"), 0.45, 1e-3);
}

#[test]
fn a_cyclone_goes_on_an_enemy_who_channels_and_is_then_spent() {
    let doctor = player("witch_doctor", json!({"witch_doctor_death_ward": 3}), &["heart"]);
    let scene = caught(&duel(dummy(&["cyclone"]), doctor, 0));
    assert_eq!(events(&scene, EventKind::Interrupted, "witch_doctor_death_ward").count(), 1);
    assert_near(spans(&scene, Side::Enemy, Status::Banish)[0].1, 2.5, 1e-3);
    assert!(casts(&scene, "cyclone").windows(2).all(|pair| pair[1] - pair[0] > 22.99));
}

#[test]
fn a_reflection_goes_up_in_the_way_of_a_slow_cast() {
    let beastmaster = player("beastmaster", json!({"beastmaster_primal_roar": 3}), &[]);
    let scene = caught(&duel(dummy(&["lotus_orb"]), beastmaster, 0));
    assert_eq!(casts(&scene, "lotus_orb")[0], casts(&scene, "beastmaster_primal_roar")[0]);
    assert_eq!(spans(&scene, Side::Enemy, Status::Stun)[0].1, 4.0);
}

#[test]
fn a_save_is_worth_what_it_undoes_of_these_enemies() {
    for (item, hero, skill) in [
        ("lotus_orb", "silencer", "silencer_global_silence"),
        ("force_staff", "jakiro", "jakiro_macropyre"),
    ] {
        let support = |rank| {
            let enemies = [player(hero, json!({ skill: rank }), &[])];
            points(&scenario("lion", json!({"skills": {}, "items": [item], "enemies": enemies})))
                .support
        };
        assert!(support(3) > support(0) + 1.0, "{item}");
    }
}
