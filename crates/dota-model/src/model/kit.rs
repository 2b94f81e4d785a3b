//! Reads a hero's abilities, talents and items into typed effects, at the hero's level and ranks.

use super::{
    effect::{Action, Damage, Effect},
    scope::{Scope, Setting},
    situation::{Pick, Situation},
};
use crate::{
    data::{self, Ability, DamageType, Dealer, Item, Kind, Power, Stat},
    expression::Group,
};

/// No cooldown, however it is reduced, lets a hero cast faster than this.
const SHORTEST_COOLDOWN: f64 = 0.1;

/// An ability, a talent or an item, with what its effects share.
#[derive(Clone)]
pub struct Source<'a> {
    pub id: &'a str,
    pub kind: SourceKind<'a>,
    /// After reductions. Without one there is a single cast.
    pub cooldown: Option<f64>,
    pub mana: f64,
    /// The casts that are ready at the start.
    pub charges: f64,
    /// How many times the charges are restored at once, as by a Refresher Orb.
    pub refreshes: f64,
    /// The seconds of each cast in which the hero cannot attack.
    pub channel: Option<f64>,
    pub effects: Vec<Effect<'a>>,
    pub scope: Scope<'a>,
}

#[derive(Clone, Copy)]
pub enum SourceKind<'a> {
    Ability(&'a Ability),
    Talent,
    Item(&'a Item),
}

impl<'a> Source<'a> {
    pub fn item(&self) -> Option<&'a Item> {
        match self.kind {
            SourceKind::Item(item) => Some(item),
            SourceKind::Ability(_) | SourceKind::Talent => None,
        }
    }

    /// What the data says of it. A talent has effects only.
    pub fn power(&self) -> Option<&'a Power> {
        match self.kind {
            SourceKind::Ability(ability) => Some(&ability.power),
            SourceKind::Talent => None,
            SourceKind::Item(item) => Some(&item.power),
        }
    }
}

/// Reads sources for one hero in one setting.
pub struct Kit<'a> {
    situation: &'a Situation,
    setting: Setting,
    cooldown_factor: f64,
    refreshes: f64,
}

impl<'a> Kit<'a> {
    pub fn new(situation: &'a Situation, setting: Setting) -> Self {
        let own = |stat| {
            let abilities = Scope::abilities(situation, setting)
                .map(|(scope, ability)| (scope, &ability.power.effects[..]));
            let all = abilities.chain(Scope::talents(situation, setting));
            all.map(move |(scope, effects)| scope.fixed_stat(effects, stat))
        };
        let cuts = own(Stat::CooldownReduction).chain([setting.cooldown_reduction]);
        Self {
            situation,
            setting,
            cooldown_factor: cuts.map(|cut| 1.0 - cut / 100.0).product(),
            refreshes: setting.refreshes + own(Stat::Refreshes).sum::<f64>(),
        }
    }

    /// All that a hero with this inventory has: abilities, talents, and then the items in order.
    pub fn all(&self, picks: &[Pick]) -> Vec<Source<'a>> {
        self.own().chain(picks.iter().map(|&pick| self.item(pick))).collect()
    }

    /// The abilities that the hero has and uses, and the talents taken.
    pub fn own(&self) -> impl Iterator<Item = Source<'a>> {
        let abilities = Scope::abilities(self.situation, self.setting).map(|(scope, ability)| {
            let effects = self.effects(scope, &ability.power.effects);
            let source = self.source(scope, SourceKind::Ability(ability), &ability.power, effects);
            let is_refreshed = source.cooldown.is_some() && !ability.power.not_refreshed;
            Source { refreshes: if is_refreshed { self.refreshes } else { 0.0 }, ..source }
        });
        abilities.chain(Scope::talents(self.situation, self.setting).map(|(scope, effects)| {
            self.source(scope, SourceKind::Talent, &Power::default(), self.effects(scope, effects))
        }))
    }

    /// An item's stats, its lasting rolls and the stats of its switch add up over copies. Whatever
    /// else it does counts once.
    pub fn item(&self, pick: Pick) -> Source<'a> {
        let item = &self.situation.game.items[pick.item];
        let scope = Scope::item(self.situation, self.setting, item);
        let switched = item.modes.get(pick.mode).map_or(&[][..], |mode| &mode.effects);
        let mut effects = self.effects(scope, &item.stats);
        for (at, effect) in item.power.effects.iter().chain(switched).enumerate() {
            let stacks = effect.duration.is_none()
                && match effect.kind {
                    Kind::Crit | Kind::Block | Kind::Proc => true,
                    Kind::Stat => at >= item.power.effects.len(),
                    _ => false,
                };
            effects.extend(self.effect(scope, effect, (!stacks).then_some((&item.id, at + 1))));
        }
        let source = self.source(scope, SourceKind::Item(item), &item.power, effects);
        let is_used = item.modes.is_empty() || !switched.is_empty();
        Source { channel: source.channel.filter(|_| is_used), ..source }
    }

    fn source(
        &self,
        scope: Scope<'a>,
        kind: SourceKind<'a>,
        power: &Power,
        effects: Vec<Effect<'a>>,
    ) -> Source<'a> {
        Source {
            id: scope.id,
            kind,
            cooldown: scope.optional(&power.cooldown).and_then(|seconds| self.reduced(seconds)),
            mana: scope.optional(&power.mana).unwrap_or(0.0),
            charges: scope.optional(&power.charges).map_or(1.0, |charges| charges.max(1.0)),
            refreshes: 0.0,
            channel: scope.optional(&power.channel),
            effects,
            scope,
        }
    }

    /// The game gives a cooldown of 0 to what has none.
    pub fn reduced(&self, cooldown: f64) -> Option<f64> {
        (cooldown > 0.0).then(|| (cooldown * self.cooldown_factor).max(SHORTEST_COOLDOWN))
    }

    /// Those of the effects whose needs are met.
    pub fn effects(&self, scope: Scope<'a>, effects: &'a [data::Effect]) -> Vec<Effect<'a>> {
        effects.iter().filter_map(|effect| self.effect(scope, effect, None)).collect()
    }

    fn effect(
        &self,
        scope: Scope<'a>,
        effect: &'a data::Effect,
        group: Option<Group<'a>>,
    ) -> Option<Effect<'a>> {
        scope.meets(effect.needs).then(|| Effect {
            action: action(scope, effect),
            duration: scope.optional(&effect.duration),
            cooldown: (scope.optional(&effect.cooldown))
                .map(|seconds| self.reduced(seconds).unwrap_or(f64::INFINITY)),
            group: effect.group.as_deref().map(|name| (name, 0)).or(group),
        })
    }
}

fn action(scope: Scope, effect: &data::Effect) -> Action {
    let amount = || scope.amount(&effect.amount);
    let chance =
        scope.optional(&effect.chance).map_or(1.0, |chance| (chance / 100.0).clamp(0.0, 1.0));
    let mana = scope.optional(&effect.mana).unwrap_or(0.0);
    let (pierces, per_mana) = (effect.pierces, scope.optional(&effect.per_mana));
    let damage = || {
        let damage_type = effect.damage_type.expect("the importer gives all damage a type");
        let rides_on_attack = matches!(effect.kind, Kind::Proc | Kind::IllusionProc)
            && damage_type == DamageType::Physical;
        let usual = if rides_on_attack { Dealer::Attack } else { Dealer::Spell };
        Damage { amount: amount(), damage_type, dealer: effect.by.unwrap_or(usual) }
    };
    match effect.kind {
        Kind::Stat => Action::Stat(effect.stat.expect("the importer names each stat"), amount()),
        Kind::Nuke => Action::Nuke(damage()),
        Kind::Dot => Action::Dot(damage()),
        Kind::Burn => Action::Burn { damage: damage(), mana },
        Kind::Proc => Action::Proc { damage: damage(), chance, mana, pierces, per_mana },
        Kind::IllusionProc => Action::IllusionProc { damage: damage(), chance, pierces, per_mana },
        Kind::SpellProc => Action::SpellProc(damage()),
        Kind::Strikes => Action::Strikes(amount()),
        Kind::Crit => Action::Crit { chance, multiplier: scope.number(&effect.amount) / 100.0 },
        Kind::Block => Action::Block { chance, amount: scope.number(&effect.amount) },
        Kind::Heal => Action::Heal(amount()),
        Kind::Barrier => Action::Barrier { amount: amount(), against: effect.damage_type },
        Kind::Restore => Action::Restore(amount()),
    }
}
