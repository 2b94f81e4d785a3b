//! What heals, saves and auras are worth to allies, in lives.

use super::{
    damage::Mix,
    fighter::Fighter,
    figures::Figures,
    rules::{FOCUS, FOOTWORK, GENEROUS, REVEAL, TIMELY, UNDONE},
    spell::{Help, Movement, Spell},
    status::Statuses,
    team::{Enemy, Team},
};
use crate::{
    Status,
    data::{Allies, DamageType, Dispel, Stat},
};

impl Team {
    /// The lives that a spell is worth to one ally, who is under this share of the enemies' fire.
    /// What protects the ally counts `urgency` times, and what strengthens it once.
    pub(super) fn aid(&self, spell: &Spell, fire: f64, urgency: f64) -> f64 {
        /// An ally makes use of a buff for so many seconds at most.
        const IN_USE: f64 = 6.0;
        /// The lives that all of an ally's mana is worth, in a fight that it entered with plenty.
        const ALL_MANA: f64 = 0.1;
        /// How far an ally must be moved to be spared a second of fire.
        const A_SECOND_AWAY: f64 = 180.0;
        let threat = self.threat.total();
        let (offence, undone) = (urgency * fire, UNDONE * (fire / FOCUS).min(1.0));
        let worth = |help: &Help| match *help {
            Help::Buff(ref buff) => {
                let each =
                    buff.stats.iter().map(|&(stat, amount)| self.boost(stat, amount, offence));
                (each.sum::<f64>() + offence * self.blocked_by(buff.block))
                    * buff.seconds.min(IN_USE)
            }
            Help::Heal(amount) => urgency * amount.max(0.0) / self.ally.health,
            Help::Barrier(amount, against) => {
                let mut threat = self.threat;
                let coming = against.map_or(threat.total(), |kind: DamageType| *threat.part(kind));
                urgency * (amount / self.ally.health).min(coming * fire * IN_USE)
            }
            Help::Restore(amount) => ALL_MANA * (amount / self.ally.mana.max(1.0)).clamp(0.0, 1.0),
            Help::State(Status::Reflect | Status::SpellBlock, _) => undone * self.burdens.aimed,
            // Enemies are slower to reveal a hero whom they were not hunting.
            Help::State(Status::Invisible, seconds) => {
                offence * threat * seconds.min(2.0 * (REVEAL - spell.fade).max(0.0))
            }
            Help::State(status, seconds) => offence * self.stopped_by(status, seconds.min(IN_USE)),
            // What goes to all around dispels only its caster.
            Help::Dispel(_) if spell.allies == Some(Allies::All) => 0.0,
            Help::Dispel(Dispel::Basic) => undone * self.burdens.basic,
            Help::Dispel(_) => undone * self.burdens.strong,
            Help::Leap(..) if spell.uses.states.any(Statuses::UNHURT) => 0.0,
            Help::Leap(distance, movement) => {
                let freed = if movement == Movement::Forced { self.burdens.areas } else { 0.0 };
                offence * threat * distance / A_SECOND_AWAY + undone * freed
            }
            Help::Field(_) | Help::Refresh => 0.0,
        };
        spell.helps.iter().map(worth).sum()
    }

    /// The share of the moments for a save that a hero takes. One who is ahead misses them, and
    /// one who is richer than the allies keeps an item's save for itself.
    pub(super) fn save_share(&self, hero: &Fighter, spell: &Spell) -> f64 {
        let richer = if spell.is_item { hero.worth / (GENEROUS * self.ally_worth) } else { 1.0 };
        let cubed = richer * richer * richer;
        (1.0 - hero.lead) / (1.0 + cubed * cubed)
    }

    /// The lives that a spell is worth to the one ally who needs it most.
    pub(super) fn save(&self, spell: &Spell) -> f64 {
        // What is not kept for the moment of danger goes on whoever is about to fight.
        let is_kept = spell.is_defence || spell.uses.heal > 0.0;
        self.aid(spell, FOCUS, if is_kept { TIMELY } else { 1.0 })
    }

    /// The lives that a block would spare a hero each second who is under all of the enemies' fire.
    fn blocked_by(&self, block: f64) -> f64 {
        if block <= 0.0 {
            return 0.0;
        }
        let guarded = Figures { block: self.ally.block + block, ..self.ally };
        let each = self.enemies.iter().map(|Enemy { output, .. }| {
            let [bare, guarded] =
                [&self.ally, &guarded].map(|it| output.against(it).into_iter().sum::<Mix>());
            self.lives_of(bare - guarded, &output.figures)
        });
        each.sum()
    }

    /// The lives that a state would spare a hero who is under all of the enemies' fire.
    fn stopped_by(&self, status: Status, seconds: f64) -> f64 {
        let (all, physical) = (self.threat.total(), self.threat.physical);
        match status {
            // An ally who cannot act loses as much as it is spared.
            Status::Hidden => all * seconds / 2.0,
            Status::Ethereal => physical * seconds,
            Status::Immune => (all - physical) * seconds,
            _ => all * seconds,
        }
    }

    /// The lives that a stat is worth to one ally each second: what it deals more or takes less.
    pub(super) fn boost(&self, stat: Stat, amount: f64, fire: f64) -> f64 {
        let (ally, share, incoming) = (&self.ally, amount / 100.0, self.threat * fire);
        let physical_taken =
            |armor| Figures { armor, ..*ally }.taken_from(ally, self.rules).physical;
        let by_armor = || 1.0 - physical_taken(ally.armor + amount) / physical_taken(ally.armor);
        match stat {
            Stat::Armor | Stat::AuraArmor | Stat::BucklerArmor => incoming.physical * by_armor(),
            Stat::ArmorReduction => self.ally_attacks * by_armor(),
            Stat::Evasion | Stat::PhysicalReduction => incoming.physical * share,
            Stat::MagicResistance | Stat::MagicReduction => incoming.magical * share,
            Stat::DamageReduction => incoming.total() * share,
            Stat::HealthRegen => amount / ally.health,
            Stat::AttackSpeed => self.ally_attacks * amount / ally.attack_speed,
            Stat::Damage | Stat::BaseDamage => self.ally_attacks * amount / ally.attack.max(1.0),
            // About half of an attack is base damage.
            Stat::DamagePct => self.ally_attacks * share / 2.0,
            Stat::AttackDamagePct => self.ally_attacks * share,
            Stat::SpellAmp | Stat::SpellDamagePct => self.ally_spells * share,
            // Those who deal the damage are seldom those who take it.
            Stat::Lifesteal => self.ally_attacks * share / 2.0,
            Stat::SpellLifesteal => self.ally_spells * share / 2.0,
            Stat::OutgoingDamagePct => (self.ally_attacks + self.ally_spells) * share,
            Stat::MoveSpeedPct => self.ally_attacks * FOOTWORK * share,
            Stat::MoveSpeed => self.ally_attacks * FOOTWORK * amount / ally.move_speed,
            _ => 0.0,
        }
    }
}
