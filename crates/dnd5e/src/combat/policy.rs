//! What a creature chooses to do.
//!
//! Every choice is given a worth, in hit points of damage, and the creature takes the one that is
//! worth most. Of equals it takes its attacks, and then the first listed.

use super::{
    fight::Fight,
    odds::Odds,
    power::{Aim, Effect, Healing, Power, Repeat, Save, Strike},
    setup::{Side, Terms},
    state::{Combatant, Status},
    transcript::Log,
};
use crate::{
    creature::Action,
    fighter::{Area, Condition, CreatureType, Roll, Takes, Until},
};

/// Lifting a dropped ally comes before anything else.
const LIFT: f64 = 10_000.0;
/// What a slot must gain over a free choice, for each of its levels.
const SLOT_PRICE: f64 = 1.5;
/// A creature plans for no more rounds than these after the present one.
const HORIZON: f64 = 3.0;
/// What a hit point healed is worth.
const HEALING: f64 = 0.6;
/// The share by which Bless raises an ally's damage, with something for its saves.
const BLESSING: f64 = 0.25;
/// What a failed save is worth against Legendary Resistance, which it only wears down.
const RESISTED: f64 = 0.3;

#[derive(Debug, Clone, Copy)]
pub(super) enum Choice {
    Bonus(usize),
    Action(usize),
    Attacks,
}

/// The best of some powers so far, or what they must beat.
#[derive(Clone, Copy)]
struct Best {
    power: Option<usize>,
    worth: f64,
}

impl Best {
    fn above(worth: f64) -> Self {
        Self { power: None, worth }
    }

    fn offer(&mut self, power: usize, worth: f64) {
        // The margin keeps rounding from deciding between equals.
        if worth > self.worth * (1.0 + 1e-12) {
            *self = Self { power: Some(power), worth };
        }
    }
}

/// How much of a foe's part in the fight a condition takes away, or lays open.
fn severity(condition: Condition) -> f64 {
    match condition {
        Condition::Paralyzed | Condition::Unconscious => 1.5,
        Condition::Stunned => 1.25,
        Condition::Incapacitated => 1.0,
        Condition::Blinded | Condition::Restrained => 0.6,
        Condition::Poisoned | Condition::Frightened => 0.35,
        Condition::Prone => 0.25,
    }
}

impl Combatant<'_> {
    /// Shares the slots out evenly over this fight and those that they must last for.
    pub(super) fn ration_slots(&mut self, terms: &Terms) {
        let rests = self.profile.creature.features.spellcasting.short_rest;
        let later = if rests { terms.fights_before_rest } else { terms.fights_to_come };
        let levels: u32 = (1..).zip(self.supplies.slots).map(|(l, n)| l * u32::from(n)).sum();
        self.slot_ration = levels.div_ceil(1 + later) as i16;
    }

    /// Whether it would spend Indomitable on a failed save.
    pub(super) fn would_roll_again(&self, save: &Save) -> bool {
        self.supplies.indomitable > 0 && self.dreads(save)
    }

    /// Whether it would spend a Legendary Resistance. Against what is no spell it does so for any
    /// harm, as in the exact duel.
    pub(super) fn would_resist(&self, save: &Save) -> bool {
        self.supplies.legendary_resistances > 0
            && !save.action.automatic
            && (self.dreads(save) || !save.is_spell && self.damage_from(save) > 0.0)
    }

    /// Whether failing would do worse than knock it prone, or cost a third of its hit points.
    fn dreads(&self, save: &Save) -> bool {
        save.action.condition.is_some_and(|c| c != Condition::Prone && !self.is_immune(c))
            || 3.0 * self.damage_from(save) >= f64::from(self.hp.max(1))
    }

    fn damage_from(&self, save: &Save) -> f64 {
        save.odds[self.profile.group].damage[0]
    }
}

impl<'a, L: Log> Fight<'a, L> {
    /// The target of something that has these `odds` against each group of foes.
    #[inline]
    pub(super) fn pick_target(&mut self, me: usize, ranged: bool, odds: &[Odds]) -> usize {
        let foes = &mut self.lineups[1 - self.all[me].profile.side];
        let picked = foes.pick(ranged, |n| self.roller.unseen(n));
        self.reconsider(me, picked, ranged, odds)
    }

    /// A character passes over a sleeper, and a foe that it cannot harm, while another is in reach.
    #[inline]
    fn reconsider(&self, me: usize, picked: usize, ranged: bool, odds: &[Odds]) -> usize {
        let profile = self.all[me].profile;
        let harms = |id: usize| odds[self.all[id].profile.group].damage[0] > 0.0;
        let is_wanted = |id: usize| harms(id) && !self.all[id].is(Status::ASLEEP);
        if profile.creature.features.level.is_none() || is_wanted(picked) {
            return picked;
        }
        let foes = &self.lineups[1 - profile.side];
        foes.next_of(ranged, is_wanted).or_else(|| foes.next_of(ranged, harms)).unwrap_or(picked)
    }

    /// The foe that [`pick_target`](Self::pick_target) would give, or might, and the odds against it.
    fn prospect(&self, me: usize, ranged: bool, odds: &[Odds]) -> (usize, Odds) {
        let target = self.reconsider(me, self.likely_target(me, ranged), ranged, odds);
        (target, odds[self.all[target].profile.group])
    }

    /// What to do next with what is left of the turn.
    pub(super) fn choose(&self, me: usize) -> Choice {
        let creature = &self.all[me];
        let profile = creature.profile;
        if profile.powers.is_empty() {
            return Choice::Attacks;
        }
        let of_bonus_attacks = self.attacks_worth(me, &profile.attacks, true);
        let of_attacks = self.attacks_worth(me, &profile.attacks, false) + self.extras_worth(me);
        // A spell cast as a bonus action rules out any other but a cantrip. So each kind of action
        // has two bests: of all, and of what goes with any choice of the other kind.
        let [mut action, mut modest_action] = [Best::above(of_attacks + of_bonus_attacks); 2];
        let [mut bonus, mut modest_bonus] = [Best::above(of_bonus_attacks); 2];
        for (index, power) in profile.powers.iter().enumerate() {
            let again = creature.sustains(index);
            let (takes, is_cast) = match (again, power.repeat) {
                (true, Some(Repeat::Takes(takes))) => (takes, false),
                (false, _) if creature.can_afford(index) => (power.takes, power.level > Some(0)),
                _ => continue,
            };
            let (any, modest) = match takes {
                _ if is_cast && !self.turn.may_cast => continue,
                Takes::Action => (&mut action, &mut modest_action),
                Takes::Bonus if self.turn.bonus_action => (&mut bonus, &mut modest_bonus),
                _ => continue,
            };
            let worth = if again { self.effect_worth(me, power) } else { self.worth(me, power) };
            any.offer(index, worth);
            if !is_cast {
                modest.offer(index, worth);
            }
        }
        if modest_action.worth + bonus.worth < action.worth + modest_bonus.worth {
            bonus = modest_bonus;
        }
        match (bonus.power, action.power) {
            (Some(power), _) => Choice::Bonus(power),
            (None, Some(power)) => Choice::Action(power),
            (None, None) => Choice::Attacks,
        }
    }

    /// The legendary action that does most for its cost, unless the legendary attacks do.
    pub(super) fn choose_legendary(&self, me: usize) -> Option<usize> {
        let creature = &self.all[me];
        let (profile, left) = (creature.profile, creature.legendary_actions);
        // With fewer foes than actions, some would go unspent anyway.
        let least = f64::from(left) / self.lineups[1 - profile.side].standing() as f64;
        let per_action = |worth: f64, cost: u8| worth / f64::from(cost).max(least);
        let cost = profile.creature.features.legendary_cost;
        let of_attacks =
            per_action(self.attacks_worth(me, &profile.legendary_attacks, false), cost);
        let mut best = Best::above(if cost <= left { of_attacks } else { 0.0 });
        for (index, power) in profile.powers.iter().enumerate() {
            if power.takes == Takes::Legendary && creature.can_afford(index) {
                best.offer(index, per_action(self.worth(me, power), power.cost.legendary));
            }
        }
        best.power
    }

    /// The heal that is worth most between two fights, if any is worth its cost.
    pub(super) fn choose_healing(&self, me: usize) -> Option<usize> {
        let creature = &self.all[me];
        let mut best = Best::above(0.0);
        for (index, power) in creature.profile.powers.iter().enumerate() {
            let runs_out = power.cost.slot || power.cost.uses.is_some();
            if matches!(power.effect, Effect::Heal(_)) && runs_out && creature.can_afford(index) {
                best.offer(index, self.worth(me, power));
            }
        }
        best.power
    }

    /// The slot for a Divine Smite, unless the dice already rolled will drop the target.
    pub(super) fn choose_smite(&self, me: usize, target: usize, critical: bool) -> Option<u8> {
        let lacking = self.all[target].hp - self.roller.total();
        let is_needed = lacking > 0 || self.all[target].profile.has_defences;
        let held = (1..).zip(self.all[me].supplies.slots).filter(|&(_, left)| left > 0);
        // A level adds a d8, and none past the fourth adds anything.
        let suffices = |level: u8| level >= 4 || 4 * (1 + i32::from(level)) >= lacking;
        let mut levels = held.map(|(level, _)| level);
        let level =
            levels.clone().find(|&level| suffices(level)).or_else(|| levels.by_ref().last());
        level.filter(|_| is_needed && (critical || self.may_spend_slot(me)))
    }

    /// Spends the ki that a hit's further effect costs, if it has one and would do any good.
    pub(super) fn pays_for(&mut self, me: usize, target: usize, action: &Action) -> bool {
        let (foe, threat) = (&self.all[target], self.all[me].profile.threat);
        // It does none to a foe that the next blow or two will drop.
        let is_wasted = action.condition.is_some_and(|c| !foe.can_suffer(c))
            || f64::from(foe.hp) < threat / 2.0;
        let ki = &mut self.all[me].supplies.ki;
        let pays = action.ki == 0 || action.ki <= *ki && !is_wasted;
        if pays {
            *ki -= action.ki;
        }
        pays
    }

    /// Calls `visit` with each foe that a save would fall on.
    pub(super) fn each_caught(&self, me: usize, save: &Save, mut visit: impl FnMut(usize)) {
        let targets = save.action.targets;
        match save.aim {
            Aim::Target => visit(self.prospect(me, true, &save.odds).0),
            Aim::Area => self.in_area(me, targets).for_each(visit),
            Aim::Strongest => {
                let is_open = |&id: &usize| {
                    let foe = &self.all[id];
                    let kind = foe.profile.creature.features.creature_type;
                    foe.stands()
                        && !foe.is(Status::CANNOT_ACT - Status::SURPRISED)
                        && save.only.is_none_or(|only| only == kind)
                        && save.action.condition.is_none_or(|condition| foe.can_suffer(condition))
                };
                let by_threat = self.foes(me).by_threat.iter().copied();
                by_threat.filter(is_open).take(targets).for_each(visit);
            }
        }
    }

    /// The foes in the area of Sleep that it can take.
    pub(super) fn sleepers(&self, me: usize) -> impl Iterator<Item = usize> + Clone {
        self.in_area(me, Area::Sphere.targets(20) as usize).filter(|&id| {
            let foe = &self.all[id];
            let kind = foe.profile.creature.features.creature_type;
            foe.can_suffer(Condition::Unconscious)
                && !matches!(kind, CreatureType::Undead | CreatureType::Construct)
        })
    }

    /// The most dangerous foe that has no more than `hp` hit points.
    pub(super) fn strongest_within(&self, me: usize, hp: i32) -> Option<usize> {
        self.foes(me).by_threat.iter().copied().find(|&id| (1..=hp).contains(&self.all[id].hp))
    }

    /// The allies that Bless would go to: those who do most damage.
    pub(super) fn unblessed(&self, me: usize, targets: usize) -> impl Iterator<Item = usize> {
        let allies = self.allies(me).by_threat.iter().copied();
        allies
            .filter(|&id| self.all[id].stands() && !self.all[id].is(Status::BLESSED))
            .take(targets)
    }

    /// Whom a heal can reach.
    pub(super) fn patients(&self, me: usize, healing: &Healing) -> std::ops::Range<usize> {
        if healing.self_only { me..me + 1 } else { self.allies(me).ids.clone() }
    }

    pub(super) fn can_gain(&self, id: usize, healing: &Healing) -> bool {
        let patient = &self.all[id];
        if healing.temporary {
            patient.stands() && patient.temp_hp == 0
        } else {
            patient.is_fallen() || patient.stands() && patient.hp < patient.max_hp()
        }
    }

    /// What a power is worth to begin, less the price of its slot.
    fn worth(&self, me: usize, power: &Power) -> f64 {
        let creature = &self.all[me];
        let is_busy = match power.concentration {
            true => creature.concentration.is_some(),
            false => power.repeat.is_some() && creature.lasting.is_some(),
        };
        if is_busy || power.level.is_some() && creature.is(Status::RAGING) {
            return 0.0;
        }
        let once = self.effect_worth(me, power);
        let worth = match power.repeat {
            None => once,
            // Later uses of the action stand in for a cantrip or an attack, so gain only half.
            Some(Repeat::Takes(Takes::Action)) => once * (1.0 + self.rounds_to_come(me) / 2.0),
            Some(_) => once * (1.0 + self.rounds_to_come(me)),
        };
        match power.slot() {
            None => worth,
            Some(_) if worth < LIFT && !self.may_spend_slot(me) => 0.0,
            Some(level) => worth - SLOT_PRICE * f64::from(level),
        }
    }

    /// A caster keeps to its ration until an ally is down, and a healer keeps its last slot for one.
    fn may_spend_slot(&self, me: usize) -> bool {
        let creature = &self.all[me];
        let (allies, standing) = (self.allies(me), self.lineups[creature.profile.side].standing());
        let is_kept =
            creature.profile.heals_with_slots && standing > 1 && creature.slots_left() == 1;
        !is_kept && (creature.slot_ration > 0 || standing < allies.ids.len())
    }

    fn effect_worth(&self, me: usize, power: &Power) -> f64 {
        // A spell is not spent on damage past a foe's hit points. An action goes by its mean
        // alone, as in the exact duel.
        let is_spell = power.level.is_some();
        let foes_hp = self.hp_left[1 - self.all[me].profile.side] as f64;
        match &power.effect {
            Effect::Attacks(strikes) => {
                let of_strike = |strike: &Strike| {
                    let (foe, odds) = self.prospect(me, strike.attack.ranged, &strike.odds);
                    f64::from(strike.attack.count)
                        * odds.mean_within(self.all[foe].hp.max(1).into())
                };
                strikes.iter().map(of_strike).sum::<f64>().min(foes_hp)
            }
            Effect::Saves(saves) => {
                let mut worth = 0.0;
                for save in saves {
                    self.each_caught(me, save, |id| worth += self.save_worth(me, id, save));
                }
                if is_spell { worth.min(foes_hp) } else { worth }
            }
            Effect::Heal(healing) => self.healing_worth(me, healing, is_spell),
            &Effect::Bless(targets) => {
                let threat: f64 =
                    self.unblessed(me, targets).map(|id| self.all[id].profile.threat).sum();
                BLESSING * threat * self.rounds_to_come(me)
            }
            Effect::Mark(_) => {
                let group = self.all[self.likely_target(me, true)].profile.group;
                let hits = |s: &Strike| f64::from(s.attack.count) * s.odds[group].lands;
                let hits: f64 = self.all[me].profile.attacks.iter().map(hits).sum();
                let wanted = foes_hp - self.attacks_worth(me, &self.all[me].profile.attacks, false);
                (3.5 * hits.max(0.6) * (1.0 + self.rounds_to_come(me))).min(wanted)
            }
            Effect::Sleep(dice) => {
                let awake = self.sleepers(me).filter(|&id| !self.all[id].is(Status::MOTIONLESS));
                // The dice reach five sixths of their mean about three times in four.
                let (dice, hp) = (dice.mean() / 1.2, awake.map(|id| f64::from(self.all[id].hp)));
                let covered = |sum: f64, hp: f64| if sum + hp <= dice { sum + hp } else { sum };
                // A sleeper is out of the fight only until it is struck.
                0.9 * hp.fold(0.0, covered)
            }
            &Effect::Kill(most) => self.strongest_within(me, most).map_or(0.0, |id| {
                // One who would only have dropped is past healing too.
                let foe = &self.all[id];
                f64::from(
                    foe.hp + foe.max_hp() * i32::from(foe.profile.creature.features.death_saves),
                )
            }),
            Effect::Shield => 0.0,
        }
    }

    fn save_worth(&self, me: usize, target: usize, save: &Save) -> f64 {
        let foe = &self.all[target];
        let (mut odds, hp) = (save.odds[foe.profile.group], f64::from(foe.hp));
        let (fails, taken_hold) = (odds.lands, if foe.would_resist(save) { RESISTED } else { 1.0 });
        let damage = if save.is_spell {
            odds.lands *= taken_hold;
            odds.mean_within(hp)
        } else {
            odds.mean()
        };
        let is_free = !foe.is(Status::CANNOT_ACT - Status::SURPRISED);
        let Some(condition) = save.action.condition.filter(|&c| is_free && foe.can_suffer(c))
        else {
            return damage;
        };
        let rounds = match (condition, save.action.until) {
            (Condition::Prone, _) => 1.0,
            (_, Until::Rounds(rounds)) => rounds as f64,
            _ if save.yields_to_damage => 1.0,
            (_, Until::Save) if save.action.automatic => 2.0,
            (_, Until::Save) => 1.0 / (1.0 - fails),
            (_, Until::End) => f64::INFINITY,
        };
        // Stopping a share of the foes' damage is worth that share of one's own side's.
        let share = foe.profile.threat.max(1.0) / self.foes(me).threat.max(1.0);
        let per_round = severity(condition) * share * self.allies(me).threat.max(1.0);
        let hindrance = (per_round * rounds.min(1.0 + self.rounds_to_come(me))).min(hp);
        damage + fails * taken_hold * hindrance
    }

    /// Those who stand are healed at half of their hit points, and with a spell at a third.
    fn healing_worth(&self, me: usize, healing: &Healing, is_spell: bool) -> f64 {
        let (mut lifted, mut treated, mut healed) = (0, 0, 0.0);
        for patient in self.patients(me, healing).filter(|&id| self.can_gain(id, healing)) {
            let patient = &self.all[patient];
            let is_low = patient.hp * (2 + i32::from(is_spell)) <= patient.max_hp();
            let lacking = f64::from(patient.max_hp() - patient.hp);
            lifted += usize::from(patient.is_fallen() && healing.mean > 0.0);
            if (is_low || healing.temporary) && treated < healing.targets {
                treated += 1;
                healed += if healing.temporary { healing.mean } else { healing.mean.min(lacking) };
            }
        }
        match lifted.min(healing.targets) {
            0 => HEALING * healed,
            // Less than a slot's price for each hit point, so the cheapest spell does the lifting.
            lifted => LIFT * lifted as f64 + HEALING / 2.0 * healed,
        }
    }

    /// The mean damage of those of the strikes that take the bonus action, or of the others.
    fn attacks_worth(&self, me: usize, strikes: &[Strike], bonus_action: bool) -> f64 {
        let is_made = |strike: &&Strike| {
            strike.attack.bonus_action == bonus_action
                && (!bonus_action || self.turn.bonus_action)
                && strike.attack.ki <= self.all[me].supplies.ki
        };
        let mean = |strike: &Strike| {
            let (_, odds) = self.prospect(me, strike.attack.ranged, &strike.odds);
            f64::from(strike.attack.count) * odds.mean()
        };
        strikes.iter().filter(is_made).map(mean).sum()
    }

    /// What `first_hit` and the riders would add to the turn's attacks.
    fn extras_worth(&self, me: usize) -> f64 {
        let creature = &self.all[me];
        let first = creature.profile.attacks.first().map(|strike| &strike.attack);
        let (ranged, roll) =
            first.map_or((false, Roll::Normal), |first| (first.ranged, first.roll));
        let extras =
            &creature.profile.extras[self.all[self.likely_target(me, ranged)].profile.group];
        let riders = extras.riders.iter().zip(creature.supplies.riders);
        let riders: f64 = riders.map(|(by_uses, left)| by_uses[usize::from(left)]).sum();
        riders
            + if self.turn.first_hit && self.may_sneak(me, roll) { extras.first_hit } else { 0.0 }
    }

    /// How many rounds the foes are likely to last after this one.
    fn rounds_to_come(&self, me: usize) -> f64 {
        let foes_hp = self.hp_left[1 - self.all[me].profile.side] as f64;
        (foes_hp / self.allies(me).threat.max(1.0) - 1.0).clamp(0.0, HORIZON)
    }

    fn likely_target(&self, me: usize, ranged: bool) -> usize {
        self.lineups[1 - self.all[me].profile.side].likely(ranged)
    }

    fn in_area(&self, me: usize, targets: usize) -> impl Iterator<Item = usize> + Clone {
        let ids = self.first_target[1 - self.all[me].profile.side]..self.foes(me).ids.end;
        ids.filter(|&id| self.is_target(id)).take(targets)
    }

    fn allies(&self, me: usize) -> &'a Side {
        &self.setup.sides[self.all[me].profile.side]
    }

    fn foes(&self, me: usize) -> &'a Side {
        &self.setup.sides[1 - self.all[me].profile.side]
    }
}
