//! What a sheet assumes, and what it leaves out.

use oddsmith_core::Phrase;

use super::{
    kit::{Kit, Source},
    scope::Setting,
    situation::{Pick, Situation},
};
use crate::{
    Note,
    data::{Item, Kind, Stat},
};

/// The assumptions behind the hero's abilities and these items, and what of them is not counted.
/// A played fight leaves out less than the sheet.
pub fn notes(situation: &Situation, picks: &[Pick], is_played: bool) -> Vec<Note> {
    let setting = if is_played { Setting::played } else { Setting::of };
    let kit = Kit::new(situation, setting(situation, picks.iter().copied()));
    let (hero, sources) = (situation.hero(), kit.all(picks));
    let own = sources.iter().filter(|source| source.item().is_none());
    let mut notes: Vec<_> = own.flat_map(|source| notes_of(situation, source, is_played)).collect();
    let talents = hero.talents.iter().zip(&situation.training.talents);
    let uncounted = talents
        .filter(|&(talent, &taken)| taken && !talent.counted && !(is_played && talent.fight_only));
    notes.extend(uncounted.map(|(talent, _)| left_out(&talent.id, "talent")));
    for source in &sources {
        if let Some(item) = source.item()
            && notes.iter().all(|note| note.source != item.id)
        {
            notes.extend(notes_of(situation, source, is_played));
            let idle = item.grants.filter(|_| !is_played).and_then(|upgrade| hero.idle(upgrade));
            notes.extend(idle.map(|reason| left_out(&item.id, reason)));
        }
    }
    notes
}

/// What of the enemy's items does not reach the few figures that stand for the enemy.
pub fn enemy_notes<'a>(items: impl IntoIterator<Item = &'a Item>) -> Vec<Note> {
    let mut notes: Vec<Note> = Vec::new();
    for item in items {
        let switched = item.modes.iter().flat_map(|mode| &mode.effects);
        let mut effects = item.stats.iter().chain(&item.power.effects).chain(switched);
        let is_counted =
            effects.all(|effect| effect.stat.map_or(effect.kind == Kind::Crit, shapes_enemy));
        let reasons = item.power.skip.iter().map(String::as_str);
        if notes.iter().all(|note| note.source != item.id) {
            let reasons = (!is_counted).then_some("enemy_effect").into_iter().chain(reasons);
            notes.extend(reasons.map(|reason| left_out(&item.id, reason)));
        }
    }
    notes
}

/// Whether a stat goes into the enemy's figures, or else is too slight to mention.
fn shapes_enemy(stat: Stat) -> bool {
    use Stat::*;
    matches!(stat, Strength | Agility | Intelligence | StrengthPct | AgilityPct | IntelligencePct)
        || matches!(stat, Health | HealthPct | Mana | ManaPct | MagicResistance | Evasion)
        || matches!(stat, Armor | AuraArmor | BucklerArmor | ArmorPct)
        || matches!(stat, Damage | BaseDamage | DamagePct | AttackDamagePct)
        || matches!(stat, AttackSpeed | AttackSpeedPct | AttackRatePct)
        || matches!(stat, HealthRegen | ManaRegen | ManaRegenPct | MoveSpeed | MoveSpeedPct)
}

fn notes_of(situation: &Situation, source: &Source, is_played: bool) -> Vec<Note> {
    let Some(power) = source.power() else { return Vec::new() };
    let mut notes = Vec::new();
    let is_unset =
        power.max_stacks > 0 && situation.stacks.get(source.id).is_none_or(|&set| set == 0);
    let is_played_out = |code: &str| {
        power.play.replaces || (code == "summons" && power.play.summon_health.is_some())
    };
    for assumption in power.assume.iter().filter(|it| !(is_played && is_played_out(&it.code))) {
        let mut text = Phrase::new(format!("dota.assume.{}", assumption.code));
        if let Some(value) = &assumption.value {
            text = text.with("value", source.scope.number(value));
        }
        notes.push(Note { source: source.id.to_owned(), counted: true, text });
    }
    if is_unset {
        notes.push(left_out(source.id, if power.max_stacks == 1 { "condition" } else { "stacks" }));
    }
    let reasons = if is_played { &power.play.unplayed } else { &power.skip };
    notes.extend(reasons.iter().map(|reason| left_out(source.id, reason)));
    notes
}

fn left_out(source: &str, reason: &str) -> Note {
    Note {
        source: source.to_owned(),
        counted: false,
        text: Phrase::new(format!("dota.skip.{reason}")),
    }
}
