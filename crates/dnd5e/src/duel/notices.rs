//! What is taken as given, but may not be what the user meant.

use oddsmith_core::Phrase;

use super::{
    scenario::{First, Scenario},
    summary::called,
};
use crate::{
    creature::{Attack, Creature},
    dice::Dice,
    fighter::{Fighter, Mastery, Roll},
};

pub(super) fn all(scenario: &Scenario, fighters: &[Creature; 2]) -> Vec<Phrase> {
    let name = |side: usize| called(fighters[side].name.as_deref(), fighters[side].title(), side);
    let mut notices = Vec::new();
    for (side, (path, given)) in [("a", &scenario.a), ("b", &scenario.b)].into_iter().enumerate() {
        let fighter = &fighters[side];
        notices.extend(fighter.notices.iter().cloned());
        if passes_a_defence(fighter, &fighters[1 - side]) {
            notices.push(
                Phrase::new("duel.notice.untyped")
                    .with("name", name(side))
                    .with("foe", name(1 - side)),
            );
        }
        for (key, why) in unused_keys(given, fighter) {
            let notice =
                Phrase::new("duel.notice.no_effect").with("field", format!("{path}.{key}"));
            notices.push(
                notice.with("name", name(side)).with("key", key).with("why", Phrase::new(why)),
            );
        }
    }
    let gives_initiative = scenario.a.initiative.is_some() || scenario.b.initiative.is_some();
    if gives_initiative
        && scenario.first != First::Initiative
        && fighters[0].initiative != fighters[1].initiative
    {
        notices.push(Phrase::new("duel.notice.initiative"));
    }
    notices
}

/// Whether `attacker` deals damage without a type, which a type might have lessened.
fn passes_a_defence(attacker: &Creature, target: &Creature) -> bool {
    let is_untyped =
        |dice: &Dice| dice.terms.iter().any(|term| term.count > 0 && term.kind().is_none());
    let is_defended = |attack: Option<&Attack>| {
        let nonmagical = &target.nonmagical;
        let lists = [
            &target.resistances,
            &target.immunities,
            &nonmagical.resistances,
            &nonmagical.immunities,
        ];
        target.defence(None, attack).taken(2) == 2
            && lists
                .into_iter()
                .flatten()
                .any(|&kind| target.defence(Some(kind), attack).taken(2) < 2)
    };
    let mut attacks = attacker.attacks.iter().chain(&attacker.legendary_attacks);
    let on_hits = attacks.clone().filter_map(|attack| attack.on_hit.as_ref());
    let mut actions = attacker.actions.iter().chain(on_hits);
    attacks
        .any(|attack| attack.count > 0 && is_untyped(&attack.damage) && is_defended(Some(attack)))
        || actions.any(|action| is_untyped(&action.damage)) && is_defended(None)
}

/// The keys that the user gave and that change nothing against any foe, each with the reason.
fn unused_keys(
    given: &Fighter,
    fighter: &Creature,
) -> impl Iterator<Item = (&'static str, &'static str)> {
    let attacks = || fighter.attacks.iter().chain(&fighter.legendary_attacks);
    let has_mastery = |wanted: &[Mastery]| {
        attacks().any(|attack| attack.mastery.is_some_and(|own| wanted.contains(&own)))
    };
    let is_set = |bonus: Option<i64>| bonus.is_some_and(|bonus| bonus != 0);
    let own_bonus =
        attacks().all(|attack| attack.has_own_bonus) && !has_mastery(&[Mastery::Topple]);
    let no_attacks = fighter.attacks.iter().all(|attack| attack.count == 0);
    let heals_nothing = given
        .regeneration
        .as_ref()
        .is_some_and(|own| fighter.regeneration == 0 && own.stopped_by.is_some());
    let own_roll = given.attacks.is_some()
        && given
            .attacks
            .iter()
            .chain(&given.legendary_attacks)
            .flatten()
            .all(|attack| attack.roll.is_some());
    [
        (
            "ability",
            is_set(given.ability) && own_bonus && !has_mastery(&[Mastery::Graze]),
            "duel.why.own_bonus",
        ),
        ("proficiency", is_set(given.proficiency) && own_bonus, "duel.why.own_bonus"),
        (
            "roll",
            given.roll.is_some_and(|roll| roll != Roll::Normal) && own_roll,
            "duel.why.own_roll",
        ),
        (
            "first_hit",
            given.first_hit.is_some() && fighter.first_hit.is_some() && no_attacks,
            "duel.why.no_attacks",
        ),
        (
            "savage_attacker",
            given.savage_attacker == Some(true) && no_attacks,
            "duel.why.no_attacks",
        ),
        (
            "riders",
            given.riders.is_some() && !fighter.riders.is_empty() && no_attacks,
            "duel.why.no_attacks",
        ),
        ("regeneration.stopped_by", heals_nothing, "duel.why.no_regeneration"),
        (
            "mastery",
            has_mastery(&[Mastery::Cleave, Mastery::Push, Mastery::Slow]),
            "duel.why.no_map",
        ),
    ]
    .into_iter()
    .filter_map(|(key, is_unused, why)| is_unused.then_some((key, why)))
}
