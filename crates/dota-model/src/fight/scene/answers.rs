//! How a threat is undone: by a dispel, by leaving its area, by killing a summon, or by leaving an
//! enemy no way out.

use crate::{
    Side, Status,
    data::Dispel,
    fight::{
        damage::Mix,
        rules::{DRAWN, SLIPPERY},
        scene::Scene,
        spell::Spell,
        timed::{Lasting, Timed},
        unit::Action,
    },
};

impl Scene<'_> {
    pub(super) fn is_seen_coming(&self, spell: &Spell) -> bool {
        /// One who is waiting for it needs this share of the usual time to react.
        const EXPECTED: f64 = 0.5;
        spell.cast_point >= EXPECTED * self.script.reaction
    }

    /// A player who sees an aimed spell coming puts a reflection up in its way.
    pub(super) fn parry(&mut self, side: Side, coming: &Spell) {
        let (unit, now) = (self.unit(side), self.now);
        let is_aware = side == Side::Hero || self.aware_at <= now;
        let is_able = is_aware
            && self.is_seen_coming(coming)
            && !matches!(unit.action, Action::Channelling { .. })
            && !unit.statuses.has(Status::Reflect);
        let mut casts = unit.fighter.spells[..unit.fighter.casts].iter().enumerate();
        let reflects = |&(at, it): &(usize, &Spell)| {
            it.uses.states.has(Status::Reflect) && unit.is_ready(at, now)
        };
        if is_able && let Some((at, _)) = casts.find(reflects) {
            self.cast(side, at, false);
        }
    }

    /// Ends some of what the other has put on a unit.
    pub(super) fn shake_off(&mut self, side: Side, is_ended: impl Fn(&Timed) -> bool) {
        let now = self.now;
        let (unit, other) = self.pair(side);
        unit.remove(now, |timed| timed.is_hostile && is_ended(timed));
        other.remove(now, |timed| timed.is_mark() && is_ended(timed));
    }

    /// Ends some of what helps a unit. What the foe would have dealt with it is the hero's credit.
    pub(super) fn undo(&mut self, side: Side, is_ended: impl Fn(&Timed) -> bool) {
        let now = self.now;
        if side == Side::Enemy {
            let each = self.foe.effects.iter().filter(|timed| is_ended(timed)).map(|timed| {
                let until = timed.until.min(timed.since + timed.spell.cooldown);
                self.threat_of(timed) * self.ledger.over(now, (until - now).max(0.0))
            });
            self.ledger.control += (1.0 - DRAWN) * each.sum::<f64>();
        }
        self.pair(side).0.remove(now, is_ended);
    }

    /// The lives that a buff or a summon of the foe's takes from the allies each second.
    fn threat_of(&self, timed: &Timed) -> f64 {
        let (team, base) = (self.team, &self.foe.fighter.figures);
        let damage = match timed.what {
            Lasting::Field(field) => field.against(base, &team.ally),
            Lasting::Buff(buff) => {
                let [plain, buffed] = [base, &buff.figures].map(|it| {
                    (it.swing(&team.ally, 1.0) + it.illusions_hit(&team.ally)) * it.attack_rate
                });
                (buffed - plain) * self.enemy(self.kills).output.contact
            }
            _ => Mix::default(),
        };
        team.lives_of(damage, base).max(0.0)
    }

    /// A foe who is hurt uses what gets it away, unless it is held, silenced, purged or seen. That is
    /// taken at its mean: the scene goes on, and counts for the fights in which the foe is still there.
    /// Gives their share after so many seconds.
    pub(super) fn stays_for(&self, seconds: f64) -> f64 {
        /// However short its cooldown, a means of escape is not tried more often.
        const BETWEEN_TRIES: f64 = 5.0;
        let foe = &self.foe;
        let works = |spell: &Spell| match spell.uses {
            uses if uses.leap > 0.0 => foe.can_leap(spell, self.now),
            _ if spell.dispelled_by == Some(Dispel::Basic) && foe.is_being_purged() => false,
            uses => !uses.states.has(Status::Invisible) || self.hero.figures.true_sight <= 0.0,
        };
        let means = foe.fighter.spells[..foe.fighter.casts].iter().filter(|spell| {
            spell.uses.flight > 0.0
                && foe.may_use(spell)
                && foe.cost(spell) <= foe.mana
                && works(spell)
        });
        let rate: f64 = means.map(|it| it.uses.flight / it.cooldown.max(BETWEEN_TRIES)).sum();
        libm::exp(-SLIPPERY * (1.0 - foe.health_share()) * rate * seconds)
    }
}
