//! Something that one creature does to another, and what records ask about it.

use super::{
    fight::Fight,
    power::{Change, Power, State, Strike},
    roller::kinds,
    status::Status,
    transcript::Log,
};
use crate::{
    ability::{Key, Of, Requirement},
    fighter::{Ability, Challenge, Rank, Roll},
    rules::Pool,
};

#[derive(Clone, Copy)]
pub(super) struct Act<'a> {
    pub(super) me: usize,
    pub(super) target: usize,
    /// The ability that is taking effect.
    pub(super) power: &'a Power,
    /// The ability behind the event, which may be another creature's.
    pub(super) cause: &'a Power,
    /// Who gave `me` the power or the rule in question.
    pub(super) source: usize,
    pub(super) strike: Option<&'a Strike>,
    pub(super) roll: Roll,
    /// Whether the attack is one of the Attack action's.
    pub(super) weapon: bool,
    pub(super) critical: bool,
    pub(super) saving: Option<Ability>,
    pub(super) against: Status,
    pub(super) failed_by: i32,
    /// The damage that was dealt, and a bit for each of its types.
    pub(super) damage: i32,
    pub(super) kinds: u16,
}

/// What a creature's rules make of one roll.
#[derive(Default)]
pub(super) struct Modifiers<'a> {
    pub(super) advantage: bool,
    pub(super) disadvantage: bool,
    /// A save succeeds, or a hit is critical.
    pub(super) is_sure: bool,
    pub(super) ac: i32,
    pub(super) flat: i32,
    dice: [&'a [Pool]; 6],
    count: usize,
}

impl<'a> Act<'a> {
    #[inline]
    pub(super) fn new(me: usize, power: &'a Power) -> Self {
        Self {
            me,
            target: me,
            power,
            cause: power,
            source: me,
            strike: None,
            roll: Roll::Normal,
            weapon: false,
            critical: false,
            saving: None,
            against: Status::empty(),
            failed_by: 0,
            damage: 0,
            kinds: 0,
        }
    }

    #[inline]
    pub(super) fn on(&self, target: usize) -> Self {
        Self { target, ..*self }
    }

    /// The same event, as its target sees it.
    #[inline]
    pub(super) fn reversed(&self) -> Self {
        Self { me: self.target, target: self.me, ..*self }
    }
}

impl<'a> Modifiers<'a> {
    pub(super) fn dice(&self) -> &[&'a [Pool]] {
        &self.dice[..self.count]
    }

    pub(super) fn add(&mut self, pools: &'a [Pool]) {
        if pools.iter().all(|pool| pool.sides.is_none() && pool.kind.is_none()) {
            self.flat += pools.iter().map(|pool| pool.count).sum::<i32>();
        } else if self.count < self.dice.len() {
            self.dice[self.count] = pools;
            self.count += 1;
        }
    }
}

impl<'a, L: Log> Fight<'a, L> {
    /// An event of the creature's own, which no ability has brought about.
    #[inline]
    pub(super) fn moment(&self, id: usize) -> Act<'a> {
        Act::new(id, &self.setup.nothing)
    }

    /// All that a creature has, each with who gave it.
    #[inline]
    pub(super) fn states(&self, id: usize) -> impl Iterator<Item = (&'a State, usize)> {
        let holds = self.holds[id].iter().map(|hold| (hold.state, hold.source));
        std::iter::once((&self.all[id].profile.own, id)).chain(holds)
    }

    /// Calls `visit` with each of `act.me`'s rules of a `kind` that holds now.
    #[inline]
    pub(super) fn each_rule(&self, kind: Status, act: &Act<'a>, mut visit: impl FnMut(&'a Change)) {
        if !self.all[act.me].is(kind) {
            return;
        }
        for (state, source) in
            self.states(act.me).filter(|(state, _)| state.status.intersects(kind))
        {
            for rule in state.rules.iter().filter(|rule| rule.kind == kind) {
                if rule.requires.is_empty() || self.meets(&rule.requires, &Act { source, ..*act }) {
                    visit(&rule.change);
                }
            }
        }
    }

    /// Adds the rules of a `kind` to `all`. Those of concentration count only if it is `concentrating`.
    #[inline]
    pub(super) fn modify(
        &self,
        all: &mut Modifiers<'a>,
        kind: Status,
        act: &Act<'a>,
        concentrating: bool,
    ) {
        let counts = |of: &Of| concentrating || *of != Of::Concentration;
        self.each_rule(kind, act, |change| match change {
            Change::Advantage(of) => all.advantage |= counts(of),
            Change::Disadvantage(of) => all.disadvantage |= counts(of),
            Change::Add(of, amount) if counts(of) => all.add(&amount.pools),
            Change::Ac(ac) => all.ac += ac,
            Change::Succeeds | Change::Critical => all.is_sure = true,
            _ => {}
        });
    }

    /// Whether the act's target takes no effect from its cause.
    #[inline]
    pub(super) fn is_unaffected(&self, act: &Act<'a>) -> bool {
        let mut is_unaffected = false;
        if self.all[act.target].is(Status::UNAFFECTED_RULES) && self.is_hostile(act) {
            self.each_rule(Status::UNAFFECTED_RULES, &act.reversed(), |_| is_unaffected = true);
        }
        is_unaffected
    }

    #[inline]
    pub(super) fn is_hostile(&self, act: &Act) -> bool {
        act.me != act.target && self.all[act.target].side == self.all[act.me].foes()
    }

    #[inline]
    pub(super) fn immunities(&self, id: usize) -> Status {
        let mut all = self.all[id].profile.immunities;
        if self.all[id].is(Status::IMMUNITY_RULES) {
            self.each_rule(Status::IMMUNITY_RULES, &self.moment(id), |change| {
                if let Change::Immunity(more) = change {
                    all |= *more;
                }
            });
        }
        all
    }

    /// How many times the creature makes an attack that is listed first, with this `count`.
    #[inline]
    pub(super) fn first_count(&self, id: usize, count: u32) -> u32 {
        if !self.all[id].is(Status::COUNT_RULES) {
            return count;
        }
        let mut count = count as i32;
        self.each_rule(Status::COUNT_RULES, &self.moment(id), |change| {
            if let Change::Attacks(more) = change {
                count += more;
            }
        });
        count.clamp(0, 50) as u32
    }

    pub(super) fn is_under(&self, id: usize, key: Key) -> bool {
        self.states(id).any(|(state, _)| state.keys.contains(&key))
    }

    #[inline]
    pub(super) fn meets(&self, all: &[Requirement], act: &Act<'a>) -> bool {
        all.iter().all(|requirement| match requirement {
            // Half of all requirements are these, and this spares them a call.
            Requirement::Not(inner) => !self.holds_true(inner, act),
            _ => self.holds_true(requirement, act),
        })
    }

    fn holds_true(&self, requirement: &Requirement, act: &Act<'a>) -> bool {
        use Requirement::*;
        let (me, target) = (&self.all[act.me], &self.all[act.target]);
        let creature = &target.profile.creature;
        let attack = act.strike.map(|strike| &strike.attack);
        let foes = || self.sides[me.foes()].ids().map(|id| self.all[id].profile);
        let is_cantrip = attack.is_some_and(|attack| attack.cantrip);
        let level = act.cause.level.or(is_cantrip.then_some(0));
        match requirement {
            Not(inner) => !self.holds_true(inner, act),
            Any(any) => any.iter().any(|inner| self.holds_true(inner, act)),
            All(all) => self.meets(all, act),
            Myself(inner) => self.holds_true(inner, &act.on(act.me)),

            Has(conditions) => target.is(Status::of(conditions)),
            HasMine(conditions) => self.is_held_by(act.target, act.me, Status::of(conditions)),
            &ImmuneTo(condition) => {
                self.immunities(act.target).intersects(Status::of(&[condition]))
            }
            &Under(key) => self.is_under(act.target, key),
            Type(types) => types.contains(&creature.features.creature_type),
            &SizeUpTo(size) => creature.features.size as u8 <= size as u8,
            &HpUpTo(most) => i64::from(target.hp) <= most,
            &AcUpTo(most) => i64::from(creature.ac) <= most,
            &Intelligence(least) => {
                i64::from(creature.features.scores[Ability::Int as usize]) >= least
            }
            &Level(least) => {
                let rating = creature.features.cr.map(Challenge::whole);
                creature.features.level.or(rating).is_some_and(|level| i64::from(level) >= least)
            }
            Casts => target.profile.casts,
            CastsCantrips => creature.attacks.first().is_none_or(|attack| attack.cantrip),
            Bloodied => 2 * target.hp <= target.max_hp,
            Wounded => target.hp < target.max_hp,
            &HurtThisTurn(least) => i64::from(self.hurt_this_turn(act.target)) >= least,
            &AttacksUpTo(most) => {
                let count = creature.attacks.first().map_or(0, |attack| attack.count);
                i64::from(self.first_count(act.target, count)) <= most
            }
            Surprised => target.is(Status::SURPRISED),
            Ambushed => self.round == 1 && self.setup.terms.surprise[target.side].is_some(),
            YetToAct => !target.has_acted,
            Regenerates => creature.regeneration > 0,
            SeesUnseen => target.is(Status::SEES_UNSEEN),
            Source => act.target == act.source,

            AllyNear => self.sides[me.side].totals.in_front > i32::from(me.counted[2]),
            Alone => self.setup.sides[me.side].listed.len() == 1,
            Engaged => {
                let is_screened = me.rank == Rank::Back && self.sides[me.side].totals.in_front > 0;
                !is_screened && !me.is(Status::ALOFT) && self.nearest_gap(act.me) <= 5
            }
            Charging => !me.has_closed && self.turn.actor == act.me,
            &Holding(least) => {
                self.bearers(act.me, |state| state.status.contains(Status::GRAPPLED)) as i64
                    >= least
            }
            Faces(types) => foes().any(|foe| types.contains(&foe.creature.features.creature_type)),
            FacesCasters => foes().any(|foe| foe.casts),
            OwnTurn => self.turn.actor == act.me,
            FirstRound => self.round == 1,
            Concentrating => target.concentrates_on > 0,
            &HasSpent(key) => {
                let pool = me.profile.supplies.iter().position(|pool| pool.key == key);
                self.turn.actor == act.me
                    && pool.is_some_and(|pool| self.turn.spent & 1 << pool != 0)
            }
            HasSpentSlot => {
                self.turn.actor == act.me
                    && self.turn.spent.trailing_zeros() < crate::creature::SLOT_LEVELS as u32
            }
            HasHealed => self.turn.actor == act.me && self.turn.has_healed,
            NaturalOne => self.working.natural == 1,
            AtMe => self.working.aimed_at == act.me,

            Attack => attack.is_some(),
            Melee => attack.is_some_and(|attack| !attack.ranged),
            Action => act.weapon,
            Weapon => act.weapon && !is_cantrip,
            Nonmagical => attack.is_some_and(|attack| !attack.magical),
            Spell => level.is_some(),
            &SpellUpTo(most) => level.is_some_and(|level| i64::from(level) <= most),
            Magical => act.cause.magical || attack.is_some_and(|attack| attack.magical),
            &Tagged(tag) => act.cause.tag == Some(tag),
            Critical => act.critical,
            Advantage => matches!(act.roll, Roll::Advantage | Roll::Elven),
            Disadvantage => act.roll == Roll::Disadvantage,
            Saving(abilities) => act.saving.is_some_and(|ability| abilities.contains(&ability)),
            Against(conditions) => act.against.intersects(Status::of(conditions)),
            &FailedBy(least) => i64::from(act.failed_by) >= least,
            DamageType(types) => act.kinds & kinds(types) != 0,
            &Damage(least) => i64::from(act.damage) >= least,
        }
    }
}
