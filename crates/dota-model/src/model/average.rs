//! Spreads typed effects over a fight: a cast counts as often as its cooldown allows, and a timed
//! buff for its share of the time.

use super::{
    bonuses::{Attacker, Bonuses, Limit, Origin, ProcRule, Spell, Times, Trigger},
    effect::{Action, Damage, Effect},
    kit::{Kit, Source},
    scope::Setting,
    situation::{Pick, Situation},
};
use crate::{
    data::{DamageType, Stat},
    formula::Amount,
};

/// The most percent of a fight's damage that one timed effect spares the hero. Enemies wait out a
/// time without harm, so the rest of the fight must still count.
const MOST_SPARED: f64 = 75.0;

/// When something is cast in the fight: at the start, and whenever its cooldown ends.
#[derive(Clone, Copy)]
struct Timer {
    seconds: f64,
    /// Without one there is a single cast.
    cooldown: Option<f64>,
    /// Casts from further charges and from refreshes.
    extra: f64,
}

impl Timer {
    /// ⌈seconds / cooldown⌉, where a rounding error does not buy a cast.
    fn rounds(self) -> f64 {
        self.cooldown.map_or(1.0, |cooldown| libm::ceil(self.seconds / cooldown - 1e-9).max(1.0))
    }

    fn casts(self) -> f64 {
        self.rounds() + self.extra
    }

    /// The share of the fight for which something lasts that lasts `duration` after each cast.
    fn share(self, duration: f64) -> f64 {
        let (earlier, cooldown) = (self.rounds() - 1.0, self.cooldown.unwrap_or(0.0));
        let last = duration.min(self.seconds - earlier * cooldown);
        let covered = earlier * duration.min(cooldown) + last + self.extra * duration;
        (covered / self.seconds).clamp(0.0, 1.0)
    }
}

/// What the hero has and the picks give, each of which is certain or one of the open choices.
pub(super) fn average(
    situation: &Situation,
    setting: Setting,
    picks: impl Iterator<Item = (Pick, Option<usize>)>,
) -> Bonuses<'_> {
    let kit = Kit::new(situation, setting);
    let mut averager = Averager { situation, bonuses: Bonuses::new(situation.rules) };
    kit.own().for_each(|source| averager.source(&source, None));
    situation.buffs.iter().for_each(|buff| averager.bonuses.add_buff(buff));
    picks.for_each(|(pick, choice)| averager.source(&kit.item(pick), choice));
    averager.bonuses.finish(situation.hero())
}

struct Averager<'a> {
    situation: &'a Situation,
    bonuses: Bonuses<'a>,
}

/// What the effects of one source share.
struct Cast<'s, 'a> {
    source: &'s Source<'a>,
    timer: Timer,
    /// Where its spells start in the list.
    first_spell: usize,
}

impl<'a> Averager<'a> {
    fn source(&mut self, source: &Source<'a>, choice: Option<usize>) {
        let seconds = self.situation.seconds;
        let extra = source.charges * (1.0 + source.refreshes) - 1.0;
        let timer = Timer { seconds, cooldown: source.cooldown, extra };
        let cast = Cast { source, timer, first_spell: self.bonuses.spells.len() };
        let origin = |group| Origin { source: source.id, choice, group };
        for effect in &source.effects {
            self.effect(&cast, effect, origin(effect.group));
        }
        if let Some(channel) = source.channel {
            let busy = timer.share(channel) * seconds;
            let group = source.item().map(|item| (item.family(), 0));
            self.bonuses.add_stat(Stat::SecondsBusy, &busy.into(), origin(group));
        }
    }

    fn effect(&mut self, cast: &Cast<'_, 'a>, effect: &Effect<'a>, origin: Origin<'a>) {
        let timer = effect.cooldown.map_or(cast.timer, |cooldown| Timer {
            cooldown: cooldown.is_finite().then_some(cooldown),
            extra: 0.0,
            ..cast.timer
        });
        let share = effect.duration.map_or(1.0, |duration| timer.share(duration));
        let mut each_cast = |total, amount: &Amount| {
            self.bonuses.add_stat(total, &amount.clone().times(timer.casts()), origin);
        };
        match &effect.action {
            Action::Stat(
                Stat::DamageReduction | Stat::PhysicalReduction | Stat::MagicReduction,
                amount,
            ) if effect.duration.is_some() => {
                let percent: f64 = amount.parts().map(|(_, percent)| percent).sum();
                let longest = MOST_SPARED / percent.max(MOST_SPARED);
                self.bonuses.add_lasting(&effect.action, share.min(longest), origin);
            }
            Action::Stat(..) | Action::Crit { .. } | Action::Block { .. } => {
                self.bonuses.add_lasting(&effect.action, share, origin);
            }
            Action::Strikes(amount) => each_cast(Stat::ExtraAttacks, amount),
            Action::Heal(amount) => each_cast(Stat::Healing, amount),
            Action::Restore(amount) => each_cast(Stat::ManaRestored, amount),
            Action::Barrier { amount, against } => {
                let physical_share = self.situation.enemy.physical_share;
                let is_hit = match against {
                    Some(DamageType::Physical) => physical_share > 0.0,
                    Some(_) => physical_share < 1.0,
                    None => true,
                };
                if is_hit {
                    each_cast(Stat::Barrier, amount);
                }
            }
            Action::SpellProc(damage) => self.bonuses.add_damage(Trigger::Spell, damage, origin),
            Action::Nuke(damage) | Action::Dot(damage) => {
                // Damage over time does not stack with itself, and ends with the fight.
                let ticks = effect.duration.map_or(1.0, |_| share * timer.seconds / timer.casts());
                let with_cast = effect.cooldown.is_none();
                let mana = if with_cast { cast.source.mana } else { 0.0 };
                let times = Times::Casts(timer.casts());
                let spell = cast.spell(origin, times, mana, damage.times(ticks));
                self.spell(cast, Spell { with_cast, ..spell }, Trigger::Fight, timer.casts());
            }
            Action::Burn { damage, mana } => {
                let spell = cast.spell(origin, Times::Seconds, *mana, damage.clone());
                self.spell(cast, spell, Trigger::Fight, timer.seconds);
            }
            &Action::Proc { ref damage, chance, mana, pierces, per_mana } => {
                let cooldown = effect.cooldown.filter(|seconds| seconds.is_finite());
                let limit = cooldown.map(|seconds| Limit::Cooldown { seconds, chance });
                if let limit @ Some(_) = limit.or(burn_limit(per_mana)) {
                    let rule = ProcRule { attacker: Attacker::Hero, pierces, limit };
                    return self.bonuses.add_proc(rule, &damage.times(chance * share), origin);
                }
                let spell = cast.spell(origin, Times::Attacks(share), mana, damage.times(chance));
                self.spell(cast, spell, if pierces { Trigger::Swing } else { Trigger::Hit }, share);
            }
            &Action::IllusionProc { ref damage, chance, pierces, per_mana } => {
                let is_item = cast.source.item().is_some();
                let attacker = if is_item { Attacker::IllusionsItems } else { Attacker::Illusions };
                let rule = ProcRule { attacker, pierces, limit: burn_limit(per_mana) };
                self.bonuses.add_proc(rule, &damage.times(chance * share), origin);
            }
        }
    }

    /// Damage that costs mana, and any that an ability casts, stays a spell. The rest just adds
    /// up, `count` times for each `trigger`.
    fn spell(&mut self, cast: &Cast, mut spell: Spell<'a>, trigger: Trigger, count: f64) {
        let is_cast = spell.family.is_none() && trigger == Trigger::Fight;
        let damage = &spell.damage[0];
        if spell.mana <= 0.0 && !is_cast {
            return self.bonuses.add_damage(trigger, &damage.times(count), spell.origin);
        }
        if damage.amount.parts().next().is_none() {
            return;
        }
        let spells = &mut self.bonuses.spells;
        let mut earlier = spells[cast.first_spell..].iter_mut();
        match earlier.find(|other| other.with_cast && spell.with_cast) {
            Some(same_cast) => same_cast.damage.append(&mut spell.damage),
            None => spells.push(spell),
        }
    }
}

impl<'a> Cast<'_, 'a> {
    fn spell(&self, origin: Origin<'a>, times: Times, mana: f64, damage: Damage) -> Spell<'a> {
        let family = self.source.item().map(|item| (item.family(), item.cost));
        Spell { origin, family, with_cast: false, times, mana, damage: vec![damage] }
    }
}

fn burn_limit(per_mana: Option<f64>) -> Option<Limit> {
    per_mana.map(|damage_per_point| Limit::Mana { damage_per_point })
}
