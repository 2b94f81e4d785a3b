//! What a game master would call foolish, and the creatures do not do.

use serde_json::{Value, json};

use crate::{
    common::{number, with},
    dummy, fight, lines, replay, sure,
};

fn caster(dc: u32, slots: &[u8], spell: &str) -> Value {
    json!({"hp": 99, "spellcasting": {"dc": dc, "slots": slots, "spells": [spell]}})
}

#[test]
fn a_character_passes_over_a_foe_that_it_cannot_harm() {
    let foes = json!([{"hp": 1, "immunities": ["slashing"]}, {"hp": 9, "actions": [sure("99")]}]);
    let dealt = |keys: Value| {
        let me = json!({"attacks": [{"damage": "3 slashing", "miss_damage": "3 slashing"}]});
        let report = fight(json!([with(&me, keys)]), foes.clone(), json!({"simulations": 9}));
        number(&report, "members.a.0.damage_dealt")
    };
    assert_eq!([dealt(json!({"level": 1})), dealt(json!({}))], [3.0, 0.0]);
}

#[test]
fn a_character_lets_sleepers_lie_while_a_foe_is_awake() {
    let fighter = json!({"level": 1, "hp": 99, "attacks": [{"damage": "9", "miss_damage": "9"}]});
    let foes = json!([{"name": "Rat", "hp": 5}, {"name": "Bear", "hp": 99}]);
    let events = replay(json!([caster(10, &[1], "sleep"), fighter]), foes, json!({}));
    assert_eq!(lines(&events, "combat.suffers")[0]["name"], "Rat");
    let first_blow = events.iter().find(|event| event["text"]["args"]["damage"] == 9).unwrap();
    assert_eq!(first_blow["text"]["args"]["foe"], "Bear");
}

#[test]
fn legendary_resistance_is_kept_from_a_spell_that_only_stings() {
    let resisted = |hp: u32| {
        let boss = json!([{"hp": hp, "legendary_resistance": 1, "actions": [sure("99")]}]);
        let events = replay(json!([caster(99, &[0, 0, 1], "fireball")]), boss, json!({}));
        lines(&events, "combat.resists").len()
    };
    assert_eq!([resisted(60), resisted(200)], [1, 0]);
}

#[test]
fn indomitable_is_kept_from_a_fall() {
    let rerolls = |condition: &str| {
        let blow = json!({"damage": "1", "dc": 99, "condition": condition, "uses": 1});
        let foe = json!([{"hp": 99, "indomitable": 1}]);
        lines(&replay(json!([{"actions": [blow]}]), foe, json!({})), "combat.rolls_again").len()
    };
    assert_eq!([rerolls("stunned"), rerolls("prone")], [1, 0]);
}

#[test]
fn damage_gives_a_laughing_foe_another_save() {
    let party = json!([caster(99, &[1], "hideous-laughter"), {"hp": 99, "actions": [sure("20")]}]);
    let events = replay(party, json!([{"hp": 99, "actions": [sure("9")]}]), json!({}));
    let first_round: Vec<Value> = events.into_iter().filter(|event| event["round"] == 1).collect();
    assert_eq!(lines(&first_round, "combat.still").len(), 2);
}

#[test]
fn no_ki_goes_to_stunning_a_foe_that_is_about_to_drop() {
    let stun = json!({"condition": "stunned", "dc": 99, "ki": 1});
    let monk =
        json!([{"ki": 1, "attacks": [{"count": 4, "to_hit": 99, "damage": "5", "on_hit": stun}]}]);
    let ki_left = |hp| {
        let report = fight(monk.clone(), json!([dummy(hp)]), json!({"simulations": 9}));
        number(&report, "members.a.0.uses_left")
    };
    assert_eq!([ki_left(9), ki_left(99)], [1.0, 0.0]);
}

#[test]
fn a_shortlist_hardly_moves_a_chance() {
    for (level, foes) in
        [(5, json!([{"monster": "troll", "count": 3}])), (13, json!([{"monster": "lich"}]))]
    {
        let party = ["bard", "cleric", "fighter", "wizard"]
            .map(|class| json!({"class": class, "level": level}));
        let drops = |simulations: u32, seed: u32| {
            let keys = json!({"first": "initiative", "simulations": simulations, "seed": seed});
            number(&fight(json!(party), foes.clone(), keys), "simulated.any_dropped_a")
        };
        // So few fights are played without a rehearsal. The error of the difference is 0.008.
        let weighing_all = (0..20).map(|seed| drops(400, seed)).sum::<f64>() / 20.0;
        assert!((drops(8_000, 0) - weighing_all).abs() < 0.03, "level {level}");
    }
}
