//! Reads the effects of a hero's kit and items into [`Bonuses`].

use super::{
    Pick, Situation,
    bonuses::{Bonuses, Key, Origin, Roll, Spell, Times, Trigger},
};
use crate::{
    Buff, Primary, Rules, Upgrade,
    data::{Ability, DamageType, Dealer, Effect, Item, Kind, Need, Power, Stat},
    formula::{Amount, Formula, Known, Names},
};

/// Melee heroes have this chance to block this much.
const MELEE_BLOCK: (f64, f64) = (0.5, 16.0);

/// What items change in the figures of other things. The search settles it first.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Setting {
    scepter: bool,
    shard: bool,
    /// The best of the items', in percent.
    cooldown_reduction: f64,
    refreshes: f64,
}

impl Setting {
    pub(crate) fn of(situation: &Situation, picks: impl IntoIterator<Item = Pick>) -> Self {
        let mut setting = Self::default();
        for pick in picks {
            let item = &situation.game.items[pick.item];
            match item.grants.filter(|&upgrade| situation.hero().idle(upgrade).is_none()) {
                Some(Upgrade::Scepter) => setting.scepter = true,
                Some(Upgrade::Shard) => setting.shard = true,
                None => {}
            }
            let owner = Owner::item(situation, setting, item);
            let given = |stat| owner.fixed_stat(item.stats.iter().chain(&item.power.effects), stat);
            setting.cooldown_reduction =
                given(Stat::CooldownReduction).max(setting.cooldown_reduction);
            setting.refreshes = given(Stat::Refreshes).max(setting.refreshes);
        }
        setting
    }

    fn has(self, upgrade: Upgrade) -> bool {
        match upgrade {
            Upgrade::Scepter => self.scepter,
            Upgrade::Shard => self.shard,
        }
    }
}

/// An ability, a talent or an item, as its formulas see the world.
#[derive(Clone, Copy)]
pub(super) struct Owner<'a> {
    situation: &'a Situation,
    setting: Setting,
    pub id: &'a str,
    rank: usize,
}

impl<'a> Owner<'a> {
    pub(super) fn item(situation: &'a Situation, setting: Setting, item: &'a Item) -> Self {
        let rank = item.open_rank(situation.hero().primary, situation.minute).unwrap_or(1);
        Self { situation, setting, id: &item.id, rank }
    }

    /// The abilities that the hero has and uses.
    pub(super) fn abilities(
        situation: &'a Situation,
        setting: Setting,
    ) -> impl Iterator<Item = (Self, &'a Ability)> {
        situation.hero().abilities.iter().enumerate().filter_map(move |(at, ability)| {
            let owner =
                Self { situation, setting, id: &ability.id, rank: rank_of(situation, setting, at) };
            (owner.rank > 0 && !situation.unused.contains(&at)).then_some((owner, ability))
        })
    }

    fn talents(
        situation: &'a Situation,
        setting: Setting,
    ) -> impl Iterator<Item = (Self, &'a [Effect])> {
        let talents = situation.hero().talents.iter().zip(&situation.training.talents);
        talents.filter(|(_, taken)| **taken).map(move |(talent, _)| {
            (Self { situation, setting, id: &talent.id, rank: 1 }, &talent.effects[..])
        })
    }

    fn number(&self, formula: &Option<Formula>) -> Option<f64> {
        formula.as_ref().map(|formula| formula.number(self))
    }

    fn fixed_stat(&self, effects: impl IntoIterator<Item = &'a Effect>, stat: Stat) -> f64 {
        let giving =
            effects.into_iter().filter(|effect| effect.stat == Some(stat) && self.meets(effect));
        giving.map(|effect| effect.amount.number(self)).sum()
    }

    fn meets(&self, effect: &Effect) -> bool {
        let hero = self.situation.hero();
        effect.needs.is_none_or(|need| match need {
            Need::Scepter => self.setting.scepter,
            Need::Shard => self.setting.shard,
            Need::TargetedSpell => {
                Self::abilities(self.situation, self.setting).any(|(_, ability)| ability.targeted)
            }
            Need::Melee => hero.melee,
            Need::Ranged => !hero.melee,
            Need::Strength => hero.primary == Primary::Strength,
            Need::Agility => hero.primary == Primary::Agility,
            Need::Intelligence => hero.primary == Primary::Intelligence,
            Need::Universal => hero.primary == Primary::Universal,
        })
    }
}

fn rank_of(situation: &Situation, setting: Setting, at: usize) -> usize {
    let abilities = &situation.hero().abilities;
    let leader = abilities[at].follows.unwrap_or(at);
    if abilities[at].needs.is_some_and(|upgrade| !setting.has(upgrade)) {
        0
    } else if abilities[leader].levels.is_empty() {
        1
    } else {
        situation.training.points[leader].into()
    }
}

impl Names for Owner<'_> {
    fn known(&self, name: Known) -> f64 {
        let Situation { enemy, base, .. } = self.situation;
        match name {
            Known::Level => self.situation.level.into(),
            Known::Rank => self.rank as f64,
            Known::Stacks => self.situation.stacks.get(self.id).copied().unwrap_or(0).into(),
            Known::Seconds => self.situation.seconds,
            Known::Uptime => self.situation.uptime,
            Known::Melee => self.situation.hero().melee.into(),
            Known::Scepter => self.setting.scepter.into(),
            Known::Shard => self.setting.shard.into(),
            Known::BaseAttackTime => base.attack_time,
            Known::BaseMoveSpeed => base.move_speed,
            Known::EnemyHealth => enemy.health,
            Known::EnemyMana => enemy.mana,
            Known::EnemyArmor => enemy.armor,
            Known::EnemyAttackDamage => enemy.attack_damage,
            Known::EnemyAttacksPerSecond => 1.0 / enemy.attack_time,
        }
    }

    fn rank(&self, ability: Option<usize>) -> usize {
        ability.map_or(self.rank, |at| rank_of(self.situation, self.setting, at))
    }

    fn has_talent(&self, talent: usize) -> bool {
        self.situation.training.talents.get(talent) == Some(&true)
    }
}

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

/// Gathers what the hero has, and the picks, each of which is certain or one of the open choices.
pub(super) fn gather(
    situation: &Situation,
    setting: Setting,
    picks: impl Iterator<Item = (Pick, Option<usize>)>,
) -> Bonuses<'_> {
    let abilities = || Owner::abilities(situation, setting);
    let kit = || {
        let abilities = abilities().map(|(owner, ability)| (owner, &ability.power.effects[..]));
        abilities.chain(Owner::talents(situation, setting))
    };
    let own = |stat| kit().map(move |(owner, effects)| owner.fixed_stat(effects, stat));
    let cuts = own(Stat::CooldownReduction).chain([setting.cooldown_reduction]);
    let mut gatherer = Gatherer {
        situation,
        cooldown_factor: cuts.map(|cut| 1.0 - cut / 100.0).product(),
        refreshes: setting.refreshes + own(Stat::Refreshes).sum::<f64>(),
        bonuses: Bonuses::default(),
    };
    abilities().for_each(|(owner, ability)| gatherer.ability(owner, &ability.power));
    for (owner, effects) in Owner::talents(situation, setting) {
        let cast = gatherer.cast(owner, &Power::default(), None);
        effects.iter().for_each(|effect| gatherer.effect(&cast, effect, Origin::certain(owner.id)));
    }
    situation.buffs.iter().for_each(|buff| gatherer.buff(buff));
    picks.for_each(|(pick, choice)| gatherer.item(setting, pick, choice));
    let mut bonuses = gatherer.bonuses;
    if situation.hero().melee {
        let (chance, size) = MELEE_BLOCK;
        bonuses.blocks.push(Roll { chance, size, origin: Origin::certain("melee") });
    }
    bonuses.sort();
    bonuses
}

struct Gatherer<'a> {
    situation: &'a Situation,
    cooldown_factor: f64,
    refreshes: f64,
    bonuses: Bonuses<'a>,
}

/// What the effects of one ability or item share.
struct Cast<'a> {
    owner: Owner<'a>,
    timer: Timer,
    mana: f64,
    family: Option<(&'a str, u32)>,
    /// Where its spells start in the list.
    first_spell: usize,
}

impl<'a> Gatherer<'a> {
    fn timer(&self, cooldown: Option<f64>) -> Timer {
        /// No cooldown, however it is reduced, lets a hero cast faster than this.
        const FASTEST: f64 = 0.1;
        let cooldown = cooldown.filter(|&seconds| seconds > 0.0);
        let cooldown = cooldown.map(|seconds| (seconds * self.cooldown_factor).max(FASTEST));
        Timer { seconds: self.situation.seconds, cooldown, extra: 0.0 }
    }

    fn cast(&self, owner: Owner<'a>, power: &Power, family: Option<(&'a str, u32)>) -> Cast<'a> {
        let mut timer = self.timer(owner.number(&power.cooldown));
        let is_refreshed = family.is_none() && timer.cooldown.is_some() && !power.not_refreshed;
        let refreshes = if is_refreshed { self.refreshes } else { 0.0 };
        timer.extra =
            owner.number(&power.charges).unwrap_or(1.0).max(1.0) * (1.0 + refreshes) - 1.0;
        let mana = owner.number(&power.mana).unwrap_or(0.0);
        Cast { owner, timer, mana, family, first_spell: self.bonuses.spells.len() }
    }

    fn ability(&mut self, owner: Owner<'a>, power: &'a Power) {
        let (cast, origin) = (self.cast(owner, power, None), Origin::certain(owner.id));
        power.effects.iter().for_each(|effect| self.effect(&cast, effect, origin));
        self.channel(&cast, power, origin);
    }

    fn item(&mut self, setting: Setting, pick: Pick, choice: Option<usize>) {
        let item = &self.situation.game.items[pick.item];
        let family = item.family.as_ref().unwrap_or(&item.id);
        let owner = Owner::item(self.situation, setting, item);
        let cast = self.cast(owner, &item.power, Some((family, item.cost)));
        let each_copy = Origin { source: &item.id, choice, group: None };
        let once = |at| Origin { group: Some((&item.id, at)), ..each_copy };
        item.stats.iter().for_each(|effect| self.effect(&cast, effect, each_copy));
        let switched = item.modes.get(pick.mode).map_or(&[][..], |mode| &mode.effects);
        for (at, effect) in item.power.effects.iter().chain(switched).enumerate() {
            let stacks = effect.duration.is_none()
                && match effect.kind {
                    Kind::Crit | Kind::Block | Kind::Proc => true,
                    Kind::Stat => at >= item.power.effects.len(),
                    _ => false,
                };
            self.effect(&cast, effect, if stacks { each_copy } else { once(at + 1) });
        }
        if item.modes.is_empty() || !switched.is_empty() {
            self.channel(&cast, &item.power, Origin { group: Some((family, 0)), ..each_copy });
        }
    }

    fn channel(&mut self, cast: &Cast, power: &Power, origin: Origin<'a>) {
        if let Some(seconds) = cast.owner.number(&power.channel) {
            let busy = cast.timer.share(seconds) * self.situation.seconds;
            self.stat(Stat::SecondsBusy, busy.into(), origin);
        }
    }

    fn stat(&mut self, stat: Stat, amount: Amount, mut origin: Origin<'a>) {
        if stat == Stat::MoveSpeedPct && self.situation.rules == Rules::Classic {
            origin.group = Some(("classic_move_speed", 0));
        }
        self.bonuses.add(Key::Stat(stat), &amount, origin);
    }

    fn effect(&mut self, cast: &Cast<'a>, effect: &'a Effect, mut origin: Origin<'a>) {
        let owner = &cast.owner;
        if !owner.meets(effect) {
            return;
        }
        origin.group = effect.group.as_deref().map(|name| (name, 0)).or(origin.group);
        let own_cooldown = owner.number(&effect.cooldown);
        let timer = if own_cooldown.is_some() { self.timer(own_cooldown) } else { cast.timer };
        let duration = owner.number(&effect.duration);
        let share = duration.map_or(1.0, |duration| timer.share(duration));
        let chance =
            owner.number(&effect.chance).map_or(1.0, |chance| (chance / 100.0).clamp(0.0, 1.0));
        let amount = effect.amount.amount(owner);
        let roll = |size: f64| Roll { chance: chance * share, size: size.max(0.0), origin };
        let mut add = |stat, amount: Amount, by| self.stat(stat, amount.times(by), origin);
        match effect.kind {
            Kind::Stat => effect.stat.into_iter().for_each(|stat| add(stat, amount.clone(), share)),
            Kind::Strikes => add(Stat::ExtraAttacks, amount, timer.casts()),
            Kind::Heal => add(Stat::Healing, amount, timer.casts()),
            Kind::Restore => add(Stat::ManaRestored, amount, timer.casts()),
            Kind::Barrier => {
                let physical_share = self.situation.enemy.physical_share;
                let is_hit = match effect.damage_type {
                    Some(DamageType::Physical) => physical_share > 0.0,
                    Some(_) => physical_share < 1.0,
                    None => true,
                };
                self.stat(Stat::Barrier, amount.times(timer.casts() * f64::from(is_hit)), origin);
            }
            Kind::Crit => self.bonuses.crits.push(roll(effect.amount.number(owner) / 100.0 - 1.0)),
            Kind::Block => self.bonuses.blocks.push(roll(effect.amount.number(owner))),
            Kind::SpellProc => {
                self.bonuses.add(damage_key(Trigger::Spell, effect), &amount, origin);
            }
            Kind::Nuke | Kind::Dot => {
                // Damage over time does not stack with itself, and ends with the fight.
                let ticks = duration.map_or(1.0, |_| share * timer.seconds / timer.casts());
                let amount = amount.times(ticks);
                self.damage(cast, effect, Times::Casts(timer.casts()), amount, origin);
            }
            Kind::Burn => self.damage(cast, effect, Times::Seconds, amount, origin),
            Kind::Proc => {
                self.damage(cast, effect, Times::Attacks(share), amount.times(chance), origin);
            }
        }
    }

    /// Damage that costs mana, and any that an ability casts, is a spell. The rest just adds up.
    fn damage(
        &mut self,
        cast: &Cast<'a>,
        effect: &Effect,
        times: Times,
        amount: Amount,
        origin: Origin<'a>,
    ) {
        let with_cast = matches!(times, Times::Casts(_)) && effect.cooldown.is_none();
        let mana =
            if with_cast { cast.mana } else { cast.owner.number(&effect.mana).unwrap_or(0.0) };
        let is_ability = cast.family.is_none();
        let (trigger, count) = match times {
            Times::Casts(casts) => (Trigger::Fight, casts),
            Times::Seconds => (Trigger::Fight, self.situation.seconds),
            Times::Attacks(share) => {
                (if effect.pierces { Trigger::Swing } else { Trigger::Hit }, share)
            }
        };
        if mana <= 0.0 && !(is_ability && trigger == Trigger::Fight) {
            return self.bonuses.add(damage_key(trigger, effect), &amount.times(count), origin);
        }
        if amount.parts().next().is_none() {
            return;
        }
        let (damage_type, dealer) = nature(effect);
        let spells = &mut self.bonuses.spells;
        let same_cast =
            spells[cast.first_spell..].iter_mut().find(|spell| spell.with_cast && with_cast);
        match same_cast {
            Some(spell) => spell.damage.push((damage_type, dealer, amount)),
            None => {
                let damage = vec![(damage_type, dealer, amount)];
                spells.push(Spell { origin, family: cast.family, with_cast, times, mana, damage });
            }
        }
    }

    fn buff(&mut self, buff: &Buff) {
        let origin = Origin::certain("effect");
        for (_, stat, amount) in buff.stats() {
            self.stat(stat, amount.into(), origin);
        }
        if let Some(crit) = buff.crit {
            let (chance, size) = (crit.chance / 100.0, crit.multiplier / 100.0 - 1.0);
            self.bonuses.crits.push(Roll { chance, size, origin });
        }
    }
}

fn nature(effect: &Effect) -> (DamageType, Dealer) {
    let damage_type = effect.damage_type.unwrap_or(DamageType::Magical);
    let rides_on_attack = effect.kind == Kind::Proc && damage_type == DamageType::Physical;
    (damage_type, effect.by.unwrap_or(if rides_on_attack { Dealer::Attack } else { Dealer::Spell }))
}

fn damage_key(trigger: Trigger, effect: &Effect) -> Key {
    let (damage_type, dealer) = nature(effect);
    Key::Damage(trigger, damage_type, dealer)
}
