//! Single turns of the SRDs' monsters, each against a sentence of its text.

use serde_json::{Value, json};

use crate::{
    common::with,
    lines,
    monsters::{bestiary, striker, victim},
    replay,
};

/// The first `rounds` of a fight in which the monster goes first.
fn opening(foe: Value, monster: Value, rounds: u64) -> Vec<Value> {
    let events = replay(json!([foe]), json!([monster]), json!({"first": "b", "hold_out": rounds}));
    events.into_iter().filter(|event| event["round"].as_u64() <= Some(rounds)).collect()
}

/// A victim that is worth hindering, and never hits.
fn threat(hp: u32) -> Value {
    with(&victim(hp), json!({"attacks": [{"to_hit": -100, "damage": "1"}]}))
}

/// The round of each line that names this attack or ability and has one of these codes.
fn rounds_of(events: &[Value], what: &str, codes: &[&str]) -> Vec<u64> {
    let is_wanted = |event: &&Value| {
        event["text"]["args"]["what"] == what && codes.iter().any(|it| event["text"]["code"] == *it)
    };
    events.iter().filter(is_wanted).map(|event| event["round"].as_u64().unwrap()).collect()
}

const ATTACKS: &[&str] = &["combat.hit", "combat.crit", "combat.miss"];
const SAVES: &[&str] = &["combat.fails", "combat.saves"];

#[test]
fn a_sphinx_roars_once_a_turn() {
    let sphinx = json!({"monster": "androsphinx", "attacks": [], "spellcasting": {"spells": []}});
    let foe = with(&threat(1000), json!({"attacks": [{"to_hit": 5, "damage": "20"}]}));
    let events = opening(foe, sphinx, 20);
    let roars = ["First Roar", "Second Roar", "Third Roar"]
        .map(|roar| rounds_of(&events, roar, SAVES).first().copied().unwrap());
    assert!(roars.is_sorted_by(|one, next| one < next), "{roars:?}");
}

#[test]
fn a_mummy_and_a_wisp_kill_whom_they_drop() {
    for id in ["mummy-2024", "will-o-wisp"] {
        let hero = with(&victim(200), json!({"death_saves": true}));
        let events = replay(json!([hero]), json!([{"monster": id}]), json!({"first": "b"}));
        assert_eq!(lines(&events, "combat.dies").len(), 1, "{id}");
        assert!(lines(&events, "combat.failures").is_empty(), "{id}");
    }
}

#[test]
fn a_tyrannosaur_does_not_lash_what_it_holds() {
    let foe = with(&threat(1000), json!({"scores": {"str": 1, "dex": 1}}));
    let events = opening(foe, json!({"monster": "tyrannosaurus-rex-2024"}), 6);
    let held_from = rounds_of(&events, "Bite", &ATTACKS[..2])[0];
    assert!(rounds_of(&events, "Tail", ATTACKS).iter().all(|&round| round < held_from));
}

#[test]
fn a_krakens_storm_has_three_bolts() {
    let foe = with(&threat(10_000), json!({"ac": 1000, "size": "gargantuan"}));
    let events = opening(foe, json!({"monster": "kraken", "legendary_actions": 0}), 1);
    assert_eq!(rounds_of(&events, "Lightning Storm", SAVES), [1; 3]);
}

#[test]
fn a_hydra_of_2024_heals_as_its_heads_grow() {
    let heals = |damage| {
        let events = opening(striker(damage), json!({"monster": "hydra-2024"}), 3);
        lines(&events, "combat.heals").first().map(|line| line["hp"].clone())
    };
    assert_eq!([heals("30 force"), heals("30 fire")], [Some(json!(20)), None]);
}

#[test]
fn a_glabrezu_pummels_or_casts_and_not_both() {
    let foe = with(&threat(1000), json!({"scores": {"str": 1, "dex": 1}}));
    let events = opening(foe, json!({"monster": "glabrezu-2024"}), 6);
    let mut rounds = rounds_of(&events, "Pummel", SAVES);
    let casts = events.iter().filter(|event| event["text"]["code"] == "combat.casts");
    rounds.extend(casts.map(|event| event["round"].as_u64().unwrap()));
    rounds.sort_unstable();
    assert!(rounds.len() > 3 && rounds.is_sorted_by(|one, next| one < next), "{rounds:?}");
}

#[test]
fn a_deva_heals_others_only() {
    let heals = |count| {
        let devas = json!({"monster": "deva", "count": count, "attacks": []});
        lines(&opening(striker("40 force"), devas, 8), "combat.heals").len()
    };
    assert_eq!(heals(1), 0);
    assert!(heals(2) > 0);
}

#[test]
fn a_gnoll_rampages_once_against_the_bloodied() {
    let events = opening(threat(100), json!({"monster": "gnoll-warrior-2024"}), 40);
    let rends = rounds_of(&events, "Rend", ATTACKS);
    assert!(matches!(rends[..], [round] if round > 4), "{rends:?}");
}

#[test]
fn a_kraken_chooses_its_third_action_after_its_tentacles() {
    let foe = with(&threat(1000), json!({"resistances": ["lightning"]}));
    let events = opening(foe, json!({"monster": "kraken-2024", "legendary_actions": 0}), 1);
    let made = ["Swallow", "Lightning Strike"].map(|what| rounds_of(&events, what, SAVES).len());
    assert_eq!(made, [1, 0]);
}

#[test]
fn what_follows_a_failure_or_a_success_follows_both() {
    let text = "Leech\nAC 10\nHP 10\nActions\nSip. Constitution Saving Throw: DC 15, one creature within 5 feet. \
        Failure: 13 (3d8) Psychic damage. Success: Half damage. Failure or Success: \
        The target's Hit Point maximum decreases by an amount equal to the damage taken.";
    for save in [-20, 100] {
        let foe = with(&threat(1000), json!({"saves": {"con": save}}));
        let events = opening(foe, json!({"statblock": text}), 1);
        assert_eq!(lines(&events, "combat.drained").len(), 1, "{save}");
    }
}

#[test]
fn a_thrown_weapon_has_its_own_count_and_damage() {
    let throws = |id: &str| {
        let archer = json!([{"monster": id, "speed": 0}]);
        let terms = json!({"first": "b", "hold_out": 1, "distance": 20});
        replay(json!([with(&threat(1000), json!({"ac": 1}))]), archer, terms)
    };
    assert_eq!(rounds_of(&throws("gladiator"), "Spear", ATTACKS), [1, 1]);
    let javelin = throws("bugbear");
    let dice = lines(&javelin, "combat.hit")[0]["dice"].to_string();
    assert!(dice.contains("1d6"), "{dice}");
}

#[test]
fn a_vampire_claws_what_it_cannot_grapple() {
    let foe = with(&threat(1000), json!({"condition_immunities": ["grappled"]}));
    let events = opening(foe, json!({"monster": "vampire-spawn"}), 3);
    let hits = lines(&events, "combat.hit");
    assert!(!hits.is_empty() && hits.iter().all(|hit| hit["damage"] != 0), "{hits:?}");
}

#[test]
fn a_surprise_attack_holds_for_the_whole_first_round_by_either_rule() {
    for rule in ["2014", "2024"] {
        let foe = with(&threat(1000), json!({"ac": -100}));
        let terms = json!({"first": "a", "surprised": "a", "surprise_rule": rule, "hold_out": 2});
        let events = replay(json!([foe]), json!([{"monster": "doppelganger"}]), terms);
        let has_extra_dice = |event: &&Value| {
            let dice = event["text"]["args"]["dice"].to_string();
            dice.contains("3d6") || dice.contains("6d6")
        };
        let rounds: Vec<_> = events.iter().filter(has_extra_dice).map(|it| &it["round"]).collect();
        assert!(!rounds.is_empty() && rounds.iter().all(|&round| round == 1), "{rule}: {rounds:?}");
    }
}

#[test]
fn a_kiss_reaches_no_further_than_a_touch() {
    let fiend = bestiary().into_iter().find(|it| it["id"] == "succubus-incubus").unwrap();
    let actions = fiend["fighter"]["actions"].as_array().unwrap();
    assert_eq!(actions.iter().find(|it| it["name"] == "Draining Kiss").unwrap()["range"], 5);
}
