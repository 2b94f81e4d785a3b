//! Class features and monsters' traits, each against the figure that it should give.

use serde_json::{Value, json};

use crate::{
    assert_chance,
    common::{number, with},
    dummy, fight, lines, replay, sure,
};

/// An attack that deals its damage whether it hits or not.
fn unerring(damage: &str) -> Value {
    json!({"damage": damage, "miss_damage": damage})
}

/// One round of the party against a foe, which a bystander then ends.
fn one_round(party: Value, foe: Value) -> Value {
    let bystander = json!({"hp": 9_999, "actions": [with(&sure("1000"), json!({"targets": 9}))]});
    fight(party, json!([foe, bystander]), json!({"targets": {"a": "first"}}))
}

fn first_turn(me: Value) -> f64 {
    number(&one_round(json!([me]), dummy(999)), "members.a.0.damage_dealt")
}

const DROPPED: &str = "members.b.0.dropped";

#[test]
fn pack_tactics_and_sneak_attack_need_an_ally_in_front() {
    let wolf = json!({"traits": ["pack_tactics"], "attacks": [{"damage": "1"}]});
    let rogue = json!({"traits": ["sneak_attack"], "first_hit": "1", "attacks": [{"damage": "0"}]});
    let foe = || json!({"hp": 1, "ac": 11});
    for (me, alone, helped) in [(wolf, 0.5, 0.75), (rogue, 0.0, 0.5)] {
        assert_chance(&one_round(json!([me, {"rank": "back"}]), foe()), DROPPED, alone);
        assert_chance(&one_round(json!([me, {}]), foe()), DROPPED, helped);
    }
}

#[test]
fn undead_fortitude_saves_against_all_but_radiant_damage() {
    let zombie = || json!({"hp": 6, "traits": ["undead_fortitude"]});
    let struck = |damage| one_round(json!([{"actions": [sure(damage)]}]), zombie());
    assert_chance(&struck("6 fire"), DROPPED, 0.5);
    assert_chance(&struck("6 radiant"), DROPPED, 1.0);
}

#[test]
fn evasion_and_magic_resistance_help_a_save() {
    let blaster = || json!([{"actions": [{"damage": "8", "dc": 11, "magical": true}]}]);
    let blasted = |foe: Value| one_round(blaster(), foe);
    assert_chance(&blasted(json!({"hp": 4})), DROPPED, 1.0);
    assert_chance(&blasted(json!({"hp": 4, "traits": ["evasion"]})), DROPPED, 0.5);
    assert_chance(&blasted(json!({"hp": 5, "traits": ["evasion"]})), DROPPED, 0.0);
    assert_chance(&blasted(json!({"hp": 8, "magic_resistance": true})), DROPPED, 0.25);
    assert_chance(&blasted(json!({"hp": 8, "traits": ["danger_sense"]})), DROPPED, 0.25);
    assert_chance(&blasted(json!({"hp": 8, "indomitable": 1})), DROPPED, 0.25);
    let guarded = json!([{"hp": 8}, {"aura": 5, "hp": 99, "actions": [sure("99")]}]);
    assert_chance(&fight(blaster(), guarded, json!({"targets": {"a": "first"}})), DROPPED, 0.25);
}

#[test]
fn a_reaction_parries_or_halves_one_attack() {
    let attacker = |count: u32| json!([{"attacks": [{"count": count, "damage": "4"}]}]);
    assert_chance(&one_round(attacker(1), json!({"hp": 4, "ac": 11, "parry": 2})), DROPPED, 0.4);
    let dodger = |hp: u32| json!({"hp": hp, "ac": 11, "traits": ["uncanny_dodge"]});
    assert_chance(&one_round(attacker(2), dodger(6)), DROPPED, 0.25);
    assert_chance(&one_round(attacker(2), dodger(7)), DROPPED, 0.0);
}

#[test]
fn action_surge_and_flurry_add_attacks_while_they_last() {
    assert_eq!(first_turn(json!({"action_surge": 1, "attacks": [unerring("3")]})), 6.0);
    let flurry = with(&unerring("1"), json!({"bonus_action": true, "ki": 1}));
    let monk = json!([{"ki": 2, "attacks": [unerring("3"), flurry]}]);
    let report = fight(monk, json!([dummy(12)]), json!({"simulations": 9}));
    assert_eq!(report["simulated"]["rounds_mean"], 4.0);
}

#[test]
fn rage_adds_damage_halves_weapons_and_takes_the_bonus_action() {
    let off_hand = with(&unerring("100"), json!({"bonus_action": true}));
    let barbarian = json!({"hp": 6, "rage": {"damage": 2}, "attacks": [{"damage": "0", "to_hit": 99}, off_hand]});
    assert!((first_turn(barbarian.clone()) - 0.95 * 2.0).abs() < 0.02);
    let foe = json!([{"hp": 50, "attacks": [unerring("10 slashing")]}]);
    assert_eq!(fight(json!([barbarian]), foe, json!({}))["members"]["a"][0]["hp_left"], 1.0);
}

#[test]
fn reckless_attack_has_its_drawback() {
    let me = json!([{"hp": 1, "ac": 11, "traits": ["reckless"], "attacks": [{"damage": "1"}]}]);
    let report = fight(me, json!([{"hp": 1, "ac": 11, "attacks": [{"damage": "1"}]}]), json!({}));
    assert_chance(&report, "simulated.rounds_by_winner.a.0", 0.75);
    assert_chance(&report, "simulated.rounds_by_winner.b.0", 0.25 * 0.75);
}

#[test]
fn a_smite_spends_the_highest_slot_and_burns_the_undead() {
    let paladin = json!([{"traits": ["divine_smite"], "spellcasting": {"slots": [1, 1]}, "attacks": [{"damage": "0"}]}]);
    for (kind, dice) in [("humanoid", 3.0), ("undead", 4.0)] {
        let report =
            one_round(paladin.clone(), json!({"hp": 999, "ac": 11, "creature_type": kind}));
        let dealt = number(&report, "members.a.0.damage_dealt");
        assert!((dealt - 0.55 * 4.5 * dice).abs() < 0.3, "{dealt} to a {kind}");
    }
}

#[test]
fn legendary_actions_follow_foes_turns_and_run_out() {
    let taken = |heroes: u32, cost: u32| {
        let boss =
            json!([{"hp": 99, "legendary_attacks": [unerring("1")], "legendary_cost": cost}]);
        let mut party = vec![dummy(50); heroes as usize];
        party.push(json!({"hp": 50, "actions": [sure("99")]}));
        number(&fight(json!(party), boss, json!({"simulations": 9})), "members.b.0.damage_dealt")
    };
    assert_eq!([taken(2, 1), taken(5, 1), taken(5, 2)], [2.0, 3.0, 1.0]);
}

#[test]
fn weapon_masteries_sap_topple_and_cleave() {
    let with_mastery = |mastery: &str, count: u32| json!([{"hp": 1, "ac": 11, "attacks": [{"count": count, "damage": "1d1+3", "to_hit": 99, "mastery": mastery}]}]);
    let foe = json!([{"hp": 99, "attacks": [{"damage": "1"}]}]);
    let sapped = fight(with_mastery("sap", 1), foe.clone(), json!({}));
    assert_chance(&sapped, "simulated.rounds_pmf.0", 0.95 * 0.25 + 0.05 * 0.5);
    let toppled = replay(with_mastery("topple", 3), foe, json!({}));
    assert_eq!(lines(&toppled, "combat.suffers")[0]["condition"], "prone");
    let cleft = one_round(with_mastery("cleave", 1), dummy(99));
    assert!((number(&cleft, "members.b.1.damage_taken") - 0.95).abs() < 0.02);
}
