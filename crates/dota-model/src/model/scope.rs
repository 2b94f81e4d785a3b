//! What the names in the formulas of one ability, talent or item stand for.

use super::situation::{Pick, Situation};
use crate::{
    Primary, Upgrade,
    data::{Ability, Effect, Item, Need, Stat},
    formula::{Amount, Formula, Known, Names},
};

/// What items change in the figures of other things. The search settles it first.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Setting {
    scepter: bool,
    shard: bool,
    /// The best of the items', in percent.
    pub(super) cooldown_reduction: f64,
    pub(super) refreshes: f64,
}

impl Setting {
    pub fn of(situation: &Situation, picks: impl IntoIterator<Item = Pick>) -> Self {
        Self::counting(situation, picks, |upgrade| situation.hero().idle(upgrade).is_none())
    }

    /// An upgrade that changes no figure of the sheet may still change a played fight.
    pub fn played(situation: &Situation, picks: impl IntoIterator<Item = Pick>) -> Self {
        Self::counting(situation, picks, |_| true)
    }

    fn counting(
        situation: &Situation,
        picks: impl IntoIterator<Item = Pick>,
        counts: impl Fn(Upgrade) -> bool,
    ) -> Self {
        let mut setting = Self::default();
        for pick in picks {
            let item = &situation.game.items[pick.item];
            match item.grants.filter(|&upgrade| counts(upgrade)) {
                Some(Upgrade::Scepter) => setting.scepter = true,
                Some(Upgrade::Shard) => setting.shard = true,
                None => {}
            }
            let scope = Scope::item(situation, setting, item);
            let given = |stat| scope.fixed_stat(item.stats.iter().chain(&item.power.effects), stat);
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
pub struct Scope<'a> {
    situation: &'a Situation,
    setting: Setting,
    pub id: &'a str,
    rank: usize,
}

impl<'a> Scope<'a> {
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
            let scope =
                Self { situation, setting, id: &ability.id, rank: rank_of(situation, setting, at) };
            (scope.rank > 0 && !situation.unused.contains(&at)).then_some((scope, ability))
        })
    }

    pub(super) fn talents(
        situation: &'a Situation,
        setting: Setting,
    ) -> impl Iterator<Item = (Self, &'a [Effect])> {
        let talents = situation.hero().talents.iter().zip(&situation.training.talents);
        talents.filter(|(_, taken)| **taken).map(move |(talent, _)| {
            (Self { situation, setting, id: &talent.id, rank: 1 }, &talent.effects[..])
        })
    }

    pub fn number(&self, formula: &Formula) -> f64 {
        formula.number(self)
    }

    pub fn optional(&self, formula: &Option<Formula>) -> Option<f64> {
        formula.as_ref().map(|formula| self.number(formula))
    }

    pub fn amount(&self, formula: &Formula) -> Amount {
        formula.amount(self)
    }

    /// The sum of a stat that follows neither the sheet nor a timer.
    pub(super) fn fixed_stat(
        &self,
        effects: impl IntoIterator<Item = &'a Effect>,
        stat: Stat,
    ) -> f64 {
        let giving = effects
            .into_iter()
            .filter(|effect| effect.stat == Some(stat) && self.meets(effect.needs));
        giving.map(|effect| effect.amount.number(self)).sum()
    }

    pub fn meets(&self, need: Option<Need>) -> bool {
        let hero = self.situation.hero();
        need.is_none_or(|need| match need {
            Need::Scepter => self.setting.scepter,
            Need::Shard => self.setting.shard,
            Need::TargetedSpell => Self::abilities(self.situation, self.setting)
                .any(|(_, ability)| ability.power.play.targeted),
            Need::ItemBash => !hero.own_bash,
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

impl Names for Scope<'_> {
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
        self.situation.training.talents[talent]
    }
}
