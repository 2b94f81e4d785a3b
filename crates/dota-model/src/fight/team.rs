//! The other heroes of both sides, as far as they bear on the two who are fighting.

use oddsmith_core::Sort;

use super::{
    damage::Mix,
    fighter::Fighter,
    figures::Figures,
    rules::{CROSSFIRE, FOCUS, FOOTWORK, GENEROUS, HELD_FIRE, REVEAL, TIMELY, UNFOCUSED},
    spell::{Help, Spell, Trigger},
    status::{Impairments, Statuses},
};
use crate::{
    Rules, Status,
    data::{DamageType, Dispel, Impairment, Stat},
};

pub(super) struct Team {
    pub rules: Rules,
    /// Whether the others take part at all.
    pub is_present: bool,
    pub enemies: Vec<Enemy>,
    /// How many allies there are. Both sides are of one size, and the hero is never alone.
    pub allies: f64,
    /// The mean ally, who mirrors the mean enemy unless allies are named.
    pub ally: Figures,
    ally_worth: f64,
    /// The damage of all allies together each second, before defences.
    pub allied_fire: Mix,
    /// The lives that a point of damage takes from the mean enemy.
    pub lives_per_damage: Mix,
    pub enemy_health: f64,
    /// The mean enemy's attacks a second, when it does nothing else.
    pub attack_rate: f64,
    /// The lives that one ally takes each second with attacks, and with spells.
    ally_attacks: f64,
    ally_spells: f64,
    /// The lives that all enemies together take each second, by type of damage.
    threat: Mix,
}

pub(super) struct Enemy {
    pub fighter: Fighter,
    pub output: Output,
    /// The lives that it takes from the allies each second, if nothing stops it.
    pub threat: f64,
    /// The share of that which comes from attacks.
    pub attack_share: f64,
}

/// What a hero does in a team fight in which nobody bothers it.
pub(super) struct Output {
    /// Each cast that harms: when, and which spell.
    pub casts: Vec<(f64, usize)>,
    pub swings: f64,
    /// The damage of burns and summons each second.
    pub steady: Mix,
    /// The damage of the casts each second.
    bursts: Mix,
}

impl Output {
    fn of(fighter: &Fighter, seconds: f64) -> Self {
        /// The seconds between two different spells, and between two casts of one.
        const PAUSES: (f64, f64) = (1.0, 3.0);
        let Fighter { figures, spells, .. } = fighter;
        let used = || spells.iter().enumerate().filter(|(_, spell)| !spell.is_defence);
        let harmful = used().filter(|(_, it)| it.trigger == Trigger::Cast && !it.harms.is_empty());
        let mut casts = Vec::new();
        for (turn, (at, spell)) in harmful.enumerate() {
            let first = turn as f64 * PAUSES.0;
            let times = (0..).map(|cast| first + f64::from(cast) * spell.cooldown.max(PAUSES.1));
            casts.extend(times.take_while(|&time| time < seconds).map(|time| (time, at)));
        }
        casts.order_by(|a, b| a.0.total_cmp(&b.0));
        let mut spent = 0.0;
        casts.retain(|&(time, at)| {
            let is_paid = spent + spells[at].mana <= figures.mana + time * figures.mana_regen;
            spent += if is_paid { spells[at].mana } else { 0.0 };
            is_paid
        });
        let bursts = casts.iter().map(|&(time, at)| spells[at].payload(figures, seconds - time));
        let fields = used().flat_map(|(_, spell)| spell.fields()).filter(|it| !it.is_counter);
        let steady = fields.map(|field| {
            field.damage.amplified(figures.spell_amp) * (field.seconds / seconds).min(1.0)
        });
        Self {
            swings: fighter.front * (1.0 - FOOTWORK) * figures.attack_rate,
            steady: steady.sum::<Mix>() * fighter.front,
            bursts: bursts.sum::<Mix>() * (1.0 / seconds),
            casts,
        }
    }

    /// The damage each second before armour and resistance: that of attacks, and the rest.
    pub(super) fn against(&self, own: &Figures, target: &Figures) -> [Mix; 2] {
        [own.swing(target, own.hit_chance(target)) * self.swings, self.steady + self.bursts]
    }
}

impl Team {
    pub(super) fn new(
        rules: Rules,
        enemies: Vec<Fighter>,
        allies: &[Fighter],
        is_present: bool,
    ) -> Self {
        /// What a hero does in so many seconds stands for what it does in any fight.
        const USUAL_SECONDS: f64 = 20.0;
        let output = |fighter| Output::of(fighter, USUAL_SECONDS);
        let mean = |side: &[Fighter]| Figures::mean(side.iter().map(|fighter| &fighter.figures));
        let models = if allies.is_empty() { &enemies } else { allies };
        let (ally, enemy) = (mean(models), mean(&enemies));
        let lives_per_damage = enemy.taken_from(&ally, rules) * (1.0 / enemy.health);
        let [attacks, spells] = [0, 1].map(|part| {
            let each = models.iter().map(|it| output(it).against(&it.figures, &enemy)[part]);
            each.sum::<Mix>() * (1.0 / models.len() as f64)
        });
        let ally_worth = models.iter().map(|it| it.worth).sum::<f64>() / models.len() as f64;
        let count = (enemies.len() - 1).max(allies.len()).max(1) as f64;
        let mut threat = Mix::default();
        let enemies = enemies.into_iter().map(|fighter| {
            let output = Output::of(&fighter, USUAL_SECONDS);
            let taken = ally.taken_from(&fighter.figures, rules) * (1.0 / ally.health);
            let [attacks, spells] = output.against(&fighter.figures, &ally).map(|raw| raw * taken);
            threat += attacks + spells;
            let threat = (attacks + spells).total().max(f64::MIN_POSITIVE);
            Enemy { fighter, output, threat, attack_share: attacks.total() / threat }
        });
        Self {
            rules,
            is_present,
            enemies: enemies.collect(),
            allies: if is_present { count } else { 0.0 },
            ally,
            ally_worth,
            allied_fire: (attacks + spells) * if is_present { count } else { 0.0 },
            lives_per_damage,
            enemy_health: enemy.health,
            attack_rate: enemy.attack_rate,
            ally_attacks: (attacks * lives_per_damage).total(),
            ally_spells: (spells * lives_per_damage).total(),
            threat,
        }
    }

    /// The share of each other enemy's fire that comes to the hero.
    pub(super) fn crossfire_on_hero(&self) -> f64 {
        CROSSFIRE / (self.allies + 1.0)
    }

    /// The share of the allies' fire that comes to one enemy.
    pub(super) fn crossfire_on_enemy(&self) -> f64 {
        CROSSFIRE / self.enemies.len().max(2) as f64
    }

    /// The share of the enemies' fire that each ally is under, as a rule.
    pub(super) fn usual_fire(&self) -> f64 {
        1.0 / (self.allies + 1.0)
    }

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
        let offence = urgency * fire;
        let worth = |help: &Help| match *help {
            Help::Buff(ref buff) => {
                let each =
                    buff.stats.iter().map(|&(stat, amount)| self.boost(stat, amount, offence));
                each.sum::<f64>() * buff.seconds.min(IN_USE)
            }
            Help::Heal(amount) => urgency * amount.max(0.0) / self.ally.health,
            Help::Barrier(amount, against) => {
                let mut threat = self.threat;
                let coming = against.map_or(threat.total(), |kind: DamageType| *threat.part(kind));
                urgency * (amount / self.ally.health).min(coming * fire * IN_USE)
            }
            Help::Restore(amount) => ALL_MANA * (amount / self.ally.mana.max(1.0)).clamp(0.0, 1.0),
            Help::State(status, seconds) => offence * self.stopped_by(status, seconds.min(IN_USE)),
            Help::Dispel(Dispel::Basic) => 0.5 * offence * threat,
            Help::Dispel(_) => offence * threat,
            Help::Leap { .. } if spell.uses.states.any(Statuses::UNHURT) => 0.0,
            Help::Leap { distance, .. } => offence * threat * distance / A_SECOND_AWAY,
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

    /// The lives that an enemy's spell would cost an ally: its damage, the ally's time, and the fire
    /// that a held ally draws.
    pub(super) fn harm(&self, spell: &Spell) -> f64 {
        let taken = self.ally.taken_from(&self.ally, self.rules).magical;
        let drawn = (HELD_FIRE - 1.0) * self.crossfire_on_hero() * self.threat.total();
        spell.uses.damage * taken / self.ally.health
            + spell.uses.hold * (self.ally_attacks + self.ally_spells + UNFOCUSED * drawn)
    }

    /// The lives that a state would spare a hero who is under all of the enemies' fire.
    fn stopped_by(&self, status: Status, seconds: f64) -> f64 {
        let (all, physical) = (self.threat.total(), self.threat.physical);
        match status {
            // Enemies are slower to reveal a hero whom they were not hunting.
            Status::Invisible => all * seconds.min(2.0 * REVEAL),
            // An ally who cannot act loses as much as it is spared.
            Status::Hidden => all * seconds / 2.0,
            Status::Ethereal => physical * seconds,
            Status::Immune => (all - physical) * seconds,
            // About half of all spells are aimed at a unit.
            Status::Reflect | Status::SpellBlock => (all - physical) * seconds / 2.0,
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

impl Enemy {
    /// The shares of its threat that it can still make good: with attacks, and with spells.
    pub(super) fn able(&self, statuses: Statuses, impairments: &Impairments) -> [f64; 2] {
        let figures = &self.fighter.figures;
        let speed = impairments.move_speed(figures) / figures.move_speed;
        let mobility = if statuses.has(Status::Root) { 0.0 } else { speed };
        let attacks = impairments.attack_rate(figures)
            * (1.0 - impairments.get(Impairment::Blind))
            * (1.0 - FOOTWORK * (1.0 - mobility));
        let unless =
            |stopped: Statuses, share: f64| if statuses.any(stopped) { 0.0 } else { share };
        [
            unless(Statuses::NO_ATTACKS.and(&[Status::Taunt]), self.attack_share * attacks),
            unless(Statuses::NO_ABILITIES, 1.0 - self.attack_share),
        ]
        .map(|share| share * (1.0 - impairments.get(Impairment::Weaken)))
    }
}
