//! What the enemies' spells cost an ally, and how much of that each kind of answer can undo.

use super::{
    fighter::Fighter,
    figures::Figures,
    rules::{FOOTWORK, HELD_FIRE, ROOTED, UNFOCUSED, WARY},
    spell::{Buff, Harm, Spell},
    status::Statuses,
    team::Team,
};
use crate::{
    Status,
    data::{Bounds, Dispel, Impairment},
};

/// A debuff tells for so many seconds at most.
const LONGEST: f64 = 6.0;

/// The lives that one cast of each of the enemies' spells would cost, by what answers them.
#[derive(Clone, Copy, Default)]
pub(super) struct Burdens {
    /// What a basic dispel ends.
    pub basic: f64,
    /// What a strong one does.
    pub strong: f64,
    /// What is aimed at a unit.
    pub aimed: f64,
    /// What holds only inside an area.
    pub areas: f64,
}

impl Burdens {
    /// An ally is seldom under two enemies' spells at once, so the worst of them counts most.
    pub(super) fn of(team: &Team) -> Self {
        let each: Vec<_> = team.enemies.iter().map(|it| Self::of_one(team, &it.fighter)).collect();
        let joint =
            |part: fn(&Self) -> f64| each.iter().map(|it| part(it) * part(it)).sum::<f64>().sqrt();
        Self {
            basic: joint(|it| it.basic),
            strong: joint(|it| it.strong),
            aimed: joint(|it| it.aimed),
            areas: joint(|it| it.areas),
        }
    }

    fn of_one(team: &Team, enemy: &Fighter) -> Self {
        let mut burdens = Self::default();
        for spell in &enemy.spells[..enemy.casts] {
            let lasting = team.lasting_harm(spell, &enemy.figures);
            let dispel = spell.debuff_ended_by(spell.uses.controls.has(Status::Stun));
            let only_if = |holds: bool| if holds { lasting } else { 0.0 };
            burdens.basic += only_if(dispel <= Dispel::Basic);
            burdens.strong += only_if(dispel <= Dispel::Strong);
            burdens.areas += only_if(spell.bounds == Some(Bounds::Area));
            if spell.is_aimed() {
                // A reflection does not spare its wearer, and most enemies wait it out.
                burdens.aimed += WARY * team.harm(spell, &enemy.figures);
            }
        }
        burdens
    }
}

impl Team {
    /// The lives that an enemy's spell would cost an ally.
    pub(super) fn harm(&self, spell: &Spell, caster: &Figures) -> f64 {
        let frenzies = spell.buffs().filter(|buff| !buff.is_mark).map(|buff| {
            let [plain, buffed] = [caster, &buff.figures]
                .map(|it| self.lives_of(it.swing(&self.ally, 1.0) * it.attack_rate, it));
            (buffed - plain).max(0.0) * buff.seconds.min(LONGEST)
        });
        let at_once = self.lives_of(spell.payload(caster, 0.0), caster);
        (at_once + self.lasting_harm(spell, caster) + frenzies.sum::<f64>()).min(1.0)
    }

    /// The part of that which comes over time: damage, the ally's time, and the fire that it draws.
    fn lasting_harm(&self, spell: &Spell, caster: &Figures) -> f64 {
        let (attacks, spells) = (self.ally_attacks, self.ally_spells);
        let drawn = UNFOCUSED * (HELD_FIRE - 1.0) * self.crossfire() * self.threat.total();
        let controlled = |status| match status {
            _ if Statuses::OVERPOWERED.has(status) => attacks + spells + drawn,
            Status::Root => ROOTED * (attacks + drawn),
            Status::Silence => spells + ROOTED * drawn,
            Status::Disarm => attacks,
            _ => 0.0,
        };
        let impaired = |kind| match kind {
            Impairment::Slow => FOOTWORK * attacks + drawn / 3.0,
            Impairment::AttackSlow => attacks / self.ally.attack_speed,
            Impairment::Blind => attacks,
            Impairment::Weaken => attacks + spells,
            Impairment::WeakenSpells => spells,
            Impairment::HealReduction => 0.0,
        };
        let harms = spell.harms.iter().map(|harm| match *harm {
            Harm::Control(status, seconds) => controlled(status) * seconds.min(LONGEST),
            Harm::Impair { kind, size, seconds } => impaired(kind) * size * seconds.min(LONGEST),
            _ => 0.0,
        });
        let marks = spell.buffs().filter(|buff| buff.is_mark).map(|it| self.marked(it, caster));
        let over_time = spell.payload(caster, LONGEST) - spell.payload(caster, 0.0);
        harms.chain(marks).sum::<f64>() + self.lives_of(over_time, caster)
    }

    /// What an ally misses under a mark, and what it takes more from those who turn on it.
    fn marked(&self, mark: &Buff, caster: &Figures) -> f64 {
        let missed = 1.0 - mark.figures.chance_to_be_hit / caster.chance_to_be_hit.max(0.01);
        let [plain, marked] = [caster, &mark.figures]
            .map(|it| self.lives_of(self.threat, it) * it.outgoing * (1.0 + it.damage_echo));
        let fire = 2.0 * self.usual_fire();
        let more = (marked / plain.max(f64::MIN_POSITIVE) - 1.0).max(0.0);
        (missed.max(0.0) * self.ally_attacks + more * self.threat.total() * fire)
            * mark.seconds.min(LONGEST)
    }
}
