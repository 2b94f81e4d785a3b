//! Groups of foes for a wanted risk.

use oddsmith_dnd5e::fighter::Class;
use proptest::{prelude::*, sample::select};
use serde_json::{Value, json};
use strum::VariantNames;

use crate::{
    common::{number, seeded, solve, summary, with},
    monsters::bestiary,
};

fn party(level: u8) -> Value {
    json!([{"class": "fighter", "level": level, "count": 3}, {"class": "cleric", "level": level}])
}

fn ask(party: &Value, suggest: Value) -> Value {
    solve(&json!({"calc": "encounter", "a": party, "suggest": suggest})).unwrap()
}

fn groups(report: &Value) -> Vec<&[Value]> {
    report["suggestions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| &it["b"].as_array().unwrap()[..])
        .collect()
}

fn counts(group: &[Value]) -> Vec<u64> {
    group.iter().map(|foe| foe["count"].as_u64().unwrap()).collect()
}

/// Holds if there are five groups of different kinds, and each, run afresh, is within five points.
#[track_caller]
fn assert_kept(party: &Value, report: &Value) {
    let mut kinds: Vec<Vec<_>> = groups(report)
        .iter()
        .map(|it| it.iter().map(|foe| foe["monster"].to_string()).collect())
        .collect();
    kinds.iter_mut().for_each(|it| it.sort());
    kinds.sort();
    kinds.dedup();
    assert!(kinds.len() == 5 && kinds.iter().all(|it| it.len() <= 3), "{kinds:?}");
    for foes in groups(report) {
        let afresh = json!({"calc": "encounter", "a": party, "b": foes, "seed": 99, "simulations": 4_000, "range": false});
        let figure = number(&solve(&afresh).unwrap(), report["search"]["watch"].as_str().unwrap());
        assert!((figure - number(report, "search.target")).abs() <= 0.05, "{foes:?}: {figure}");
    }
}

#[test]
fn undead_with_a_wight() {
    let suggest = json!({"watch": "simulated.any_dropped_a", "target": 0.4, "type": "undead", "with": [{"monster": "wight"}]});
    let (report, bestiary) = (ask(&party(5), suggest), bestiary());
    assert_kept(&party(5), &report);
    for foes in groups(&report) {
        assert!(foes.iter().any(|foe| foe["monster"] == "wight"));
        let entry =
            |foe: &Value| bestiary.iter().find(|entry| entry["id"] == foe["monster"]).unwrap();
        assert!(foes.iter().all(|foe| entry(foe)["fighter"]["creature_type"] == "undead"));
    }
    assert_eq!(report["simulated"]["any_dropped_a"], report["suggestions"][0]["figure"]);
    assert!(report["suggestions"][0]["rating"]["of_2014"].is_object());
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn each_suggestion_run_afresh_is_within_five_points(
        classes in prop::collection::vec(select(Class::VARIANTS), 3..=5),
        level in 1..=20,
        edition in select(&["2014", "2024"]),
        risk in select(&["easy", "moderate", "hard", "deadly", "even"]),
    ) {
        let party = classes.iter().map(|class| json!({"class": class, "level": level, "edition": edition})).collect();
        assert_kept(&party, &ask(&party, json!({"risk": risk})));
    }
}

#[test]
fn each_shape_is_as_its_name_says() {
    let shaped = |shape: &str, holds: fn(&[u64], u64) -> bool| {
        let report = ask(&party(3), json!({"shape": shape}));
        assert!(groups(&report).len() >= 3, "{shape}");
        for counts in groups(&report).into_iter().map(counts) {
            assert!(holds(&counts, counts.iter().sum()), "{shape}: {counts:?}");
        }
    };
    shaped("boss", |_, all| all == 1);
    shaped("minions", |counts, all| counts[0] == 1 && all >= 3);
    shaped("pack", |_, all| (2..=7).contains(&all));
    shaped("horde", |_, all| all >= 8);
}

#[test]
fn the_edition_the_ratings_and_the_number_are_kept_to() {
    let report = ask(&party(5), json!({"edition": "2024", "min_cr": 2, "max_cr": "4", "most": 4}));
    let bestiary = bestiary();
    assert_eq!(groups(&report).len(), 5);
    for foes in groups(&report) {
        assert!(counts(foes).iter().sum::<u64>() <= 4);
        for entry in
            bestiary.iter().filter(|entry| foes.iter().any(|foe| foe["monster"] == entry["id"]))
        {
            assert!(
                entry["edition"] == "2024"
                    && ["2", "3", "4"].iter().any(|cr| entry["fighter"]["cr"] == *cr)
            );
        }
    }
}

#[test]
fn filters_that_nothing_meets_give_the_nearest() {
    let report = ask(&party(15), json!({"risk": "deadly", "type": "ooze", "shape": "boss"}));
    assert!(groups(&report).is_empty());
    assert_eq!(report["search"]["nearest"]["b"], json!([{"monster": "black-pudding", "count": 1}]));
    assert!(summary(&report).contains(&"encounter.suggestion.none".to_owned()));
}

#[test]
fn the_users_own_monsters_take_part() {
    let moth = json!({"name": "Moth", "cr": "1/2", "hp": 14, "ac": 12, "attacks": [{"to_hit": 4, "damage": "1d6+2"}]});
    let own = |hp: u32| with(&moth, json!({"name": format!("Moth {hp}"), "hp": hp}));
    let report = ask(&party(3), json!({"among": [own(12), own(14), own(16), own(18)]}));
    assert!(groups(&report).iter().any(|foes| foes[0]["name"].is_string()));
}

#[test]
fn another_draw_gives_other_groups_and_the_same_draw_the_same() {
    let [one, again, other] = [0, 0, 1].map(|draw| ask(&party(2), json!({"draw": draw})));
    assert_eq!(one, again);
    assert_ne!(groups(&one), groups(&other));
}

#[test]
fn given_foes_keep_their_answer() {
    let scenario =
        json!({"calc": "encounter", "a": party(1), "b": [{"monster": "ogre"}], "simulations": 500});
    let [alone, asked] =
        [json!({}), json!({"suggest": {}})].map(|keys| solve(&with(&scenario, keys)).unwrap());
    assert_eq!((&alone["simulated"], groups(&asked).len()), (&asked["simulated"], 5));
}

#[test]
fn a_refusal_names_its_field() {
    for (suggest, field) in [
        (json!({"target": 40}), "suggest.target"),
        (json!({"watch": "simulated.win_a"}), "suggest.target"),
        (json!({"watch": "rounds", "target": 0.5}), "suggest.watch"),
        (json!({"with": [{"monster": "wigt"}]}), "suggest.with.0.monster"),
        (json!({"among": [{"hp": 0}]}), "suggest.among.0.hp"),
        (json!({"min_cr": 5, "max_cr": 1}), "suggest.max_cr"),
        (json!({"with": [{"count": 3}], "most": 2}), "suggest.most"),
        (json!({"type": "ooze", "min_cr": 20}), "suggest"),
    ] {
        let refusal =
            solve(&json!({"calc": "encounter", "a": party(1), "suggest": suggest})).unwrap_err();
        assert_eq!(refusal.field, field);
    }
}
