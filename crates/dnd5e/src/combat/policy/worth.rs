//! What powers and effects are worth as the fight stands.

use super::LIFT;
use crate::{
    ability::{Trigger, Who},
    combat::{
        act::Act,
        fight::Fight,
        holds::Hold,
        odds::{self, Odds},
        power::{Amount, Effect, Power, Save, State, Strike},
        state::Life,
        status::{Ends, Status},
        transcript::Log,
    },
    rules::{self, ALL_WAYS},
};

/// A creature plans for no more rounds than these after the present one.
const HORIZON: f64 = 3.0;
/// What a hit point healed is worth.
const HEALING: f64 = 0.6;
/// What a failed save is worth against one who can buy a success, which it only wears down.
const RESISTED: f64 = 0.3;
/// What a hit point is worth that is one of many spread over several foes, and drops none.
const SPREAD: f64 = 0.55;
/// An attack that reaches someone is worth at least this, and so is made rather than nothing.
const TOKEN: f64 = 1e-9;
/// An area is judged by so many of those whom it might catch.
const SAMPLE: usize = 3;
/// A power that chooses its targets is judged by no more than these.
const MOST_CHOSEN: usize = 8;

impl<'a, L: Log> Fight<'a, L> {
    /// The worth of the act's power over all its targets.
    pub(super) fn gross_worth(&self, act: &Act<'a>) -> f64 {
        let Act { me, power, .. } = *act;
        let foes = &self.sides[self.all[me].foes()];
        let own = |effect: &&'a Effect| matches!(effect, Effect::Myself(_));
        let for_itself = || {
            power.effects.iter().filter(own).map(|it| self.effect_worth(it, act, 0.0)).sum::<f64>()
        };
        let worth = match power.who {
            Who::Foe if power.picks => {
                let worth: f64 = power
                    .strikes()
                    .map(|it| f64::from(it.attack.count) * self.aimed_worth(act, it))
                    .sum();
                if power.level.is_some() {
                    worth.min(foes.totals.hp as f64 + self.finish_worth(me))
                } else {
                    worth
                }
            }
            Who::Foe => {
                let worth = self.power_prospect(act).map_or(0.0, |id| self.worth_on(&act.on(id)));
                if power.times > 1 {
                    (worth * f64::from(power.times)).min(foes.totals.hp as f64)
                } else {
                    worth
                }
            }
            Who::Myself if power.trigger <= Trigger::Lair && !self.meets(&power.requires, act) => {
                0.0
            }
            Who::Myself => self.worth_on(&act.on(me)),
            Who::Other => self.worth_on(act),
            Who::Area | Who::Engaged => self.area_worth(act),
            Who::Chosen => self.best_worth(
                act,
                foes.ids().filter(|&id| self.can_aim(&act.on(id))).take(4 * MOST_CHOSEN),
            ),
            Who::Ally | Who::Beside | Who::DeadAlly => self.best_worth(act, self.friends(*act)),
        };
        if worth <= 0.0 {
            0.0
        } else {
            worth + for_itself() + if power.deals_damage() { f64::from(power.bonus) } else { 0.0 }
        }
    }

    /// Room above the foes' hit points for what keeps one of them down.
    fn finish_worth(&self, me: usize) -> f64 {
        let first =
            self.sides[self.all[me].foes()].ids().map(|id| &self.all[id]).find(|foe| foe.hp == 0);
        first.map_or(0.0, |foe| foe.max_hp.into())
    }

    fn area_worth(&self, act: &Act<'a>) -> f64 {
        let (foes, reaches_all) = (&self.sides[self.all[act.me].foes()], self.reaches_all(act));
        let in_reach = foes.ids().filter(|&id| reaches_all || self.can_aim(&act.on(id)));
        if !act.power.hit_points.is_empty() {
            // The dice reach five sixths of their mean about three times in four.
            let mut left = act.power.hit_points.iter().map(rules::Pool::mean).sum::<f64>() / 1.2;
            let covered = in_reach.take(self.caught(act, foes.len())).filter(|&id| {
                let fits = f64::from(self.all[id].hp) <= left;
                left -= if fits { self.all[id].hp.into() } else { 0.0 };
                fits
            });
            return covered.map(|id| self.worth_on(&act.on(id))).sum();
        }
        let count = if reaches_all { foes.len() } else { in_reach.clone().count() };
        let caught = self.caught(act, count);
        let is_first = self.setup.terms.targeting[1 - self.all[act.me].foes()]
            == crate::combat::Targeting::First;
        let among = if is_first { caught } else { count };
        let step = among.div_ceil(SAMPLE).max(1);
        let (mut sum, mut sampled) = (0.0, 0.0);
        for id in in_reach.take(among).skip((step - 1) / 2).step_by(step) {
            let worth = self.worth_on(&act.on(id));
            let drops = (worth / f64::from(self.all[id].hp.max(1))).min(1.0);
            sum += if caught > 1 { worth * (SPREAD + (1.0 - SPREAD) * drops) } else { worth };
            sampled += 1.0;
        }
        if sum == 0.0 { 0.0 } else { sum / sampled * caught as f64 }
    }

    fn best_worth(&self, act: &Act<'a>, ids: impl Iterator<Item = usize>) -> f64 {
        let mut best = [0.0; MOST_CHOSEN];
        let best = &mut best[..act.power.count.min(MOST_CHOSEN)];
        for id in ids {
            let mut worth = self.worth_on(&act.on(id));
            for kept in best.iter_mut() {
                if worth > *kept {
                    std::mem::swap(kept, &mut worth);
                }
            }
        }
        best.iter().sum()
    }

    /// The worth of the act's power on its target, without what it does for its user.
    #[inline]
    pub(in crate::combat) fn worth_on(&self, act: &Act<'a>) -> f64 {
        if self.all[act.target].is(Status::UNAFFECTED_RULES)
            && self.is_unaffected(&Act { cause: act.power, strike: None, ..*act })
        {
            return 0.0;
        }
        let mut worth = self.effects_worth(&act.power.before, act, 0.0);
        for effect in act.power.effects.iter().filter(|it| !matches!(it, Effect::Myself(_))) {
            worth += self.effect_worth(effect, act, 0.0);
        }
        // Nothing that runs out goes to hindering a foe that the next blow or two will drop.
        let is_wasted = act.power.trigger == Trigger::Hit
            && act.power.cost.is_weighed
            && act.power.before.is_empty()
            && f64::from(self.all[act.target].hp) < self.all[act.me].profile.threat.damage / 2.0;
        if is_wasted { 0.0 } else { worth }
    }

    /// The worth of a routine's attacks, and of those that take the bonus action.
    pub(super) fn routine_worth(&self, me: usize, routine: &'a Power) -> [f64; 2] {
        let (act, creature) = (Act { weapon: true, ..Act::new(me, routine) }, &self.all[me]);
        let (mut worth, mut gain, mut first) = ([0.0; 2], 0.0_f64, None);
        for (index, strike) in routine.strikes().enumerate() {
            if !self.can_pay(me, &strike.cost) {
                continue;
            }
            let target = self.prospect(&act, strike);
            let each = target.map_or(0.0, |id| self.strike_worth(&act.on(id), strike));
            let count = if index == 0 {
                self.first_count(me, strike.attack.count)
            } else {
                strike.attack.count
            };
            first = first.or(target.filter(|_| count > 0).map(|id| (id, strike)));
            if creature.is(Status::ONE_ATTACK) && count > 0 {
                return [each, 0.0];
            }
            worth[usize::from(strike.cost.bonus_action)] += f64::from(count) * each;
            if creature.has(Trigger::ReplaceAttack)
                && let Some(power) = self.choose_replacement(&act, index, strike, count)
            {
                gain = gain.max(self.worth(me, power) - f64::from(power.cost.attacks) * each);
            }
        }
        let (besides, mut choice) = (creature.profile.own.on(Trigger::WithAttacks), 0.0_f64);
        for power in besides.iter().filter(|power| self.can_use(me, power)) {
            match power.has_rival_in(besides) {
                true => choice = choice.max(self.worth(me, power)),
                false => worth[0] += self.worth(me, power).max(0.0),
            }
        }
        worth[0] += gain + choice;
        if let Some((target, strike)) =
            first.filter(|_| creature.has(Trigger::Hit) && creature.has(Trigger::Action))
        {
            worth[0] += self.extras_worth(&Act {
                target,
                strike: Some(strike),
                roll: strike.attack.roll,
                ..act
            });
        }
        worth
    }

    /// What the creature's extra dice would add to its turn's attacks.
    fn extras_worth(&self, act: &Act<'a>) -> f64 {
        const MOST_USES: u8 = 20;
        let (creature, setup) = (&self.all[act.me], self.setup);
        let powers = creature.profile.own.on(Trigger::Hit);
        let table = creature.profile.extras.get_or_init(|| {
            let of = |power: &Power, foe| match &power.before[..] {
                [Effect::ExtraDamage(amount)] if !power.cost.is_weighed => odds::of_extra_dice(
                    &amount.dice,
                    MOST_USES,
                    &creature.profile.creature.attacks,
                    foe,
                    setup.terms.rules,
                ),
                _ => Vec::new(),
            };
            setup
                .profiles
                .iter()
                .map(|foe| powers.iter().map(|power| of(power, &foe.creature)).collect())
                .collect()
        });
        let added = powers.iter().zip(&table[self.all[act.target].profile.index]).filter_map(
            |(power, by_uses)| {
                let left = power
                    .cost
                    .supplies
                    .iter()
                    .map(|&(pool, _)| creature.supplies[usize::from(pool)]);
                by_uses
                    .get(usize::from(left.fold(MOST_USES, u8::min)))
                    .filter(|_| self.meets(&power.requires, act))
            },
        );
        added.sum()
    }

    /// The worth of one attack on the foe that it would be made on.
    #[inline]
    pub(super) fn aimed_worth(&self, act: &Act<'a>, strike: &'a Strike) -> f64 {
        let target = self.prospect(act, strike).filter(|_| self.can_pay(act.me, &strike.cost));
        target.map_or(0.0, |id| self.strike_worth(&act.on(id), strike))
    }

    fn strike_worth(&self, act: &Act<'a>, strike: &'a Strike) -> f64 {
        let foe = &self.all[act.target];
        let act = Act { strike: Some(strike), cause: act.power, ..*act };
        if self.is_unaffected(&act) {
            return 0.0;
        }
        let odds = self.setup.strike_odds(strike, foe.profile);
        let mut worth = self.damage_worth(odds, &act);
        for power in strike
            .powers
            .iter()
            .filter(|power| self.can_use(act.me, power) && self.meets(&power.requires, &act))
        {
            worth +=
                odds.lands * self.worth_on(&Act { power, damage: odds.damage[0] as i32, ..act });
        }
        worth.max(TOKEN)
    }

    /// A spell is not spent on damage past a foe's hit points. Anything else goes by its mean alone,
    /// as in the exact duel.
    #[inline]
    fn damage_worth(&self, odds: Odds, act: &Act) -> f64 {
        let foe = &self.all[act.target];
        let creature = &foe.profile.creature;
        let is_down = foe.hp == 0 && foe.stands();
        let worth = match act.power.level {
            _ if is_down => 0.0,
            Some(_) => odds.mean_within(foe.hp.max(1).into()),
            None => odds.mean(),
        };
        if odds.stops && creature.regenerates_from_zero && !foe.is(Status::REGENERATION_STOPPED) {
            let lands = if odds.damage[1] > 0.0 { 1.0 } else { odds.lands };
            return worth
                + lands * f64::from(if is_down { foe.max_hp } else { creature.regeneration });
        }
        worth
    }

    /// A save whose failure brought the effects about fails with the chance `fails`.
    #[inline]
    fn effects_worth(&self, effects: &'a [Effect], act: &Act<'a>, fails: f64) -> f64 {
        effects.iter().map(|effect| self.effect_worth(effect, act, fails)).sum()
    }

    fn effect_worth(&self, effect: &'a Effect, act: &Act<'a>, fails: f64) -> f64 {
        let target = &self.all[act.target];
        let (hp, sign) = (f64::from(target.hp), if self.is_hostile(act) { 1.0 } else { -1.0 });
        let own_mean = || act.strike.map_or(0.0, |strike| strike.attack.damage.mean());
        match effect {
            Effect::Save(save) => self.save_worth(save, act, sign),
            Effect::Attack(strike)
                if self.can_pay(act.me, &strike.cost) && self.meets(&strike.requires, act) =>
            {
                f64::from(strike.attack.count) * self.strike_worth(act, strike)
            }
            Effect::Heal(amount) => self.healing_worth(amount, act),
            Effect::TempHp(amount) if target.stands() && target.temp_hp == 0 => {
                HEALING * amount.mean
            }
            Effect::HitPoints(_) if target.life == Life::Dead => LIFT / 2.0,
            Effect::HitPoints(_) if target.hp == 0 => LIFT,
            Effect::Lasting(state) => self.state_worth(state, act, fails),
            Effect::End(cure) => {
                let ended =
                    self.holds[act.target].iter().filter(|hold| hold.yields_to(cure, sign > 0.0));
                let by_others = ended.filter(|hold| {
                    hold.source != act.me && !hold.state.ends.intersects(Ends::BRIEF)
                });
                by_others.map(|hold| self.burden(act.target, hold).abs()).sum::<f64>()
                    * self.rounds_to_come(act.me).min(1.5)
            }
            Effect::If(branch) => {
                let holds = if self.meets(&branch.all, act) {
                    branch.chance.map_or(1.0, |it| f64::from(it) / 100.0)
                } else {
                    0.0
                };
                let part = |effects, share: f64| {
                    if share > 0.0 { share * self.effects_worth(effects, act, fails) } else { 0.0 }
                };
                part(&branch.then, holds) + part(&branch.otherwise, 1.0 - holds)
            }
            Effect::Myself(effects) => self.effects_worth(effects, &act.on(act.me), 0.0),
            Effect::DrainMaximum(_) => 0.25 * f64::from(act.damage),
            Effect::Leech(_) if self.all[act.me].hp < self.all[act.me].max_hp => {
                HEALING * f64::from(act.damage)
            }
            Effect::DrainStrength(amount) => amount.mean,
            Effect::Drop => sign * hp,
            // One who would only have dropped is past healing too.
            Effect::Kill => {
                sign * (hp
                    + if target.profile.creature.features.death_saves {
                        target.max_hp.into()
                    } else {
                        0.0
                    })
            }
            Effect::BreakConcentration if target.concentrates_on > 0 => {
                target.profile.threat.damage
            }
            &Effect::Summon { profile, ref count, .. }
                if self.reserve(act.me, profile).is_some() =>
            {
                let summoned = &self.setup.profiles[profile];
                count.mean
                    * (0.7 * summoned.threat.damage + 0.1 * f64::from(summoned.creature.hp))
                    * self.rounds_to_come(act.me)
            }
            Effect::ExtraAction => self.all[act.me].profile.threat.damage,
            Effect::ExtraDamage(amount) => {
                let lacking = if target.profile.has_defences { hp } else { hp - own_mean() };
                (amount.mean * if act.critical { 2.0 } else { 1.0 }).min(lacking.max(0.0))
            }
            Effect::DamageInstead(amount) => amount.mean - own_mean(),
            Effect::Counter(counter) => {
                let level = act.cause.level.unwrap_or(0);
                let chance = counter.check.map_or(1.0, |bonus| {
                    ((11 + bonus - i64::from(level)) as f64 / 20.0).clamp(0.0, 1.0)
                });
                chance * 8.0 * f64::from(level)
            }
            _ => 0.0,
        }
    }

    fn save_worth(&self, save: &'a Save, act: &Act<'a>, sign: f64) -> f64 {
        let target = &self.all[act.target];
        if !target.is_alive() || self.is_inured(save, act) {
            return 0.0;
        }
        let mut odds = self.setup.save_odds(save, target.profile);
        let fails = odds.lands;
        let can_buy = || {
            self.powers(act.target, Trigger::FailSave)
                .any(|it| it.buys_success() && self.can_use(act.target, it))
        };
        let is_resisted = target.has(Trigger::FailSave)
            && !save.action.automatic
            && self.dreads(save, act)[0]
            && can_buy();
        let holds = if is_resisted { RESISTED * fails } else { fails };
        if act.power.level.is_some() {
            odds.lands = holds;
        }
        let mut worth = sign * self.damage_worth(odds, act);
        if save.spares {
            worth = worth.min(f64::from(target.hp - 1));
        }
        if !save.failed.is_empty() || !save.saved.is_empty() {
            let damage = if save.damage.is_empty() { act.damage } else { odds.damage[0] as i32 };
            let act = Act { damage, ..*act };
            let again = if save.action.automatic { 0.5 } else { fails };
            worth += holds * self.effects_worth(&save.failed, &act, again)
                + (1.0 - holds) * self.effects_worth(&save.saved, &act, 0.0);
        }
        worth
    }

    /// Those who stand are healed at half of their hit points, and with a spell at a third.
    fn healing_worth(&self, amount: &Amount, act: &Act) -> f64 {
        let patient = &self.all[act.target];
        let healed = amount.mean.min(patient.room_for(amount).into());
        if !patient.is_alive() || patient.is(Status::NO_HEALING) || healed <= 0.0 {
            0.0
        } else if patient.hp == 0 {
            // Less than a slot's price for each hit point, so the cheapest spell does the lifting.
            LIFT + HEALING / 2.0 * healed
        } else if patient.hp <= patient.max_hp / (2 + i32::from(act.power.level.is_some())) {
            HEALING * healed
        } else {
            0.0
        }
    }

    fn state_worth(&self, state: &'a State, act: &Act<'a>, fails: f64) -> f64 {
        let target = &self.all[act.target];
        let is_pure = state.rules.is_empty()
            && state.each_turn.is_empty()
            && state.worsens.is_empty()
            && !state.status.is_empty();
        let has_it = is_pure && target.status.contains(state.status)
            || !state.stacks && self.is_under(act.target, state.keys[0]);
        if !target.stands() || has_it || !self.can_take(state, act) {
            return 0.0;
        }
        let ends = state.ends;
        let mut rounds = match () {
            () if state.is_a_fall() => 1.0,
            () if ends.intersects(Ends::FLEETING) => 0.5,
            () if ends.intersects(Ends::BRIEF) || !state.worsens.is_empty() => 1.0,
            () if ends.intersects(Ends::SAVE | Ends::DAMAGE_SAVE) => 1.0 / (1.0 - fails.min(0.99)),
            () if ends.intersects(Ends::ESCAPE) => 1.5,
            () => f64::INFINITY,
        };
        if ends.contains(Ends::ROUNDS) {
            rounds = rounds.min(state.rounds.into());
        }
        let (horizon, threat) = (self.rounds_to_come(act.me), target.profile.threat);
        if !self.is_hostile(act) {
            // The user's own action has gone on it.
            let is_late = act.target == act.me && act.power.trigger == Trigger::Action;
            let granted = |power: &'a Power| {
                let share = match power.trigger {
                    // It stands in for a cantrip or an attack, and so gains only half.
                    Trigger::Action => 0.5,
                    Trigger::BonusAction | Trigger::TurnStart | Trigger::TurnEnd => 1.0,
                    _ => return 0.2 * threat.damage,
                };
                share * self.gross_worth(&Act::new(act.target, power)) * horizon / (1.0 + horizon)
            };
            let rounds = rounds.min(horizon + f64::from(u8::from(!is_late)));
            let form = state.form.map(|form| &self.setup.profiles[form]);
            let of_form = form.map_or(0.0, |it| {
                (it.threat.damage - threat.damage) * rounds
                    + HEALING * f64::from(it.creature.hp.min(target.max_hp - target.hp))
            });
            let gain =
                state.weight * threat.damage.max(1.0) + state.damage_per_hit * threat.hits.max(0.6);
            let foes_hp = self.sides[self.all[act.me].foes()].totals.hp as f64;
            let lasting = (gain * rounds).min(foes_hp - threat.damage).max(gain.min(TOKEN));
            return lasting
                + of_form
                + state.powers.iter().map(granted).sum::<f64>()
                    * rounds.min(1.0 + horizon).max(horizon);
        }
        let hp = f64::from(target.hp);
        if state.status.contains(Status::PETRIFIED) {
            return 1.5 * hp;
        }
        let [allies, foes] = [1 - target.side, target.side].map(|side| self.sides[side].totals);
        rounds = rounds.min(1.0 + horizon);
        // With nobody else to fight, the next blow frees it, or there is only waiting.
        if foes.active <= 1
            && state.status.intersects(Status::FRAGILE | Status::AWAY)
            && !state.status.contains(Status::CONTROLLED)
        {
            rounds = if state.status.contains(Status::AWAY) { 0.0 } else { rounds.min(0.5) };
        }
        // Stopping a share of the foes' damage is worth that share of one's own side's.
        let share = (threat.damage.max(1.0) / foes.threat.max(1.0)).min(1.0);
        let lost = -state.weight - state.damage_per_hit * threat.hits / threat.damage.max(1.0);
        let hindrance = if target.is(Status::SIDELINED) {
            0.0
        } else {
            // One who changes sides also does its damage for the other.
            let won = if state.status.contains(Status::CONTROLLED) { threat.damage } else { 0.0 };
            ((lost * share * allies.threat.max(1.0) + won) * rounds).min(hp)
        };
        hindrance
            + (rounds * self.effects_worth(&state.each_turn, act, fails)).min(hp)
            + fails * self.effects_worth(&state.worsens, act, fails)
            + self.effects_worth(&state.after, act, fails)
    }

    /// What a hold costs its bearer in a round. It is negative for one that helps.
    fn burden(&self, id: usize, hold: &Hold<'a>) -> f64 {
        let by_source = Act::new(hold.source, hold.power).on(id);
        let ticks = hold.state.each_turn.iter().filter(|it| matches!(it, Effect::Save(_)));
        // Without a map, a grapple alone keeps nobody from fighting.
        let weight = if hold.status == Status::GRAPPLED { 0.0 } else { hold.state.weight };
        ticks.map(|it| self.effect_worth(it, &by_source, 0.0)).sum::<f64>()
            - weight * self.all[id].profile.threat.damage.max(1.0)
    }

    pub(super) fn escape_worth(&self, me: usize, hold: &Hold<'a>) -> f64 {
        if !hold.state.ends.contains(Ends::ESCAPE) {
            return 0.0;
        }
        let chance = self
            .escape_check(me, hold)
            .map_or(1.0, |(roll, bonus, dc)| roll.ways_from(dc - bonus) / ALL_WAYS);
        // With nothing else to do, even a slight hold is worth a try.
        chance * (self.burden(me, hold) * self.rounds_to_come(me)).max(TOKEN / 2.0)
    }

    /// How many rounds the fight is likely to last after this one.
    fn rounds_to_come(&self, me: usize) -> f64 {
        let foes = self.all[me].foes();
        let [foes, allies] = [foes, 1 - foes].map(|side| &self.sides[side].totals);
        let to_win = foes.hp as f64 / allies.threat.max(1.0);
        let to_lose = (allies.hp as f64 / foes.threat.max(1.0)).max(1.5);
        let allowed = self.setup.terms.max_rounds.saturating_sub(self.round);
        (to_win.min(to_lose) - 1.0).min(allowed.into()).clamp(0.0, HORIZON)
    }
}
