//! An attack: its roll, the reactions to it, its damage, and what comes with a hit.

use oddsmith_core::Phrase;

use super::{
    act::{Act, Modifiers},
    fight::Fight,
    power::{Amount, Change, Effect, Power, Strike},
    saves::could_turn,
    status::{Ends, Status},
    transcript::Log,
};
use crate::{
    ability::Trigger,
    fighter::Roll,
    rules::{AttackRoll, Pool},
};

/// What the powers that come with a hit make of its own dice.
#[derive(Default)]
struct Shape<'a> {
    instead: Option<&'a Amount>,
    twice: bool,
}

impl<'a, L: Log> Fight<'a, L> {
    /// The Attack action with this list of attacks, and those that go with it as a bonus action.
    pub(super) fn attack_action(&mut self, me: usize, routine: &'a Power) {
        let mut act = Act { weapon: true, ..Act::new(me, routine) };
        let creature = &self.all[me];
        let (can_replace, is_slow) =
            (creature.has(Trigger::ReplaceAttack), creature.is(Status::ONE_ATTACK));
        let (may_add, mut has_bonus_action) = (!creature.is(Status::ACTION_OR_BONUS), false);
        let mut used = 0;
        self.use_with_attacks(me, &mut used, false);
        for (index, strike) in routine.strikes().enumerate() {
            if strike.cost.bonus_action {
                // One bonus action makes them all, unless the attacks so far have spent it.
                has_bonus_action |= may_add && self.turn.bonus_action;
                self.turn.bonus_action |= has_bonus_action;
                if !has_bonus_action {
                    continue;
                }
            }
            let count = strike.attack.count;
            let mut left = if index == 0 { self.first_count(me, count) } else { count };
            if is_slow && left > 0 {
                return self.attacks(strike, 1, &mut act);
            }
            while can_replace && left > 0 && self.can_go_on(me) {
                left -= match self.choose_replacement(&act, index, strike, left) {
                    Some(power) => {
                        self.use_power(power, &Act::new(me, power));
                        power.cost.attacks
                    }
                    None => {
                        self.attacks(strike, 1, &mut act);
                        1
                    }
                };
            }
            self.attacks(strike, left, &mut act);
        }
        self.use_with_attacks(me, &mut used, true);
    }

    /// Uses what comes with the attacks and is of use now, the best first, unless it is among the
    /// `used`. A choice waits until the attacks are made, as they may open a better option.
    #[inline]
    fn use_with_attacks(&mut self, me: usize, used: &mut u64, have_been_made: bool) {
        let powers = self.all[me].profile.own.on(Trigger::WithAttacks);
        while !powers.is_empty() && self.can_go_on(me) {
            let open = powers.iter().enumerate().take(64).filter(|&(at, power)| {
                *used & 1 << at == 0
                    && (have_been_made || !power.has_rival_in(powers))
                    && self.can_use(me, power)
            });
            let weighed = open.map(|(at, power)| (self.worth(me, power), at));
            let best = weighed.reduce(|best, next| if next.0 > best.0 { next } else { best });
            let Some((_, at)) = best.filter(|&(worth, _)| worth > 0.0) else { return };
            *used |= 1 << at;
            self.use_power(&powers[at], &Act::new(me, &powers[at]));
        }
    }

    #[inline]
    pub(super) fn can_go_on(&self, me: usize) -> bool {
        self.all[me].stands() && !self.all[me].is(Status::DISABLED) && !self.is_over()
    }

    /// Makes an attack so many times. The act is left with the last target.
    #[inline]
    pub(super) fn attacks(&mut self, strike: &'a Strike, count: u32, act: &mut Act<'a>) {
        if count == 0 || !self.can_pay(act.me, &strike.cost) {
            return;
        }
        for _ in 0..count {
            if !self.can_go_on(act.me)
                || !self.all[act.me].has_supplies(&strike.cost)
                || !self.working.step()
            {
                return;
            }
            if act.power.picks {
                let Some(target) = self.pick_for_strike(act, strike) else { return };
                act.target = target;
            } else if !self.all[act.target].is_alive() || !self.can_strike(act, strike) {
                return;
            }
            self.pay(act.me, &strike.cost);
            self.attack(strike, act, false);
        }
    }

    pub(super) fn attack_another(&mut self, act: &Act<'a>) {
        let (Some(strike), first) = (act.strike, &self.all[act.target]) else { return };
        let is_beside = |&id: &usize| {
            id != act.target
                && self.all[id].rank == first.rank
                && self.can_strike(&act.on(id), strike)
        };
        let second = self.sides[first.side].ids().find(is_beside);
        if let Some(second) = second.filter(|_| self.can_go_on(act.me)) {
            self.attack(strike, &mut Act { power: act.cause, ..act.on(second) }, true);
        }
    }

    /// If it is `bare`, its damage is without its flat bonus.
    fn attack(&mut self, strike: &'a Strike, outer: &mut Act<'a>, bare: bool) {
        let Act { me, target, power, weapon, source, .. } = *outer;
        let (attack, weapon) = (&strike.attack, weapon || strike.is_own);
        let mut act = Act {
            target,
            weapon,
            source,
            strike: Some(strike),
            roll: attack.roll,
            ..Act::new(me, power)
        };
        self.approach(me, target, strike.reach);
        if self.is_unaffected(&act) {
            return self.tell(target, "combat.unaffected", &strike.name);
        }
        self.fire(Trigger::Attack, &act);
        self.working.aimed_at = target;
        self.fire_foes(Trigger::FoeAttacks, &act);
        let strike = strike
            .careful
            .as_deref()
            .filter(|it| self.is_better(it, strike, &act))
            .unwrap_or(strike);
        let attack = &strike.attack;
        act.strike = Some(strike);
        let (result, ac) = self.attack_roll(strike, &mut act);
        let line = |code: &str, test: &str| {
            Phrase::new(code).with("what", strike.name.clone()).with("roll", test).with("ac", ac)
        };
        let is_decoy = result != AttackRoll::Miss
            && self.all[target].is(Status::DECOYS)
            && self.has_decoy_struck(&act);
        let hit = result != AttackRoll::Miss && !is_decoy;
        if is_decoy || !hit && strike.miss.is_empty() {
            self.all[me].has_closed |= !attack.ranged;
            self.say(me, Some(target), |it| {
                line(if is_decoy { "combat.decoy" } else { "combat.miss" }, &it.test)
            });
            return self.spend_fleeting(&act);
        }
        act.critical = result == AttackRoll::Critical;
        let (pending, mut divisor, mut reduced) = (self.working.pending.len(), 1, 0);
        if hit {
            self.roll_hit(strike, &act, bare);
            if self.all[target].has(Trigger::TakingHit) {
                let rolled = Act {
                    damage: self.roller.total(),
                    kinds: self.roller.sums.kinds,
                    ..act.reversed()
                };
                let sums = self.roller.sums;
                let response = self.fire_if(Trigger::TakingHit, &rolled, &|_, _| true);
                (self.roller.sums, divisor, reduced) =
                    (sums, 1 + i32::from(response.halves), response.reduced);
            }
        } else {
            self.roller.roll(&strike.miss);
        }
        divisor *= 1 + i32::from(weapon && self.all[me].is(Status::ENFEEBLED));
        let rolled = self.roller.total();
        let wound = self.wound(&mut act, divisor, reduced, false);
        self.say(me, Some(target), |transcript| {
            let code = match result {
                AttackRoll::Miss => "combat.graze",
                AttackRoll::Hit => "combat.hit",
                AttackRoll::Critical => "combat.crit",
            };
            line(code, &transcript.test)
                .with("damage", act.damage)
                .with("dice", transcript.dice(rolled, act.damage))
        });
        self.spend_fleeting(&act);
        self.suffer(&act, wound);
        if hit {
            self.after_hit(strike, &act, pending);
        }
        self.all[me].has_closed |= !attack.ranged;
        (outer.damage, outer.kinds) = (act.damage, act.kinds);
    }

    /// Ends what lasts for one attack.
    #[inline]
    fn spend_fleeting(&mut self, &Act { me, target, .. }: &Act<'a>) {
        if (self.all[me].ends | self.all[target].ends).intersects(Ends::FLEETING) {
            self.end_holds(me, Ends::IT_ATTACKS, |_| true);
            self.end_holds(target, Ends::IT_IS_ATTACKED, |_| true);
            self.end_holds(target, Ends::I_ATTACK_IT, |hold| hold.source == me);
        }
    }

    /// The result, and the armour class that it was against.
    #[inline]
    fn attack_roll(&mut self, strike: &'a Strike, act: &mut Act<'a>) -> (AttackRoll, i32) {
        let (attack, rules) = (&strike.attack, self.setup.terms.rules);
        let (attacker, defender) = (&self.all[act.me], &self.all[act.target]);
        let own_ac = defender.profile.creature.ac;
        // Most attacks meet no condition and no ability, and need not ask after each of them.
        if !(attacker.status | defender.status).intersects(Status::ALTERS_ATTACKS)
            && !attacker.has(Trigger::Miss)
            && !defender.has(Trigger::WouldBeHit)
            && !self.sides[defender.side].has(Trigger::FoeHits)
            && attacker.strength_drained == 0
        {
            let (natural, extra) =
                self.roller.test(attack.roll, attack.to_hit, &[&strike.to_hit_dice]);
            return (rules.attack_roll(attack, natural, extra, own_ac), own_ac);
        }
        let mut all = self.attack_modifiers(strike, act);
        act.roll = attack.roll.with(all.advantage, all.disadvantage);
        all.add(&strike.to_hit_dice);
        let roll = |fight: &mut Self, roll: Roll| {
            let (natural, extra) = fight.roller.test(roll, attack.to_hit + all.flat, all.dice());
            (natural, extra + all.flat)
        };
        let ((mut natural, mut extra), mut ac) = (roll(self, act.roll), own_ac + all.ac);
        if rules.attack_roll(attack, natural, extra, ac) == AttackRoll::Miss
            && self.all[act.me].has(Trigger::Miss)
        {
            let short_by = if natural == 1 {
                i32::MAX
            } else {
                ac + i32::from(!rules.ties_hit) - natural - extra - attack.to_hit
            };
            self.working.natural = natural;
            let response = self.fire_if(Trigger::Miss, act, &|fight, power| {
                let so_far = fight.working.response;
                !so_far.rerolls
                    && !so_far.succeeds
                    && so_far.added < short_by
                    && (power.buys_success() || could_turn(power, short_by - so_far.added))
            });
            if response.succeeds {
                return (AttackRoll::Hit, ac);
            } else if response.rerolls {
                (natural, extra) = roll(self, act.roll);
            }
            extra += response.added;
        }
        let so_far = rules.attack_roll(attack, natural, extra, ac);
        if so_far != AttackRoll::Miss {
            let event = Act { critical: so_far == AttackRoll::Critical, ..*act };
            let lower = |by: i32| rules.attack_roll(attack, natural, extra - by, ac);
            let response = self.hinder(&event, &|most| lower(most) == AttackRoll::Miss);
            if response.rerolls {
                (natural, extra) = roll(self, act.roll);
            }
            extra -= response.reduced;
        }
        let result = |ac| rules.attack_roll(attack, natural, extra, ac);
        if result(ac) == AttackRoll::Hit && self.all[act.target].has(Trigger::WouldBeHit) {
            let act = *act;
            let now = |fight: &Self| own_ac + fight.attack_modifiers(strike, &act).ac;
            self.fire_if(Trigger::WouldBeHit, &act.reversed(), &|fight, power| {
                result(now(fight)) == AttackRoll::Hit
                    && power
                        .armour()
                        .is_none_or(|more| result(now(fight) + more) == AttackRoll::Miss)
            });
            ac = now(self);
        }
        let is_critical =
            all.is_sure || !attack.ranged && self.all[act.target].is(Status::HELPLESS);
        (
            if result(ac) == AttackRoll::Hit && is_critical {
                AttackRoll::Critical
            } else {
                result(ac)
            },
            ac,
        )
    }

    /// All that helps and hinders an attack roll.
    pub(super) fn attack_modifiers(&self, strike: &Strike, act: &Act<'a>) -> Modifiers<'a> {
        let (attacker, defender, melee) =
            (&self.all[act.me], &self.all[act.target], !strike.attack.ranged);
        let is_blind_to = |one: Status, other: Status| {
            !one.contains(Status::SEES_UNSEEN)
                && (one.contains(Status::BLINDED) || other.contains(Status::INVISIBLE))
        };
        let mut all = Modifiers::default();
        all.advantage = defender.is(Status::EASY_TO_HIT)
            || melee && defender.is(Status::PRONE)
            || is_blind_to(defender.status, attacker.status);
        all.disadvantage = attacker.is(Status::ATTACKS_BADLY)
            || !melee && defender.is(Status::PRONE)
            || is_blind_to(attacker.status, defender.status);
        all.flat = self.weakness(act);
        self.modify(&mut all, Status::ATTACK_RULES, act, false);
        if defender.is(Status::ATTACKED_RULES) {
            self.modify(&mut all, Status::ATTACKED_RULES, &act.reversed(), false);
        }
        all.advantage &= !defender.is(Status::ELUSIVE) || defender.is(Status::DISABLED);
        all
    }

    /// What drained Strength takes from a melee attack's roll and its damage.
    fn weakness(&self, act: &Act) -> i32 {
        let is_melee = act.weapon && act.strike.is_some_and(|strike| !strike.attack.ranged);
        if is_melee { -self.all[act.me].strength_drained / 2 } else { 0 }
    }

    /// Rolls a hit's damage. Powers that shape it are paid for, and left pending for the rest.
    #[inline]
    fn roll_hit(&mut self, strike: &'a Strike, act: &Act<'a>, bare: bool) {
        let (attacker, critical) = (&self.all[act.me], act.critical);
        let own = |twice: bool| &strike.hit[usize::from(twice)][usize::from(critical)];
        if strike.powers.is_empty()
            && !attacker.has(Trigger::Hit)
            && !attacker.is(Status::DAMAGE_RULES)
            && attacker.strength_drained == 0
            && !bare
        {
            self.roller.roll(own(false));
            return self.add_bonus(own(false));
        }
        let mut shape = Shape::default();
        self.each_hit_power(strike, act, true, |fight, power, act| {
            let adds_dice = matches!(power.before[0], Effect::ExtraDamage(_))
                && !power.cost.supplies.is_empty();
            if fight.pay_and_tell(act.me, power).is_none() && adds_dice {
                fight.tell(act.me, "combat.uses", &power.name);
            }
            fight.shape(&power.before, act, &mut shape);
            fight.working.pending.push((power, act.source));
        });
        let kind = strike.attack.damage.first_kind();
        let mut all = Modifiers::default();
        all.flat = self.weakness(act) - if bare { strike.attack.damage.bonus().max(0) } else { 0 };
        self.modify(&mut all, Status::DAMAGE_RULES, act, false);
        self.roller.roll(if shape.instead.is_some() { &[] } else { own(shape.twice) });
        let extras =
            shape.instead.into_iter().chain(self.working.extras.drain(..)).map(|it| &it.pools[..]);
        for pool in extras.chain(all.dice().iter().copied()).flatten() {
            let pool = Pool { kind: pool.kind.or(kind), ..*pool };
            let pools = if critical {
                self.setup.terms.rules.critical.apply(pool)
            } else {
                [Some(pool), None]
            };
            pools.iter().flatten().for_each(|pool| self.roller.add(pool));
        }
        if all.flat != 0 {
            self.roller.add(&Pool::flat(all.flat, kind));
        }
        self.add_bonus(own(false));
    }

    /// Visits the powers that the attacker takes up with a hit: those `shaping` its damage, or the others.
    fn each_hit_power(
        &mut self,
        strike: &'a Strike,
        act: &Act<'a>,
        shaping: bool,
        mut visit: impl FnMut(&mut Self, &'a Power, &Act<'a>),
    ) {
        let mut next = 0;
        let mut list = Some((&strike.powers[..], act.me));
        while let Some((powers, source)) = list {
            for family in powers.chunk_by(|one, other| one.family == other.family) {
                if family[0].before.is_empty() != shaping {
                    let act = Act { source, ..*act };
                    if let Some(power) = self.choose_level(family, &act, &|_, _| true) {
                        visit(self, power, &act);
                    }
                }
            }
            let later =
                self.states(act.me).nth(next).filter(|_| self.all[act.me].has(Trigger::Hit));
            (list, next) =
                (later.map(|(state, source)| (state.on(Trigger::Hit), source)), next + 1);
        }
    }

    fn shape(&mut self, effects: &'a [Effect], act: &Act<'a>, shape: &mut Shape<'a>) {
        for effect in effects {
            match effect {
                Effect::If(branch) => {
                    let effects = self.branch(branch, act);
                    self.shape(effects, act, shape);
                }
                Effect::ExtraDamage(amount) => self.working.extras.push(amount),
                Effect::DamageInstead(amount) => shape.instead = Some(amount),
                _ => shape.twice |= matches!(effect, Effect::RollTwice),
            }
        }
    }

    #[inline]
    fn after_hit(&mut self, strike: &'a Strike, act: &Act<'a>, pending: usize) {
        for at in pending..self.working.pending.len() {
            let (power, source) = self.working.pending[at];
            self.follow_with(&power.effects, &mut Act { power, source, ..*act });
        }
        self.working.pending.truncate(pending);
        if !strike.powers.is_empty() || self.all[act.me].has(Trigger::Hit) {
            self.each_hit_power(strike, act, false, |fight, power, act| {
                fight.use_power(power, act);
            });
        }
        if self.all[act.target].has(Trigger::HitBy) {
            self.fire(Trigger::HitBy, &act.reversed());
        }
    }
}

impl Power {
    /// Whether it shares a pool with another of the `powers`, among which it stands.
    pub(super) fn has_rival_in(&self, powers: &[Self]) -> bool {
        let shares = |other: &&Self| {
            other.cost.supplies.iter().any(|supply| self.cost.supplies.contains(supply))
        };
        powers.iter().filter(shares).count() > 1
    }

    /// What it adds to its user's armour class, if that is what it does.
    fn armour(&self) -> Option<i32> {
        let [Effect::Lasting(state)] = &self.effects[..] else { return None };
        state
            .rules
            .iter()
            .find_map(|rule| if let Change::Ac(ac) = rule.change { Some(ac) } else { None })
    }
}
