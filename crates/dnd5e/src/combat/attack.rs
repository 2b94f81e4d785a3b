//! An attack: its roll, the reactions to it, its damage, and what comes with a hit.

use oddsmith_core::Phrase;

use super::{
    conditions::Hold,
    fight::Fight,
    power::{Effect, Strike},
    state::Status,
    transcript::Log,
};
use crate::{
    creature::Attack,
    dice::{DamageType, Dice},
    fighter::{Ability, Condition, CreatureType, Mastery, Rank, Roll, Trait},
    rules::{self, AttackRoll, Pool},
};

/// What the Shield spell adds to armour class.
const SHIELD: i32 = 5;

/// One attack roll, from when its d20 is chosen.
#[derive(Clone, Copy)]
struct Swing<'a> {
    me: usize,
    target: usize,
    strike: &'a Strike,
    roll: Roll,
    /// Whether it is Cleave's second attack, which adds no ability modifier to its damage.
    cleaving: bool,
}

impl<'a, L: Log> Fight<'a, L> {
    /// The turn's attacks, and those that go with them as a bonus action.
    #[inline]
    pub(super) fn attack_action(&mut self, me: usize) {
        let profile = self.all[me].profile;
        self.attacks(me, &profile.attacks);
    }

    #[inline]
    pub(super) fn attacks(&mut self, me: usize, strikes: &'a [Strike]) {
        let foes = 1 - self.all[me].profile.side;
        let has_bonus_action = self.turn.bonus_action;
        for strike in strikes {
            let attack = &strike.attack;
            if attack.bonus_action && !has_bonus_action {
                continue;
            }
            for _ in 0..attack.count {
                let ki = &mut self.all[me].supplies.ki;
                if self.lineups[foes].standing() == 0 || attack.ki > *ki {
                    break;
                }
                *ki -= attack.ki;
                self.turn.bonus_action &= !attack.bonus_action;
                let target = self.pick_target(me, attack.ranged, &strike.odds);
                self.attack(Swing { me, target, strike, roll: attack.roll, cleaving: false });
            }
        }
    }

    #[inline]
    fn attack(&mut self, mut swing: Swing<'a>) {
        let Swing { me, target, strike, .. } = swing;
        let attack = &strike.attack;
        let (attacker, defender) = (&self.all[me], &self.all[target]);
        let (blessed, mut ac) = (attacker.is(Status::BLESSED), defender.profile.creature.ac);
        // Most attacks meet no condition and no feature, and need not ask after each of them.
        let is_altered = !(attacker.status | defender.status).is_empty()
            | attacker.profile.alters_attacks
            | defender.profile.alters_attacks;
        if is_altered {
            swing.roll = self.attack_roll(swing);
            ac += SHIELD * i32::from(self.all[target].is(Status::SHIELDED));
        }
        let (natural, extra) =
            self.roller.test(swing.roll, attack.to_hit, &strike.to_hit_dice, blessed);
        let rules = self.setup.terms.rules;
        let mut result = rules.attack_roll(attack, natural, extra, ac);
        if is_altered && result == AttackRoll::Hit {
            let misses = |ac| rules.attack_roll(attack, natural, extra, ac) == AttackRoll::Miss;
            if let Some(raised) = self.deflect(target, attack, ac, misses) {
                (result, ac) = (AttackRoll::Miss, raised);
            } else if !attack.ranged && self.all[target].is(Status::HELPLESS) {
                result = AttackRoll::Critical;
            }
        }
        let line = |code: &str, test: &str| {
            Phrase::new(code).with("what", strike.name.clone()).with("roll", test).with("ac", ac)
        };
        let (hit, critical) = (result != AttackRoll::Miss, result == AttackRoll::Critical);
        if !hit && strike.miss.is_empty() {
            return self.say(me, Some(target), |transcript| line("combat.miss", &transcript.test));
        }
        let mut dodged = false;
        if !hit {
            self.roller.roll(&strike.miss);
        } else if is_altered {
            self.roll_with_features(swing, critical);
            dodged = self.dodge(target);
        } else {
            self.roller.roll(&strike.hit[0][usize::from(critical)]);
        }
        let wound = self.wound(me, target, Some(attack), if dodged { 2 } else { 1 }, critical);
        let rolled = self.roller.total();
        self.say(me, Some(target), |transcript| {
            let code = match result {
                AttackRoll::Miss => "combat.graze",
                AttackRoll::Hit => "combat.hit",
                AttackRoll::Critical => "combat.crit",
            };
            let line = line(code, &transcript.test).with("damage", wound.damage);
            line.with("dice", transcript.dice(rolled, wound.damage))
        });
        self.suffer(target, wound);
        if hit && (is_altered || strike.on_hit.is_some() || strike.exposes) {
            self.after_hit(swing, wound.damage);
        }
    }

    /// The d20 for an attack, given all that helps and hinders it. It spends what lasts one attack.
    fn attack_roll(&mut self, Swing { me, target, strike, .. }: Swing) -> Roll {
        let melee = !strike.attack.ranged;
        let attacker = &mut self.all[me];
        if melee
            && self.turn.is_own
            && attacker.has(Trait::Reckless)
            && !attacker.is(Status::RECKLESS)
        {
            attacker.status |= Status::RECKLESS;
            self.note(me, "combat.reckless");
        }
        let (attacker, defender) = (&self.all[me], &self.all[target]);
        let vexing = attacker.is(Status::VEXING) && usize::from(attacker.vexed) == target;
        let advantage = vexing
            || defender.is(Status::EASY_TO_HIT)
            || melee && defender.is(Status::PRONE)
            || melee && self.turn.is_own && attacker.is(Status::RECKLESS)
            || melee && attacker.has(Trait::BloodFrenzy) && defender.hp < defender.max_hp()
            || attacker.has(Trait::PackTactics) && self.has_ally_in_front(me);
        let disadvantage =
            attacker.is(Status::ATTACKS_BADLY) || !melee && defender.is(Status::PRONE);
        if vexing {
            self.all[me].status -= Status::VEXING;
        }
        self.all[me].status -= Status::SAPPED;
        self.all[target].status -= Status::EXPOSED;
        strike.attack.roll.with(advantage, disadvantage)
    }

    pub(super) fn has_ally_in_front(&self, me: usize) -> bool {
        let creature = &self.all[me];
        let in_front = self.lineups[creature.profile.side].standing_in_front();
        in_front > usize::from(creature.rank() == Rank::Front)
    }

    /// Parries or casts Shield if that turns a hit into a miss, and gives the armour class then.
    fn deflect(
        &mut self,
        id: usize,
        attack: &Attack,
        ac: i32,
        misses: impl Fn(i32) -> bool,
    ) -> Option<i32> {
        let defender = &mut self.all[id];
        if !defender.can_react() {
            return None;
        }
        let parried = ac + defender.profile.creature.features.parry;
        if !attack.ranged && misses(parried) {
            defender.status |= Status::REACTED;
            self.note(id, "combat.parries");
            return Some(parried);
        }
        let shield = *defender.profile.shields.iter().find(|&&power| defender.can_afford(power))?;
        misses(ac + SHIELD).then(|| {
            self.use_power(id, shield);
            ac + SHIELD
        })
    }

    fn dodge(&mut self, id: usize) -> bool {
        let dodges = self.all[id].has(Trait::UncannyDodge) && self.all[id].can_react();
        if dodges {
            self.all[id].status |= Status::REACTED;
            self.note(id, "combat.uncanny_dodge");
        }
        dodges
    }

    /// Rolls a hit's damage, with all the dice that the attacker's features add.
    fn roll_with_features(&mut self, swing: Swing, critical: bool) {
        let Swing { me, strike, .. } = swing;
        let (attack, profile) = (&strike.attack, self.all[me].profile);
        let (creature, kind) = (&profile.creature, attack.damage.first_kind());
        // A spell's attacks and legendary ones get none of the dice that go with the Attack action.
        let is_own = profile.attacks.as_ptr_range().contains(&std::ptr::from_ref(strike));
        let savage = is_own && creature.savage_attacker && self.turn.savage_attacker;
        self.turn.savage_attacker &= !savage;
        self.roller.roll(&strike.hit[usize::from(savage)][usize::from(critical)]);
        if swing.cleaving {
            self.roller.add(&Pool::flat(-attack.damage.bonus().max(0), kind));
        }
        if self.all[me].is(Status::MARKING)
            && let Some(power) = self.all[me].concentration
            && let Effect::Mark(own_kind) = profile.powers[usize::from(power)].effect
        {
            self.add_pool(Pool::dice(1, 6, own_kind.or(kind)), critical);
        }
        if !is_own {
            return;
        }
        if let Some(dice) = &creature.first_hit
            && self.turn.first_hit
            && self.may_sneak(me, swing.roll)
        {
            self.turn.first_hit = false;
            self.add_dice(dice, kind, critical);
        }
        for (index, rider) in creature.riders.iter().enumerate() {
            if self.all[me].supplies.riders[index] > 0 {
                self.all[me].supplies.riders[index] -= 1;
                self.add_dice(&rider.damage, kind, critical);
            }
        }
        if !attack.ranged && self.all[me].is(Status::RAGING) {
            self.roller.add(&Pool::flat(creature.features.rage_damage, kind));
        }
        if !attack.ranged && creature.has(Trait::DivineSmite) {
            self.smite(swing, critical);
        }
    }

    pub(super) fn may_sneak(&self, me: usize, roll: Roll) -> bool {
        !self.all[me].has(Trait::SneakAttack)
            || matches!(roll, Roll::Advantage | Roll::Elven)
            || roll == Roll::Normal && self.has_ally_in_front(me)
    }

    fn smite(&mut self, Swing { me, target, .. }: Swing, critical: bool) {
        let Some(level) = self.choose_smite(me, target, critical) else {
            return;
        };
        self.all[me].spend_slot(level);
        let kind = self.all[target].profile.creature.features.creature_type;
        let unholy = matches!(kind, CreatureType::Undead | CreatureType::Fiend);
        let count = (1 + i32::from(level)).min(5) + i32::from(unholy);
        self.add_pool(Pool::dice(count, 8, Some(DamageType::Radiant)), critical);
        self.say(me, None, |_| Phrase::new("combat.smites").with("level", level));
    }

    fn add_dice(&mut self, dice: &Dice, kind: Option<DamageType>, critical: bool) {
        rules::pools(dice, kind, None).for_each(|pool| self.add_pool(pool, critical));
    }

    fn add_pool(&mut self, pool: Pool, critical: bool) {
        if !critical {
            return self.roller.add(&pool);
        }
        for pool in self.setup.terms.rules.critical.apply(pool).iter().flatten() {
            self.roller.add(pool);
        }
    }

    fn after_hit(&mut self, swing: Swing<'a>, damage: i32) {
        let Swing { me, target, strike, .. } = swing;
        if self.all[target].stands() {
            self.all[target].status.set(Status::EXPOSED, strike.exposes);
            self.apply_mastery(swing, damage);
            if let Some(save) = &strike.on_hit
                && self.pays_for(me, target, &save.action)
            {
                self.roller.roll(&save.damage);
                self.force_save(me, target, save, false);
            }
        }
        let defender = &self.all[target];
        if strike.attack.mastery == Some(Mastery::Cleave)
            && self.turn.cleave
            && let Some(target) =
                self.lineups[defender.profile.side].beside(target, defender.rank())
            && !self.is_over()
        {
            self.turn.cleave = false;
            self.attack(Swing { target, roll: strike.attack.roll, cleaving: true, ..swing });
        }
    }

    fn apply_mastery(&mut self, Swing { me, target, strike, .. }: Swing, damage: i32) {
        match strike.attack.mastery {
            Some(Mastery::Vex) if damage > 0 => {
                let attacker = &mut self.all[me];
                attacker.status = (attacker.status | Status::VEXING) - Status::VEX_ENDING;
                attacker.vexed = target as u16;
            }
            Some(Mastery::Sap) => self.all[target].status |= Status::SAPPED,
            Some(Mastery::Topple) if self.all[target].can_suffer(Condition::Prone) => {
                let dc = strike.attack.mastery_dc;
                let saved = self.saving_throw(target, Ability::Con, dc, false);
                self.say(target, None, |transcript| {
                    let code = if saved { "combat.keeps_footing" } else { "combat.toppled" };
                    Phrase::new(code).with("roll", transcript.test.as_str()).with("dc", dc)
                });
                if !saved {
                    self.impose(target, Condition::Prone, Hold::UNUSED);
                }
            }
            _ => {}
        }
    }
}
