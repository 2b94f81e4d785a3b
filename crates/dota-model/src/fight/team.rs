//! The other heroes of both sides, as far as they bear on the two who are fighting.

use super::{
    burden::Burdens,
    damage::Mix,
    fighter::Fighter,
    figures::Figures,
    output::Output,
    rules::{CROSSFIRE, FOOTWORK, UNHARRIED},
    status::{Impairments, Statuses},
    unit::TINY,
};
use crate::{Rules, Status, data::Impairment};

pub(super) struct Team {
    pub rules: Rules,
    /// Whether the others take part at all.
    pub is_present: bool,
    pub enemies: Vec<Enemy>,
    /// How many allies there are. Both sides are of one size, and the hero is never alone.
    pub allies: f64,
    /// The mean ally. One whom the scenario does not name is a typical hero.
    pub ally: Figures,
    pub ally_worth: f64,
    /// The damage of all allies together each second, before defences.
    pub allied_fire: Mix,
    /// The lives that a point of damage takes from the mean enemy.
    pub lives_per_damage: Mix,
    pub enemy_health: f64,
    /// The lives that the mean enemy's counts for.
    pub prize: f64,
    /// The mean enemy's attacks a second, when it does nothing else.
    pub attack_rate: f64,
    /// The lives that one ally takes each second with attacks, and with spells.
    pub ally_attacks: f64,
    pub ally_spells: f64,
    /// The lives that all enemies together take each second, by type of damage.
    pub threat: Mix,
    pub burdens: Burdens,
}

pub(super) struct Enemy {
    pub fighter: Fighter,
    pub output: Output,
    /// The lives that its own counts for: more if it is richer than a typical hero, or tougher.
    pub prize: f64,
    /// The lives that it takes from the allies each second, if nothing stops it.
    pub threat: f64,
    /// The share of that which comes from attacks.
    pub attack_share: f64,
}

impl Team {
    pub(super) fn new(
        rules: Rules,
        enemies: Vec<Fighter>,
        allies: &[Fighter],
        typical: &Output,
        is_present: bool,
    ) -> Self {
        let named: Vec<Output> = allies.iter().map(Output::of).collect();
        let count = (enemies.len() - 1).max(allies.len()).max(1);
        let outputs = || (0..count).map(|at| named.get(at).unwrap_or(typical));
        let ally = Figures::mean(outputs().map(|it| &it.figures));
        let enemy = Figures::mean(enemies.iter().map(|it| &it.figures));
        let lives_per_damage = enemy.taken_from(&ally, rules) * (1.0 / enemy.full_life());
        let count = count as f64;
        let [attacks, spells] = [0, 1]
            .map(|part| outputs().map(|it| it.against(&enemy)[part]).sum::<Mix>() * (1.0 / count));
        let mut threat = Mix::default();
        let enemies = enemies.into_iter().map(|fighter| {
            let output = Output::of(&fighter);
            let [attacks, spells] = output.lives_from(&ally, rules);
            let attacks = attacks * UNHARRIED;
            threat += attacks + spells;
            let threat = (attacks + spells).total().max(f64::MIN_POSITIVE);
            let frailty = |it| typical.lives_from(it, rules).into_iter().sum::<Mix>().total();
            let toughness = frailty(&typical.figures) / frailty(&fighter.figures).max(TINY);
            let prize = output.worth / typical.worth * toughness.sqrt();
            Enemy { fighter, output, prize, threat, attack_share: attacks.total() / threat }
        });
        let enemies: Vec<Enemy> = enemies.collect();
        let team = Self {
            rules,
            is_present,
            allies: if is_present { count } else { 0.0 },
            ally,
            ally_worth: outputs().map(|it| it.worth).sum::<f64>() / count,
            allied_fire: (attacks + spells) * if is_present { count } else { 0.0 },
            lives_per_damage,
            enemy_health: enemy.full_life(),
            prize: enemies.iter().map(|it| it.prize).sum::<f64>() / enemies.len() as f64,
            attack_rate: enemy.attack_rate,
            ally_attacks: (attacks * lives_per_damage).total(),
            ally_spells: (spells * lives_per_damage).total(),
            threat,
            enemies,
            burdens: Burdens::default(),
        };
        Self { burdens: Burdens::of(&team), ..team }
    }

    /// The share of the other side's fire that comes to one hero.
    pub(super) fn crossfire(&self) -> f64 {
        CROSSFIRE * self.usual_fire()
    }

    /// The share of the enemies' fire that each ally is under, as a rule.
    pub(super) fn usual_fire(&self) -> f64 {
        1.0 / (self.allies + 1.0)
    }

    /// The lives that some damage of an enemy's takes from an ally.
    pub(super) fn lives_of(&self, damage: Mix, attacker: &Figures) -> f64 {
        (damage * self.ally.taken_from(attacker, self.rules)).total() / self.ally.full_life()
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
        let spells = 1.0 - impairments.get(Impairment::WeakenSpells);
        let unless =
            |stopped: Statuses, share: f64| if statuses.any(stopped) { 0.0 } else { share };
        [
            unless(Statuses::NO_ATTACKS.and(&[Status::Taunt]), self.attack_share * attacks),
            unless(Statuses::NO_ABILITIES, (1.0 - self.attack_share) * spells),
        ]
        .map(|share| share * (1.0 - impairments.get(Impairment::Weaken)))
    }
}
