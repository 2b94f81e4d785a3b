//! The order in which a hero tries its spells, and which are not worth their time.

use oddsmith_core::Sort;

use super::{
    figures::Figures,
    spell::{Movement, Spell, Trigger},
    status::Statuses,
};
use crate::{Status, data::When};

#[derive(PartialEq, PartialOrd)]
enum Role {
    Immunity,
    /// It takes the enemy's best moment away.
    Thwart,
    Defend,
    Recover,
    Open,
    Hold,
    Prepare,
    /// It keeps the surprise, and the other leaps for later.
    Blink,
    Approach,
    Weaken,
    Strike,
    Channel,
    /// It silences the caster, so that all else comes first.
    Frenzy,
    Refresh,
    Passive,
}

fn role(spell: &Spell) -> Role {
    let uses = &spell.uses;
    let is_channel = spell.channel > 0.0 || spell.busy > 0.0;
    match uses {
        _ if spell.trigger != Trigger::Cast => Role::Passive,
        _ if uses.states.has(Status::Immune) && !uses.offends => Role::Immunity,
        _ if spell.when == Some(When::Empowered) => Role::Thwart,
        _ if spell.is_defence => Role::Defend,
        _ if spell.when == Some(When::Afar) => Role::Open,
        _ if uses.refreshes => Role::Refresh,
        _ if uses.silences_caster => Role::Frenzy,
        _ if spell.is_item && matches!(uses.movement, Movement::Blink { .. }) => Role::Blink,
        _ if uses.leap > 0.0 && uses.hold == 0.0 => Role::Approach,
        _ if uses.hold > 0.0 && (spell.has_area() || !is_channel) => Role::Hold,
        _ if is_channel => Role::Channel,
        _ if uses.offends && (uses.lasts > 0.0 || uses.damage == 0.0) => Role::Weaken,
        _ if uses.offends => Role::Strike,
        _ if uses.lasts > 0.0 || uses.states != Statuses::default() => Role::Prepare,
        _ => Role::Recover,
    }
}

/// The mean distance from which a hero's abilities do harm.
pub(super) fn usual_range(spells: &[Spell], figures: &Figures) -> f64 {
    /// From farther than this, a hero is no safer.
    const FARTHEST: f64 = 900.0;
    let harmful =
        spells.iter().filter(|it| it.trigger == Trigger::Cast && it.uses.offends && !it.is_item);
    let range = |spell: &Spell| match spell.cast_range {
        _ if spell.uses.leap > 0.0 => 0.0,
        Some(range) => range.min(FARTHEST),
        None => spell.radius.min(FARTHEST) / 2.0,
    };
    match harmful.clone().count() {
        0 => figures.attack_range,
        count => harmful.map(range).sum::<f64>() / count as f64,
    }
}

/// Sorts by role, and within one by the longest hold and then the most damage.
pub(super) fn arrange(spells: &mut Vec<Spell>, figures: &Figures, front: f64) {
    let attacking = front * figures.attack_rate * figures.swing(&Figures::default(), 1.0).total();
    spells.retain_mut(|spell| {
        let uses = spell.uses;
        let costs_attacks = spell.trigger == Trigger::Cast && uses.offends && uses.hold == 0.0;
        let forgone = attacking * (spell.cast_point + spell.channel + spell.busy);
        let is_poor = costs_attacks && spell.channel + spell.busy > 0.0 && uses.damage < forgone;
        let protects = spell.is_defence || uses.states != Statuses::default() || uses.heal > 0.0;
        let only_banishes =
            uses.controls.has(Status::Banish) && uses.damage == 0.0 && spell.when.is_none();
        spell.is_defence |= is_poor || only_banishes;
        !is_poor || protects
    });
    let key = |spell: &Spell| {
        let crowd = if spell.has_area() { 2.0 } else { 1.0 };
        (role(spell), -spell.uses.hold * crowd, -spell.uses.damage)
    };
    spells.order_by(|a, b| key(a).partial_cmp(&key(b)).unwrap_or(std::cmp::Ordering::Equal));
}
