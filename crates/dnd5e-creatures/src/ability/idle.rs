//! Which records can never come into play, so that a fast method may do without them.
//!
//! The fast methods hold no record. They play a fight only if all that is left of everyone is plain,
//! so here nobody has a condition or casts a spell, and the sides begin toe to toe. Every match is
//! exhaustive: a new effect or requirement must be given its answer.

use oddsmith_core::{field::Field, reader};
use serde_json::Value;

use super::{Effect, Key, Modifier, Record, Requirement, Trigger, Who, library};
use crate::creature::Creature;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    Duel,
    Group,
}

pub fn without_idle(creature: &Creature, setting: Setting) -> Creature {
    let mut creature = creature.clone();
    let is_idle = |record: &Value| read(record).is_some_and(|it: Record| it.is_idle(setting));
    let features = &mut creature.features;
    features.abilities.retain(|record| !is_idle(record));
    features.traits.retain(|id| !library::of_trait(id).is_some_and(|it| it.iter().all(is_idle)));
    for attack in creature.attacks.iter_mut().chain(&mut creature.legendary_attacks) {
        let after_save = attack.on_hit.iter_mut().map(|action| &mut action.effects);
        for effects in after_save.chain([&mut attack.effects]) {
            effects.retain(|it| !read(it).is_some_and(|it: Effect| it.is_idle(setting)));
        }
    }
    creature
}

/// Whether a requirement is sure to hold in a plain fight.
pub fn always_holds(requirement: &Value) -> bool {
    read(requirement).is_some_and(|it: Requirement| it.verdict(Setting::Group) == Some(true))
}

fn read<T: serde::de::DeserializeOwned>(value: &Value) -> Option<T> {
    reader::part(Field::root(), value).ok()
}

fn never(all: &[Requirement], setting: Setting) -> bool {
    all.iter().any(|requirement| requirement.verdict(setting) == Some(false))
}

impl Record {
    fn is_idle(&self, setting: Setting) -> bool {
        let needs_ally = |who| matches!(who, Who::Beside | Who::DeadAlly);
        let does_nothing = self.like.is_none()
            && self.effects.iter().all(|effect| effect.is_idle(setting))
            && self.modifiers.iter().all(|modifier| modifier.is_idle(setting))
            // Its own extra dice ask after this one. Whatever else does is itself not plain.
            && self.id != Some(Key::new("sneak_attack"));
        does_nothing
            || matches!(self.trigger, Trigger::FoeCasts | Trigger::Targeted)
            || never(&self.requires, setting)
            || setting == Setting::Duel
                && self.targets.as_ref().is_some_and(|it| needs_ally(it.who))
    }
}

impl Effect {
    fn is_idle(&self, setting: Setting) -> bool {
        use Effect::*;
        let all = |effects: &[Self]| effects.iter().all(|effect| effect.is_idle(setting));
        match self {
            If(branch) => {
                all(&branch.otherwise) && (never(&branch.all, setting) || all(&branch.then))
            }
            Myself(effects) => all(effects),
            End(_) | BreakConcentration | Counter(_) => true,
            Attack(attack) => {
                let requires: Vec<Requirement> = attack.requires.iter().filter_map(read).collect();
                never(&requires, setting)
            }
            Save(_) | Damage(_) | Heal(_) | HealToHalf(_) | Stabilize | TempHp(_)
            | HitPoints(_) | Lasting(_) | DrainMaximum(_) | DrainStrength(_) | Leech(_) | Drop
            | Kill | Summon(_) | Split(_) | ExtraAction | WeaponAttack(_) | Refill(_)
            | Foretell | ExtraDamage(_) | DamageInstead(_) | RollTwice | AttackAnother
            | Succeed | Reroll | Add(_) | Halve | Reduce(_) => false,
        }
    }
}

impl Modifier {
    fn is_idle(&self, setting: Setting) -> bool {
        use Modifier::*;
        match self {
            When { all, then } => never(all, setting) || then.iter().all(|it| it.is_idle(setting)),
            Immunity(_) | Runs | SeesUnseen | Reactive | NoReactions | NoSpells => true,
            Nimble => setting == Setting::Duel,
            Advantage(_)
            | Disadvantage(_)
            | Add { .. }
            | Ac(_)
            | Attacks(_)
            | Resistance(_)
            | Absorbs(_)
            | Unaffected
            | Succeeds
            | Critical
            | Decoys(_)
            | NoActions
            | NoAbilities
            | NoHealing
            | OneAttack
            | ActionOrBonus
            | Enfeebled
            | Controlled
            | Away
            | Inside
            | SharesDamage
            | Evasion
            | Elusive => false,
        }
    }
}

impl Requirement {
    /// Whether it always holds or never does, if either is so.
    fn verdict(&self, setting: Setting) -> Option<bool> {
        use Requirement::*;
        match self {
            Not(inner) => inner.verdict(setting).map(|holds| !holds),
            Myself(inner) => inner.verdict(setting),
            Any(any) if any.iter().any(|it| it.verdict(setting) == Some(true)) => Some(true),
            Any(any) => any.iter().all(|it| it.verdict(setting) == Some(false)).then_some(false),
            // A duel is over by then.
            HpUpTo(..=0) if setting == Setting::Duel => Some(false),
            All(all) => never(all, setting).then_some(false),
            Engaged => Some(true),
            AllyNear | Ambushed => (setting == Setting::Duel).then_some(false),
            Has(_) | HasMine(_) | Surprised | Charging | Tagged(_) | Against(_) | Casts
            | FacesCasters => Some(false),
            Holding(least) => Some(*least <= 0),
            AcUpTo(_) | Intelligence(_) | Level(_) | CastsCantrips | Faces(_) | Action
            | ImmuneTo(_) | Under(_) | Type(_) | SizeUpTo(_) | HpUpTo(_) | Bloodied | Wounded
            | HurtThisTurn(_) | AttacksUpTo(_) | YetToAct | Regenerates | SeesUnseen | Source
            | Alone | OwnTurn | FirstRound | Concentrating | HasSpent(_) | HasSpentSlot
            | HasHealed | NaturalOne | AtMe | Attack | Melee | Weapon | Nonmagical | Magical
            | Critical | Advantage | Disadvantage | Saving(_) | FailedBy(_) | DamageType(_)
            | Spell | SpellUpTo(_) | Damage(_) => None,
        }
    }
}
