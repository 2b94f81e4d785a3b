//! What goes on at a steady rate between two events: attacks, burns, healing and movement.

use crate::{
    Side, Status,
    data::Impairment,
    fight::{
        damage::Mix,
        intent::Intent,
        ledger::Worth,
        rules::{
            DANGER, DRAWN, FOOTWORK, GETAWAY, HELD_FIRE, HURT, JOINING, KITING, LEAST_ATTENTION,
            SAFE, UNHARRIED, WARY,
        },
        scene::{Scene, casting::pinned},
        spell::{CLOSEST, Trigger},
        status::{Impairments, Statuses},
        team::Enemy,
        timed::Lasting,
        unit::{Action, TINY, Unit},
    },
};

/// The longest that the two go without a look at their mana and their summons.
const LONGEST_STEP: f64 = 1.0;
/// The shortest step towards a mark of health, which a barrier may keep out of reach.
const SHORTEST_STEP: f64 = 0.02;

/// However fast the enemy, a hero in reach attacks for this share of the time.
const LEAST_CONTACT: f64 = 0.15;

/// The shares of the other enemies who stand within a cleave of the foe, and within a chain's jump.
const BESIDE: f64 = 0.25;
const IN_CHAIN: f64 = 0.4;
/// The share of a hero's illusions and summons that a cleave on the hero reaches.
const AROUND: f64 = 0.8;

/// What one of the two does each second. Damage is before the other's defences.
#[derive(Clone, Copy, Default)]
struct Offence {
    is_attacking: bool,
    swings: f64,
    hits: f64,
    /// What lifesteal is a share of.
    attacks: Mix,
    /// What spell lifesteal is a share of.
    spells: Mix,
    /// That of illusions and summons.
    minions: Mix,
    /// The part of the spells that reaches the other's illusions and summons too.
    area: Mix,
    /// What cleaves from the attacks, and what each jump of their chains deals.
    cleft: f64,
    chained: f64,
    mana_spent: f64,
    mana_burned: f64,
    /// The hero's, on the other enemies.
    spread: Worth,
}

impl Offence {
    fn total(&self) -> Mix {
        self.attacks + self.spells + self.minions
    }
}

/// What one of the two takes and regains each second.
#[derive(Clone, Copy, Default)]
struct Rates {
    raw: Mix,
    taken: Mix,
    healing: f64,
    mana: f64,
    /// The damage to each of its illusions and summons, and the seconds until one of them dies.
    to_summons: f64,
    summons_last: f64,
}

impl Scene<'_> {
    /// Plays on to the next event.
    pub(super) fn flow(&mut self, intents: [Intent; 2]) {
        const SIDES: [Side; 2] = [Side::Hero, Side::Enemy];
        SIDES.into_iter().for_each(|side| self.aim(side, intents[side as usize]));
        let impairments = SIDES.map(|side| self.impairments(side));
        let mut offences =
            SIDES.map(|side| self.attacks(side, intents[side as usize], &impairments));
        for side in SIDES {
            let attacked = offences[side.other() as usize].swings / self.team.attack_rate;
            self.add_lasting(side, attacked, &mut offences[side as usize]);
        }
        let (rates, usual_help) = self.rates(&mut offences, &impairments);
        let closing = self.closing_speed(&intents, &impairments);

        let mut until = self.next_timed_event().min(intents[0].wake_at).min(intents[1].wake_at);
        for side in SIDES {
            let (unit, at) = (self.unit(side), side as usize);
            until = until.min(self.now + unit.next_change(self.now, &rates[at], offences[at].hits));
        }
        let marks = [intents[0].next_range, intents[1].next_range, JOINING];
        let mark = marks.into_iter().filter(|&mark| mark < self.gap - TINY).fold(0.0, f64::max);
        let foe_range = self.foe.figures.attack_range;
        if closing > TINY {
            until = until.min(self.now + (self.gap - mark) / closing);
        } else if closing < -TINY {
            let ahead = [foe_range, JOINING].into_iter().filter(|&mark| self.gap <= mark + TINY);
            let mark = ahead.fold(f64::INFINITY, f64::min);
            until = until.min(self.now + SHORTEST_STEP + (self.gap - mark) / closing);
        }
        let step = (until - self.now).max(0.0);

        // Half of what slips away in the step does so before its middle.
        let held_on = self.stays_for(step / 2.0);
        self.cornered *= held_on;
        self.keep_score(step, &offences, &rates, &impairments, usual_help);
        let (middle, end) = (self.now + step / 2.0, self.now + step);
        for side in SIDES {
            let at = side as usize;
            self.pair(side).0.advance(step, end, &rates[at], offences[at].hits);
        }
        self.credit_damage(middle);
        self.cornered *= held_on;
        let is_in_sight =
            self.gap < JOINING - TINY && !self.hero.statuses.any(Statuses::UNTARGETABLE);
        if let Some(at) =
            self.pursued_at.as_mut().filter(|_| is_in_sight || offences[1].is_attacking)
        {
            *at = end;
        }
        (self.gap, self.now) = ((self.gap - closing * step).max(0.0), end);
    }

    fn next_timed_event(&self) -> f64 {
        let incoming = self.script.incoming.get(self.incoming).map(|it| self.joined_at + it.after);
        let getaway = self.pursued_at.map(|at| at + GETAWAY);
        let moments = [incoming, getaway, Some(self.joined_at), Some(self.others_held.0)];
        let ahead = moments.into_iter().flatten().filter(|&at| at > self.now + TINY);
        ahead.fold(self.seconds.min(self.now + LONGEST_STEP), f64::min)
    }

    /// Starts or ends the unit's swing. A cast between two attacks does not.
    fn aim(&mut self, side: Side, intent: Intent) {
        let Self { now, gap, .. } = *self;
        let is_retreating = side == Side::Hero && self.pursued_at.is_some();
        let (unit, target) = self.pair(side);
        let is_able = gap <= unit.figures.attack_range.max(CLOSEST) + TINY
            && unit.busy_until <= now + TINY
            && !unit.statuses.any(Statuses::NO_ATTACKS)
            && !target.statuses.any(Statuses::UNTARGETABLE.and(&[Status::Ethereal]))
            && !is_retreating;
        if !is_able {
            unit.swing_at = None;
        } else if unit.swing_at.is_none() && intent.is_free {
            let wind_up = unit.fighter.attack_point * 100.0 / unit.figures.attack_speed.max(20.0);
            unit.swing_at = Some(now + wind_up);
            unit.reveal(now);
            self.alert();
        }
    }

    /// Those that last on the unit, and those of the other's auras.
    fn impairments(&self, side: Side) -> Impairments {
        let (unit, other) = (self.unit(side), self.unit(side.other()));
        let mut impairments = unit.impairments;
        for timed in &other.effects {
            if let Lasting::Field(field) = timed.what
                && let Some((kind, size)) = field.impairment
                && self.gap <= timed.spell.reach(&other.figures) + TINY
                && (timed.spell.trigger != Trigger::Always || other.may_use(timed.spell))
                && (timed.spell.pierces_immunity || !unit.statuses.has(Status::Immune))
            {
                impairments.add(kind, size);
            }
        }
        impairments
    }

    /// The share of its time in reach that a unit spends attacking. In a team fight some heroes
    /// stand back, and everyone has to follow an enemy who steps away, the more so the more it is hurt.
    fn contact(&self, side: Side, impairments: &[Impairments; 2]) -> f64 {
        let (unit, target) = (self.unit(side), self.unit(side.other()));
        let is_fleeing = side == Side::Enemy && self.pursued_at.is_some();
        if unit.statuses.has(Status::Taunt) || !(self.team.is_present || is_fleeing) {
            return 1.0;
        } else if target.statuses.any(Statuses::HELD) {
            return unit.fighter.front;
        }
        let speed = |side: Side| impairments[side as usize].move_speed(&self.unit(side).figures);
        let lag = if unit.statuses.has(Status::Root) {
            2.0
        } else {
            (speed(side.other()) / speed(side)).min(2.0)
        };
        let shortness = (2.0 * CLOSEST / (CLOSEST + unit.figures.attack_range)).min(1.0);
        let wariness = 2.0 - target.health_share();
        let is_harried = side == Side::Enemy && self.team.is_present;
        let attention = if is_harried { UNHARRIED * self.attention() } else { 1.0 };
        unit.fighter.front
            * attention
            * (1.0 - FOOTWORK * lag * shortness * wariness).max(LEAST_CONTACT)
    }

    fn attacks(&self, side: Side, intent: Intent, impairments: &[Impairments; 2]) -> Offence {
        let (unit, target) = (self.unit(side), self.unit(side.other()));
        let (figures, impaired) = (&unit.figures, &impairments[side as usize]);
        let is_attacking = intent.is_free && unit.swing_at.is_some_and(|at| at <= self.now + TINY);
        let has_illusions = figures.illusion_attack > 0.0
            && self.gap <= figures.attack_range + CLOSEST
            && self.aware_at.is_finite()
            && !target.statuses.any(Statuses::UNTARGETABLE.and(&[Status::Ethereal]));
        let mut offence = Offence { is_attacking, ..Offence::default() };
        if !is_attacking && !has_illusions {
            return offence;
        }
        let rate = figures.attack_rate * self.contact(side, impairments);
        let hit_chance = figures.hit_chance(&target.figures);
        let is_immune = target.statuses.has(Status::Immune);
        let burning = rate * hit_chance * (figures.mana_burn + figures.illusion_mana_burn);
        let burned = if is_immune { 0.0 } else { target.affords(burning) };
        if has_illusions {
            let hit =
                figures.illusions_hit(&target.figures) + figures.illusion_mana_burn_damage * burned;
            offence.minions = hit * (rate * hit_chance);
            offence.mana_burned = rate * hit_chance * figures.illusion_mana_burn * burned;
        }
        if is_attacking {
            let swings = rate * impaired.attack_rate(figures);
            let hit_chance = hit_chance * (1.0 - impaired.get(Impairment::Blind));
            (offence.swings, offence.hits) = (swings, swings * hit_chance);
            let paid = unit.affords(swings * figures.orb_mana);
            let extra = figures.orb * paid + figures.mana_burn_damage * burned;
            let swing = figures.swing(&target.figures, hit_chance) + extra * hit_chance;
            offence.attacks = swing * (swings * unit.outgoing());
            offence.mana_spent = swings * figures.orb_mana * paid;
            offence.mana_burned += offence.hits * figures.mana_burn * burned;
            offence.cleft = figures.attack * figures.cleave * offence.hits;
            offence.chained = figures.chain * figures.spell_amp * swings;
            if side == Side::Hero {
                let others = self.others().len() as f64;
                offence.spread.damage.physical = offence.cleft * BESIDE * others;
                offence.spread.damage.magical =
                    offence.chained * figures.chain_targets.min(IN_CHAIN * others);
            }
        }
        offence
    }

    /// Adds the unit's burns and summons, and its damage over time on the other. It is `attacked` so
    /// many times as often as the data's figures for a counter take it.
    fn add_lasting(&self, side: Side, attacked: f64, offence: &mut Offence) {
        let (unit, target) = (self.unit(side), self.unit(side.other()));
        for timed in &target.effects {
            if let Lasting::Dot { damage, from_afar: false } = timed.what {
                offence.spells += damage;
                offence.area += damage * f64::from(timed.spell.has_area());
            }
        }
        for timed in &unit.effects {
            let (Lasting::Field(field), spell) = (timed.what, timed.spell) else { continue };
            let reach = if field.is_summon || field.is_counter {
                JOINING
            } else {
                spell.reach(&unit.figures)
            };
            let is_on = self.gap <= reach + TINY
                && self.aware_at.is_finite()
                && (spell.trigger != Trigger::Always || unit.may_use(spell));
            if !is_on {
                continue;
            }
            let paid = unit.affords(field.mana);
            let mut damage = field.against(&unit.figures, &target.figures)
                * (paid * unit.outgoing() * if field.is_counter { attacked } else { 1.0 });
            offence.mana_spent += field.mana * paid;
            if side == Side::Hero && spell.has_area() && !field.is_summon {
                let count = self.reached(spell, &unit.figures);
                offence.spread.damage += damage * count;
                if let Some((kind, size)) = field.impairment {
                    let mut impairments = Impairments::default();
                    impairments.add(kind, size);
                    offence.spread.control +=
                        count * self.hindrance(Statuses::default(), &impairments).0;
                }
            }
            if target.statuses.has(Status::Immune) && !spell.pierces_immunity {
                damage.pure = 0.0;
            }
            if field.is_summon {
                offence.minions += damage * if self.team.is_present { 1.0 - FOOTWORK } else { 1.0 };
            } else {
                let damage = damage * unit.spell_power();
                offence.spells += damage;
                offence.area += damage * f64::from(spell.has_area());
            }
        }
    }

    /// How open the hero is to the other enemies, from 0 to 1: the nearer
    /// the more, and less while they are disabled.
    pub(super) fn exposure(&self) -> f64 {
        let (until, stopped) = self.others_held;
        nearness(self.gap).min(self.attention())
            * if until > self.now + TINY { 1.0 - stopped } else { 1.0 }
    }

    /// The share of the enemies' attention that the hero has. One who has picked the moment keeps
    /// allies in between, as far as its ranges let it and its attacks do not draw it forward. All
    /// turn on a hero who channels.
    pub(super) fn attention(&self) -> f64 {
        let hero = &self.hero;
        let stance = (1.0 + hero.fighter.front) / 2.0;
        match hero.action {
            _ if !self.has_cover() => 1.0,
            Action::Channelling { spell, .. } if spell.has_area() || spell.uses.hold > 0.0 => 1.0,
            _ => (nearness(hero.standoff()) * stance).max(LEAST_ATTENTION),
        }
    }

    /// The attacks, burns and summons of the other enemies that come the hero's way.
    fn crossfire(&self, impairments: &Impairments) -> Mix {
        let hero = &self.hero;
        if !self.has_joined() || hero.statuses.any(Statuses::UNTARGETABLE) {
            return Mix::default();
        }
        let is_solid = f64::from(!hero.statuses.has(Status::Ethereal));
        let each = self.others().map(|Enemy { output, .. }| {
            output.attacks(&hero.figures) * is_solid + output.steady(&hero.figures)
        });
        let focus = 1.0 + (HELD_FIRE - 1.0) * pinned(hero.statuses, impairments);
        let share = (self.script.crossfire(self.team) * focus).min(1.0);
        each.sum::<Mix>() * (share * self.exposure() * UNHARRIED)
    }

    /// Also gives the foe's share of health that the allies would take each second anyway.
    fn rates(
        &self,
        offences: &mut [Offence; 2],
        impairments: &[Impairments; 2],
    ) -> ([Rates; 2], f64) {
        let (hero, foe, team) = (&self.hero, &self.foe, self.team);
        let mut rates = [(hero, foe), (foe, hero)].map(|(unit, other)| {
            let is_unhurt = unit.statuses.any(Statuses::UNHURT);
            let taken = if is_unhurt {
                Mix::default()
            } else {
                unit.taken_from(&other.figures, team.rules)
            };
            Rates { taken, ..Rates::default() }
        });
        let retinues = [hero.retinue(), foe.retinue()];
        let crossfire = self.crossfire(&impairments[0]);
        let afar = hero.effects.iter().filter_map(|timed| match timed.what {
            Lasting::Dot { damage, from_afar: true } => Some(damage),
            _ => None,
        });
        let is_helped = self.has_joined() && !foe.statuses.any(Statuses::UNTARGETABLE);
        let usual = if is_helped { team.crossfire() } else { 0.0 };
        let focus = 1.0 + (HELD_FIRE - 1.0) * pinned(foe.statuses, &impairments[1]);
        let allied = team.allied_fire * (usual * focus).min(1.0);
        let (beside, afar) = ([crossfire, allied], [afar.sum(), Mix::default()]);
        offences[0].spread.damage += crossfire * (hero.figures.damage_return * WARY);

        for (at, (unit, other)) in [(hero, foe), (foe, hero)].into_iter().enumerate() {
            let (given, got, dealing) = (&offences[at], &offences[1 - at], rates[1 - at].taken);
            let own = &mut rates[at];
            let retinue = retinues[at];
            let decoyed = (got.attacks + got.minions + beside[at]) * retinue.decoyed;
            let returned = given.total() * other.returns_to(unit);
            own.raw = got.total() + beside[at] + afar[at] + returned - decoyed;
            own.raw.magical += other.figures.damage_echo * (own.raw * own.taken).total();
            let each = 1.0 / retinue.count.max(1.0);
            let splash = Mix {
                physical: got.cleft * AROUND,
                magical: got.chained * (other.figures.chain_targets * each).min(1.0),
                pure: 0.0,
            };
            own.to_summons = ((got.area + splash + decoyed * each) * own.taken).total();
            own.summons_last = retinue.frailest / own.to_summons.max(TINY);
            let figures = &unit.figures;
            let spread = (given.spread.damage * team.lives_per_damage).total() * team.enemy_health;
            let stolen = figures.lifesteal * given.attacks.physical * dealing.physical
                + figures.spell_lifesteal
                    * ((given.spells * dealing).total()
                        + spread * f64::from(given.area.total() > 0.0))
                + figures.heal_per_attack * given.hits;
            let regen = figures.health_regen;
            let reduced = 1.0 - impairments[at].get(Impairment::HealReduction);
            own.healing =
                (regen.max(0.0) + stolen) * figures.restoration * reduced + regen.min(0.0);
            own.mana = figures.mana_regen - given.mana_spent - got.mana_burned;
        }
        let usual = usual * (1.0 - retinues[1].decoyed);
        let unaided = foe.fighter.figures.taken_from(&team.ally, team.rules);
        let is_hurt = f64::from(rates[1].taken.total() > 0.0);
        (rates, is_hurt * (team.allied_fire * unaided).total() * usual / foe.figures.full_life())
    }

    /// Whoever is in range first backs off from the other. A hero who retreats is followed, by a foe who goes no faster than it must.
    fn closing_speed(&self, intents: &[Intent; 2], impairments: &[Impairments; 2]) -> f64 {
        let speed = |side: Side| {
            let (unit, at) = (self.unit(side), side as usize);
            let can_walk = intents[at].is_free && !unit.statuses.any(Statuses::NO_MOVEMENT);
            if can_walk { impairments[at].move_speed(&unit.figures) } else { 0.0 }
        };
        let approach = |side: Side| {
            let is_far = self.gap > intents[side as usize].stand_at.max(CLOSEST) + TINY;
            let sees = !self.unit(side.other()).statuses.has(Status::Invisible);
            // A foe who is opened on waits among its team.
            let waits = side == Side::Enemy && self.has_cover() && !self.has_joined();
            if is_far && sees && !waits { speed(side) } else { 0.0 }
        };
        if self.pursued_at.is_none() {
            let kites =
                f64::from(self.team.is_present && self.now >= self.aware_at - TINY) * KITING;
            let chased = |speed_of_chaser: f64, side| {
                (speed_of_chaser - kites * speed(side)).max(speed_of_chaser / 4.0)
            };
            return match [Side::Hero, Side::Enemy].map(approach) {
                [0.0, 0.0] => 0.0,
                [hero, 0.0] => chased(hero, Side::Enemy),
                [0.0, foe] => chased(foe, Side::Hero),
                [hero, foe] => hero + foe,
            };
        }
        let sees = !self.hero.statuses.has(Status::Invisible);
        let following = if sees { speed(Side::Enemy).min(speed(Side::Hero)) } else { 0.0 };
        approach(Side::Enemy).max(following) - speed(Side::Hero)
    }

    fn keep_score(
        &mut self,
        step: f64,
        offences: &[Offence; 2],
        rates: &[Rates; 2],
        impairments: &[Impairments; 2],
        usual_help: f64,
    ) {
        let weight = self.ledger.weight(self.now + step / 2.0);
        self.credit_others(offences[0].spread, weight, step);
        self.credit_others(self.channel_worth, weight, step);
        let (hero, foe, enemy) = (&self.hero, &self.foe, self.enemy(self.kills));
        let [attacks, spells] = enemy.able(foe.statuses, &impairments[1]);
        let is_facing = self.has_joined()
            && self.gap <= JOINING + TINY
            && !hero.statuses.any(Statuses::UNTARGETABLE);
        let drawn = attacks * f64::from(foe.swing_at.is_some()) + spells * f64::from(is_facing);
        let spared = (1.0 - attacks - spells).max(0.0) + DRAWN * drawn * self.attention();
        let is_present = self.has_joined() && self.pursued_at.is_none();

        let prize = self.prize();
        let ledger = &mut self.ledger;
        ledger.control += enemy.threat * spared * weight * step;
        ledger.damage -= usual_help * prize * weight * step;
        ledger.support += if is_present { self.aura_worth * weight * step } else { 0.0 };
        let dealt = (offences[0].total() * rates[1].taken).total();
        let tally = &mut ledger.tally;
        tally.dealt += dealt * step;
        tally.disabled += if hero.statuses.any(Statuses::DISABLED) { step } else { 0.0 };
        tally.disabling += if foe.statuses.any(Statuses::DISABLED) { step } else { 0.0 };
        if dealt > 0.0 {
            tally.approach = tally.approach.min(self.now);
        }
    }
}

/// From 0 where no enemy reaches, to 1 in their midst.
fn nearness(distance: f64) -> f64 {
    ((SAFE - distance) / (SAFE - CLOSEST)).clamp(0.0, 1.0)
}

impl Unit<'_> {
    /// The seconds until an effect ends, a proc is due, or its health reaches a mark that matters.
    fn next_change(&self, now: f64, rates: &Rates, hits: f64) -> f64 {
        let moments = self.effects.iter().map(|timed| timed.until);
        let moments = moments.chain(self.swing_at).chain([self.busy_until]);
        let mut wait = moments.filter(|&at| at > now + TINY).fold(f64::INFINITY, f64::min) - now;
        wait = wait.min(rates.summons_last.max(0.0));
        for (at, spell) in self.fighter.passives().take_while(|_| hits > 0.0) {
            let clock = self.clocks[at];
            match spell.trigger {
                Trigger::Attack(_) | Trigger::Timer if clock.ready_at > now + TINY => {
                    wait = wait.min(clock.ready_at - now);
                }
                Trigger::Attack(chance) if clock.progress < 1.0 - TINY => {
                    wait = wait.min((1.0 - clock.progress) / (hits * chance));
                }
                _ => {}
            }
        }
        let loss = (rates.raw * rates.taken).total() - rates.healing;
        let shield = self.mana * self.figures.mana_shield;
        if loss > 0.0 && !self.statuses.has(Status::Undying) {
            let share = self.health_share();
            let marks = [HURT, DANGER, self.fighter.losing()].into_iter();
            let mark = marks.filter(|&mark| mark < share - TINY).fold(0.0, f64::max);
            let to_mark = (share - mark) * self.figures.health / loss;
            let is_covered = shield > 0.0
                || self.effects.iter().any(|it| matches!(it.what, Lasting::Barrier(_)));
            let covered = SHORTEST_STEP.max(shield / rates.raw.total().max(TINY));
            wait = wait.min(to_mark + if is_covered { covered } else { 0.0 });
        }
        wait
    }

    fn advance(&mut self, step: f64, end: f64, rates: &Rates, hits: f64) {
        self.change_mana(rates.mana * step);
        let lost = self.absorb(rates.raw * step, rates.taken, end);
        self.change_health(rates.healing * step - lost);
        if rates.to_summons > 0.0 {
            self.hurt_summons(rates.to_summons * step);
        }
        for (at, spell) in self.fighter.passives().take_while(|_| hits > 0.0) {
            let clock = &mut self.clocks[at];
            if let Trigger::Attack(chance) = spell.trigger
                && clock.ready_at <= end - step + TINY
            {
                clock.progress += hits * chance * step;
            }
        }
    }
}
