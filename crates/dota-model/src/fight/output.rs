//! What a hero does in a team fight in which nobody bothers it.

use oddsmith_core::Sort;

use super::{
    damage::{Damage, Mix},
    fighter::{Fighter, GOLD_PER_LEVEL},
    figures::Figures,
    rules::{CLASH, FOOTWORK},
    spell::{Field, Trigger},
};
use crate::{
    Rules,
    data::{Typical, When},
};

/// What a hero does in so many seconds stands for what it does in any fight.
const USUAL_SECONDS: f64 = 20.0;

pub(super) struct Output {
    /// Its level and items, in gold.
    pub worth: f64,
    /// Each cast that harms: when, and which spell.
    pub casts: Vec<(f64, usize)>,
    /// Its figures, with each buff for its share of a clash.
    pub figures: Figures,
    /// The share of the time for which it attacks.
    pub contact: f64,
    /// Its burns and summons, each with the share of the time for which it reaches an enemy.
    fields: Vec<(Field, f64)>,
    /// The damage of the casts each second.
    bursts: Mix,
}

impl Output {
    pub(super) fn of(fighter: &Fighter) -> Self {
        let Fighter { figures: base, spells, front, .. } = fighter;
        let casts = casts(fighter);
        let bursts = casts.iter().map(|&(time, at)| spells[at].payload(base, USUAL_SECONDS - time));
        let used = || spells.iter().filter(|spell| !spell.is_defence);
        let fields = used().flat_map(|spell| spell.fields()).filter(|it| !it.is_counter);
        let mut figures = *base;
        for buff in used().flat_map(|spell| spell.buffs()) {
            figures.apply(base, &base.toward(&buff.figures, (buff.seconds / CLASH).min(1.0)));
        }
        Self {
            worth: fighter.worth,
            figures,
            contact: front * (1.0 - FOOTWORK),
            fields: fields.map(|it| (*it, front * (it.seconds / USUAL_SECONDS).min(1.0))).collect(),
            bursts: bursts.sum::<Mix>() * (1.0 / USUAL_SECONDS),
            casts,
        }
    }

    /// That of a hero whom the scenario does not name.
    pub(super) fn typical(table: &[Typical], level: f64) -> Self {
        /// The share of a team fight that the mean hero spends at the front.
        const FRONT: f64 = 0.6;
        let next = table.partition_point(|it| it.level < level).clamp(1, table.len() - 1);
        let (low, high) = (&table[next - 1], &table[next]);
        let part = (level - low.level) / (high.level - low.level);
        let at = |figure: fn(&Typical) -> f64| figure(low) + part * (figure(high) - figure(low));
        let figures = Figures {
            health: at(|it| it.health),
            mana: at(|it| it.mana),
            armor: at(|it| it.armor),
            magic_taken: 1.0 - at(|it| it.magic_resistance) / 100.0,
            attack: at(|it| it.attack_damage),
            attack_rate: 1.0 / at(|it| it.attack_time),
            attack_speed: 170.0 / at(|it| it.attack_time),
            move_speed: 350.0,
            ..Figures::plain()
        };
        // Its spells are not cast one by one, but flow as a burn does.
        let spell = Mix { magical: at(|it| it.spell_damage), ..Mix::default() };
        let spells = Field { damage: Damage { spell, ..Damage::default() }, ..Field::default() };
        Self {
            worth: at(|it| it.gold) + GOLD_PER_LEVEL * level,
            casts: Vec::new(),
            figures,
            contact: FRONT * (1.0 - FOOTWORK),
            fields: vec![(spells, 1.0)],
            bursts: Mix::default(),
        }
    }

    pub(super) fn swings(&self) -> f64 {
        self.contact * self.figures.attack_rate
    }

    /// The damage of its attacks and its illusions' each second, before armour and resistance.
    pub(super) fn attacks(&self, target: &Figures) -> Mix {
        let (own, hit_chance) = (&self.figures, self.figures.hit_chance(target));
        (own.swing(target, hit_chance) + own.illusions_hit(target) * hit_chance) * self.swings()
    }

    /// The same for its burns and summons.
    pub(super) fn steady(&self, target: &Figures) -> Mix {
        self.fields.iter().map(|(field, share)| field.against(&self.figures, target) * *share).sum()
    }

    /// The same for all that it does: attacks, and the rest.
    pub(super) fn against(&self, target: &Figures) -> [Mix; 2] {
        [self.attacks(target), self.steady(target) + self.bursts]
    }

    /// The shares of a target's life that those take.
    pub(super) fn lives_from(&self, target: &Figures, rules: Rules) -> [Mix; 2] {
        let taken = target.taken_from(&self.figures, rules) * (1.0 / target.full_life());
        self.against(target).map(|raw| raw * taken)
    }
}

/// As many as its mana pays for.
fn casts(Fighter { figures, spells, .. }: &Fighter) -> Vec<(f64, usize)> {
    /// The seconds between two different spells, and between two casts of one.
    const PAUSES: (f64, f64) = (1.0, 3.0);
    let harmful = spells.iter().enumerate().filter(|(_, it)| {
        let is_kept = it.is_defence || it.when == Some(When::Empowered);
        it.trigger == Trigger::Cast && !it.harms.is_empty() && !is_kept
    });
    let mut casts = Vec::new();
    for (turn, (at, spell)) in harmful.enumerate() {
        let is_last = spell.when == Some(When::Finish);
        let first = turn as f64 * PAUSES.0 + if is_last { CLASH / 2.0 } else { 0.0 };
        let times = (0..).map(|cast| first + f64::from(cast) * spell.cooldown.max(PAUSES.1));
        casts.extend(times.take_while(|&time| time < USUAL_SECONDS).map(|time| (time, at)));
    }
    casts.order_by(|a, b| a.0.total_cmp(&b.0));
    let mut spent = 0.0;
    casts.retain(|&(time, at)| {
        let cost = spells[at].mana * figures.mana_cost;
        let is_paid = spent + cost <= figures.mana + time * figures.mana_regen;
        spent += if is_paid { cost } else { 0.0 };
        is_paid
    });
    casts
}
