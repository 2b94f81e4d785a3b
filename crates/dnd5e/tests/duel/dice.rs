//! Dice expressions as people write them, and the counters that edit them.

use oddsmith_dnd5e::dice::Dice;
use proptest::{collection::vec, prelude::*};
use serde_json::json;

use crate::common::{seeded, solve};

fn dice(text: &str) -> Dice {
    text.parse().unwrap_or_else(|reason| panic!("{text}: {reason:?}"))
}

#[test]
fn every_usual_spelling_is_read() {
    for (text, want) in [
        ("2D6 + 3", "2d6+3"),
        ("d8", "1d8"),
        ("d%", "1d100"),
        ("2к6", "2d6"),
        ("2Д6+К4", "2d6+1d4"),
        ("1d8\u{a0}−\u{202f}1", "1d8-1"),
        ("1d8 – 1", "1d8-1"),
        ("1d8 + -1", "1d8-1"),
        ("3 + 2 d 6", "3+2d6"),
        ("-1d4", "-1d4"),
        ("+5", "5"),
        ("7 (1d8 + 3)", "1d8+3"),
        ("10 - (1d4 + 1)", "10-1d4-1"),
        ("2d6+3 slashing + 1d6 fire", "2d6+3 slashing + 1d6 fire"),
        ("7 (1d8 + 3) piercing damage plus 3 (1d6) fire damage.", "1d8+3 piercing + 1d6 fire"),
        ("2к6 + 3 рубящего урона", "2d6+3 рубящего"),
        ("200d1000", "200d1000"),
        ("5(1d4+1)", "5d4+5"),
        ("7(1d8+3)", "1d8+3"),
        ("(1d4+1) x 3 force", "3d4+3 force"),
        ("18 (3d6+8) plus 3 (1d6) poison", "3d6+8 plus 1d6 poison"),
        ("slashing 1d8+3 fire 1d6", "1d8+3 slashing + 1d6 fire"),
        ("2d6 slashing, 1d6 fire", "2d6 slashing + 1d6 fire"),
        ("1d8[slashing] + 1d6[fire]", "1d8 slashing + 1d6 fire"),
        ("1d8[piercing] + 4 + 2d6[fire]", "1d8+4 piercing + 2d6 fire"),
        ("1d8[piercing] + 4[cold] + 1", "1d8 piercing + 4+1 cold"),
        ("1d8[piercing] + 1d6 + 4 fire", "1d8 piercing + 1d6+4 fire"),
        ("3d6+2 (avg 12.5)", "3d6+2"),
        ("3d6+2 fire (~12,5)", "3d6+2 fire"),
        ("1d8+2-5", "1d8+2-5"),
        ("(1d8 + 3[STR])[slashing]", "1d8+3 slashing"),
        ("1d8+3 (Slashing)", "1d8+3 Slashing"),
        ("1d8+1 magical piercing", "1d8+1 piercing (magical)"),
        ("[[/r 2d6+3]]", "2d6+3"),
        ("!roll 2d6 # sword", "2d6"),
        ("{@damage 1d6 + 2} fire damage", "1d6+2 fire"),
        ("Damage: 2d6 points of fire damage", "2d6 fire"),
        ("Longsword: 1d8+3", "1d8+3"),
        ("Fire Bolt: 2d10 fire", "2d10 fire"),
        ("Greatsword +7 2d6+4 S", "2d6+4 S"),
        ("2d8 radiant (smite)", "2d8 radiant"),
        ("\"2d6+3 (avg 10)\"", "2d6+3"),
        ("8d6 fire damage on a failed save", "8d6 fire"),
        ("+5 to hit, 1d8+3 slashing", "1d8+3 slashing"),
        (
            "***Bite.*** *Melee Weapon Attack:* +4 to hit. *Hit:* 5 (1d6 + 2) piercing damage.",
            "1d6+2 piercing",
        ),
        ("Failure: 14 (4d6) Fire damage. Success: Half damage.", "4d6 Fire"),
        ("Урон силовым полем 7 (2к6) и урон ядом 1", "2d6 силовым + 1 ядом"),
    ] {
        assert_eq!(dice(text).to_string(), want, "{text}");
    }
}

#[test]
fn other_notation_is_refused_by_name() {
    for (text, notation) in [("4d6kh3", "kh"), ("2d6ro<3", "ro"), ("1d6!", "!"), ("2*1d6", "*")] {
        let reason = text.parse::<Dice>().unwrap_err();
        assert_eq!(reason.code, "refusal.dice_unsupported");
        assert_eq!(reason.args["notation"], notation);
    }
}

#[test]
fn what_is_not_dice_is_refused_with_its_reason() {
    for (code, texts) in [
        ("malformed", &["", "2d", "1d6+", "1d6 2", "1.5d6", "(1d6", "1d6)", "fire", "1d6d6"][..]),
        ("sides", &["1d0", "1d1001", "1d99999999999"]),
        ("too_many", &["201d6", "150d6 - 51d4", "999999999999d6"]),
        ("range", &["2-12", "2 – 12 fire", "1d6 cold + 3-18 fire"]),
        ("flat", &["100001"]),
        ("word", &["1d6 fier", "1d6 fire per round", "Twice 1d6", "2d6 (half)"]),
        ("modifier", &["1d8 + STR", "1d8 slashing plus PB"]),
        ("no_damage", &["Hit: The target is grappled (escape DC 13)."]),
    ] {
        for text in texts {
            assert_eq!(text.parse::<Dice>().unwrap_err().code, format!("refusal.dice_{code}"));
        }
    }
}

#[test]
fn what_has_two_readings_is_refused_with_both() {
    for (text, one, other) in [
        ("3(1d4+1)", "1d4+1", "3d4+3"),
        ("1d8+3 (1d10+3)", "1d8+3", "1d10+3"),
        ("1d8/1d10", "1d8", "1d10"),
        (
            "6 (1d8 + 2) fire damage, or 7 (1d10 + 2) fire damage if used with two hands",
            "1d8+2 fire",
            "1d10+2 fire",
        ),
        ("1d6 fire plus 1d4 cold if it had advantage", "1d6 fire + 1d4 cold", "1d6 fire"),
        ("3 (1d6) lightning or thunder damage", "1d6 lightning", "1d6 thunder"),
    ] {
        let reason = text.parse::<Dice>().unwrap_err();
        assert_eq!(reason.code, "refusal.dice_two_readings", "{text}");
        assert_eq!([&reason.args["one"], &reason.args["other"]], [one, other]);
    }
}

#[test]
fn what_is_odd_or_left_out_gets_a_notice() {
    for (damage, want) in [
        ("7 (1d8 + 3)", &[][..]),
        ("9 (1d8 + 3)", &["average"]),
        ("2d6+3 (12)", &["average"]),
        ("Melee Attack Roll: +4. Hit: 1 Fire damage, and the target is burning.", &["left_out"]),
    ] {
        let report = solve(
            &json!({"calc": "duel", "a": {"attacks": [{"damage": damage}]}, "simulations": 0}),
        );
        let notices = report.unwrap()["notices"].as_array().cloned().unwrap_or_default();
        let codes = notices
            .iter()
            .filter_map(|notice| notice["code"].as_str()?.strip_prefix("notice.dice_"));
        assert_eq!(codes.collect::<Vec<_>>(), want, "{damage}");
    }
}

#[test]
fn an_attacks_line_brings_its_bonus() {
    for (text, want) in [
        (
            "Longsword +1. Melee Weapon Attack: +7 to hit. Hit: 8 (1d8 + 4) slashing damage.",
            Some(7),
        ),
        ("Bite. Melee Attack Roll: −1, reach 5 ft. Hit: 1 Piercing damage.", Some(-1)),
        (
            "Рукопашная атака оружием: +2 к попаданию. Попадание: 5 (1к6 + 2) колющего урона.",
            Some(2),
        ),
        ("Greatsword +7 2d6+4 S", Some(7)),
        ("Longsword +1 1d8+4", None),
        ("1d8+4", None),
    ] {
        assert_eq!(Dice::bonus_to_hit(text), want, "{text}");
    }
    let attack = json!({"to_hit": 3, "damage": "+5 to hit, 1d8+3 slashing"});
    let report = solve(&json!({"a": {"attacks": [attack]}, "simulations": 0})).unwrap();
    assert_eq!(report["fighters"]["a"]["attacks"][0]["to_hit"], 3);
    assert_eq!(report["notices"][0]["code"], "notice.dice_to_hit");
}

#[test]
fn hit_points_may_be_dice() {
    for (hp, want) in
        [("8d8+24", 60), ("7 (2d6)", 7), ("30 (2к6 + 3)", 30), ("1d8", 4), ("1 000", 1000)]
    {
        let report = solve(&json!({"a": {"hp": hp}, "simulations": 0})).unwrap();
        assert_eq!(report["fighters"]["a"]["hp"], want, "{hp}");
    }
    assert_eq!(solve(&json!({"a": {"hp": "2d6 fire"}})).unwrap_err().field, "a.hp");
}

#[test]
fn counters_keep_the_rest_of_the_expression() {
    let mut sword = dice("2d6+3 slashing + 1d6 fire");
    assert_eq!([sword.count(6), sword.count(8), sword.bonus()], [3, 0, 3]);
    sword.set_count(8, 1);
    assert_eq!(sword.to_string(), "2d6+1d8+3 slashing + 1d6 fire");
    sword.set_count(6, 1);
    sword.set_bonus(-1);
    assert_eq!(sword.to_string(), "1d6+1d8-1 slashing");
    [6, 8].into_iter().for_each(|sides| sword.set_count(sides, 0));
    sword.set_bonus(0);
    assert_eq!(sword.to_string(), "0 slashing");
}

const SIDES: [u16; 5] = [4, 6, 8, 10, 12];

/// What the form's counters show.
fn figures(dice: &Dice) -> Vec<i32> {
    SIDES.iter().map(|&sides| dice.count(sides)).chain([dice.bonus()]).collect()
}

fn expressions() -> impl Strategy<Value = String> {
    let term = "[+-]([0-9]d(4|6|8|20)|[0-9])( fire| cold)?";
    vec(term, 1..6).prop_map(|terms| terms.concat())
}

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn any_text_is_refused_or_survives_being_written(
        text in prop_oneof![
            ".{0,20}",
            "([0-9]{1,3}|[-+−dкD%() .]|fire|plus|kh|x|magical|,){0,9}",
            expressions(),
        ],
    ) {
        if let Ok(read) = text.parse::<Dice>() {
            prop_assert_eq!(dice(&read.to_string()), read);
        }
    }

    #[test]
    fn a_counter_changes_its_own_figure_alone(
        text in expressions(),
        edits in vec((0..=SIDES.len(), 0..12), 1..6),
    ) {
        let mut edited = dice(&text);
        for (counter, value) in edits {
            let mut want = figures(&edited);
            want[counter] = value;
            match SIDES.get(counter) {
                Some(&sides) => edited.set_count(sides, value),
                None => edited.set_bonus(value),
            }
            prop_assert_eq!(&dice(&edited.to_string()), &edited);
            prop_assert_eq!(figures(&edited), want);
        }
    }

    #[test]
    fn no_counter_value_panics(text in expressions(), sides: u16, count: i32, bonus: i32) {
        let mut edited = dice(&text);
        edited.set_count(sides, count);
        edited.set_bonus(bonus);
        prop_assert!(!edited.to_string().is_empty());
    }
}
