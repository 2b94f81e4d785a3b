//! What goes into each figure of one inventory's sheet.

use oddsmith_core::{Phrase, Sort};

use super::{
    bonuses::{Bonus, Key, Trigger},
    damage::{Factors, IN_FULL},
    sheet::{
        HEALTH_PER_STRENGTH, HEALTH_REGEN_PER_STRENGTH, MANA_PER_INTELLIGENCE,
        MANA_REGEN_PER_INTELLIGENCE, Sheet, number,
    },
    situation::Situation,
};
use crate::{
    Figure, Part,
    data::{DamageType, Dealer, Stat},
    expression::allocate,
};

#[derive(Default)]
struct Parts(Vec<Part>);

impl Parts {
    fn add(&mut self, figure: Figure, source: &str, form: &str, value: f64) -> Option<&mut Phrase> {
        if value.abs() < 1e-12 {
            return None;
        }
        let gives = Phrase::new(format!("dota.gives.{form}")).with("value", value);
        self.0.push(Part { figure, source: source.to_owned(), gives, value });
        self.0.last_mut().map(|part| &mut part.gives)
    }

    fn flat(&mut self, figure: Figure, source: &str, value: f64) {
        self.add(figure, source, "flat", value);
    }

    fn add_with(&mut self, figure: Figure, source: &str, form: &str, [value, other]: [f64; 2]) {
        if let Some(gives) = self.add(figure, source, form, value) {
            gives.args.insert("other".to_owned(), other.into());
        }
    }
}

impl<'a> Sheet<'a> {
    pub fn working(&self) -> Vec<Part> {
        let mut parts = Parts::default();
        self.base_parts(&mut parts);
        self.attribute_parts(&mut parts);
        for bonus in self.in_force() {
            if let Key::Stat(stat) = bonus.key
                && let Some((figure, form, unit)) = shown_as(stat)
            {
                parts.add(figure, bonus.origin.source, form, unit * self.given(bonus));
            }
        }
        for crit in &self.bonuses.crits {
            parts.add_with(
                Figure::CritFactor,
                crit.origin.source,
                "crit",
                [crit.chance, 1.0 + crit.size],
            );
        }
        for block in &self.bonuses.blocks {
            parts.add_with(Figure::Block, block.origin.source, "block", [block.chance, block.size]);
        }
        for (source, amount) in self.healing() {
            parts.flat(Figure::Recovery, source, number(amount));
        }
        parts.flat(Figure::Survival, "mana_shield", number(self.mana_shield()));
        self.damage_parts(&mut parts);
        parts.0.order_by_key(|part| part.figure);
        parts.0
    }

    fn given(&self, bonus: &Bonus) -> f64 {
        number(self.scaled(bonus.per, bonus.amount))
    }

    /// The bonuses that no rival beats.
    fn in_force(&self) -> impl Iterator<Item = &Bonus<'a>> {
        let all = self.bonuses.list.iter().enumerate();
        let is_beaten = move |(at, bonus): (usize, &Bonus)| {
            let size = (self.given(bonus).abs(), at);
            let mut others = self.bonuses.list.iter().enumerate();
            others
                .any(|(at, other)| bonus.is_rival_of(other) && (self.given(other).abs(), at) > size)
        };
        let has_buckler = number(self.stat(Stat::BucklerArmor) - self.stat(Stat::AuraArmor)) > 0.0;
        let weaker_aura = Key::Stat(if has_buckler { Stat::AuraArmor } else { Stat::BucklerArmor });
        let unbeaten = all.filter(move |&bonus| !is_beaten(bonus)).map(|(_, bonus)| bonus);
        unbeaten.filter(move |bonus| bonus.key != weaker_aura)
    }

    fn base_parts(&self, parts: &mut Parts) {
        use Figure::*;
        let Situation { base, level, training, enemy, seconds, .. } = self.situation;
        for (at, figure) in [Strength, Agility, Intelligence].into_iter().enumerate() {
            parts.flat(figure, "base", base.attributes[at]);
            parts.flat(figure, "levels", base.gains[at] * f64::from(level - 1));
            parts.flat(figure, "attribute_bonus", 2.0 * f64::from(training.attribute_bonus));
        }
        for (figure, value) in [
            (Health, base.health),
            (HealthRegen, base.health_regen),
            (Mana, base.mana),
            (ManaRegen, base.mana_regen),
            (Armor, base.armor),
            (AttackDamage, (base.damage[0] + base.damage[1]) / 2.0),
            (AttackSpeed, base.attack_speed),
            (AttackTime, base.attack_time),
            (MoveSpeed, base.move_speed),
            (EnemyArmor, enemy.armor),
        ] {
            parts.flat(figure, "base", value);
        }
        parts.add(TurnTime, "base", "turn_rate", base.turn_rate);
        parts.add(MagicResistance, "base", "percent", base.magic_resistance / 100.0);
        parts.flat(ManaAtHand, "mana", self.number(Mana));
        parts.flat(ManaAtHand, "regeneration", seconds * self.number(ManaRegen));
    }

    fn attribute_parts(&self, parts: &mut Parts) {
        use Figure::*;
        let [strength, agility, intelligence] =
            [Strength, Agility, Intelligence].map(|f| self.number(f));
        parts.flat(Health, "strength", HEALTH_PER_STRENGTH * strength);
        parts.flat(HealthRegen, "strength", HEALTH_REGEN_PER_STRENGTH * strength);
        parts.flat(Mana, "intelligence", MANA_PER_INTELLIGENCE * intelligence);
        parts.flat(ManaRegen, "intelligence", MANA_REGEN_PER_INTELLIGENCE * intelligence);
        parts.flat(Armor, "agility", number(self.armor_from_agility()));
        parts.flat(AttackSpeed, "agility", agility);
        parts.flat(MoveSpeed, "agility", number(self.speed_from_agility()));
        parts.flat(AttackDamage, "attributes", number(self.damage_from_attributes()));
        parts.add(SpellAmp, "intelligence", "percent", number(self.amp_from_intelligence()));
        let own =
            1.0 - number(self.own_magic_taken()) - self.situation.base.magic_resistance / 100.0;
        parts.add(MagicResistance, "attributes", "percent", own);
    }

    fn damage_parts(&self, parts: &mut Parts) {
        let factors = Factors::new(self);
        let get = |figure| self.number(figure);
        let per_second = number(factors.outgoing) / self.situation.seconds;
        let physical = get(Figure::EnemyPhysicalTaken) * per_second;
        let (attacks, burnt) = (get(Figure::Attacks), factors.burnt_shares());
        let first = parts.0.len();

        let per_attack = attacks * get(Figure::CritFactor) * physical;
        let landed = get(Figure::HitChance) * get(Figure::AttackDamage);
        parts.flat(Figure::Physical, "attacks", per_attack * landed);
        for bonus in self.in_force() {
            let (source, amount) = (bonus.origin.source, self.given(bonus));
            let illusions = |share: f64, potent: f64| {
                per_attack * number(factors.landed(share.into(), potent.into())) / 100.0
            };
            match bonus.key {
                Key::Stat(Stat::IllusionDamage) => {
                    parts.flat(Figure::Physical, source, illusions(amount, 0.0));
                }
                Key::Stat(Stat::IllusionPotentDamage) => {
                    parts.flat(Figure::Physical, source, illusions(0.0, amount));
                }
                Key::Stat(_) | Key::Damage(Trigger::Spell, ..) => {}
                Key::Damage(trigger, damage_type, dealer) => {
                    let can_miss = trigger == Trigger::Hit
                        || (trigger, dealer) == (Trigger::Fight, Dealer::Attack);
                    let times = match trigger {
                        Trigger::Fight => 1.0,
                        Trigger::Rule(at) => {
                            burnt[at] * number(self.carriers(self.bonuses.proc_rules[at]))
                        }
                        _ => attacks,
                    };
                    let raw =
                        times * amount * number(factors.dealing(damage_type, dealer, can_miss));
                    let magic =
                        per_second * if dealer.is_amplified() { number(factors.amp) } else { 1.0 };
                    match damage_type {
                        DamageType::Physical => {
                            parts.flat(Figure::Physical, source, raw * physical);
                        }
                        DamageType::Magical => {
                            parts.flat(
                                Figure::Magic,
                                source,
                                raw * magic * get(Figure::EnemyMagicTaken),
                            );
                        }
                        DamageType::Pure => parts.flat(Figure::Magic, source, raw * magic),
                    }
                }
            }
        }
        self.spell_parts(&factors, parts, physical, per_second);
        let direct: f64 = parts.0[first..].iter().map(|part| part.value).sum();
        for echo in self.in_force().filter(|bonus| bonus.key == Key::Stat(Stat::DamageEcho)) {
            let share = self.given(echo) / 100.0 * get(Figure::EnemyMagicTaken);
            parts.flat(Figure::Magic, echo.origin.source, share * direct);
        }
    }

    fn spell_parts(&self, factors: &Factors, parts: &mut Parts, physical: f64, per_second: f64) {
        let spells = factors.spells(IN_FULL);
        let paid = spells.iter().filter(|(used, _)| used.cost > 0.0);
        let mut paid: Vec<_> = paid.map(|(used, _)| used.map(number)).collect();
        allocate(self.number(Figure::ManaAtHand), &mut paid);
        let mut paid = paid.into_iter();
        for ((used, one), spell) in spells.iter().zip(&self.bonuses.spells) {
            let allocated = if used.cost > 0.0 { paid.next() } else { None };
            let count = allocated.map_or(number(used.count), |used| used.count);
            let form = if spell.with_cast { "casts" } else { "flat" };
            let magic = number(factors.amp * one.magic + one.plain_magic);
            let damage = [physical * number(one.physical), per_second * magic];
            for (figure, each) in [Figure::Physical, Figure::Magic].into_iter().zip(damage) {
                parts.add_with(figure, spell.origin.source, form, [count * each, count]);
            }
        }
    }
}

/// The figure that a stat goes into, how it is written there, and the factor to that form.
fn shown_as(stat: Stat) -> Option<(Figure, &'static str, f64)> {
    let flat = |figure| (figure, "flat", 1.0);
    let percent = |figure| (figure, "percent", 0.01);
    let named = |figure, form| (figure, form, 0.01);
    Some(match stat {
        Stat::Strength => flat(Figure::Strength),
        Stat::Agility => flat(Figure::Agility),
        Stat::Intelligence => flat(Figure::Intelligence),
        Stat::StrengthPct => percent(Figure::Strength),
        Stat::AgilityPct => percent(Figure::Agility),
        Stat::IntelligencePct => percent(Figure::Intelligence),
        Stat::Health => flat(Figure::Health),
        Stat::HealthPct => percent(Figure::Health),
        Stat::HealthRegen => flat(Figure::HealthRegen),
        Stat::Mana => flat(Figure::Mana),
        Stat::ManaPct => percent(Figure::Mana),
        Stat::ManaRegen => flat(Figure::ManaRegen),
        Stat::ManaRegenPct => percent(Figure::ManaRegen),
        Stat::ManaRestored => flat(Figure::ManaAtHand),
        Stat::ManaCostReduction => named(Figure::ManaAtHand, "cheaper"),
        Stat::Armor | Stat::AuraArmor | Stat::BucklerArmor => flat(Figure::Armor),
        Stat::ArmorPct => percent(Figure::Armor),
        Stat::MagicResistance => percent(Figure::MagicResistance),
        Stat::Evasion => percent(Figure::Evasion),
        Stat::StatusResistance => percent(Figure::StatusResistance),
        Stat::DamageReduction => named(Figure::DamageTaken, "less"),
        Stat::PhysicalReduction => named(Figure::DamageTaken, "less_physical"),
        Stat::MagicReduction => named(Figure::DamageTaken, "less_magic"),
        Stat::Damage | Stat::BaseDamage => flat(Figure::AttackDamage),
        Stat::DamagePct => named(Figure::AttackDamage, "of_base"),
        Stat::AttackDamagePct => percent(Figure::AttackDamage),
        Stat::AttackSpeed => flat(Figure::AttackSpeed),
        Stat::AttackSpeedPct => percent(Figure::AttackSpeed),
        Stat::AttackRatePct => percent(Figure::AttacksPerSecond),
        Stat::ExtraAttacks => flat(Figure::Attacks),
        Stat::SecondsBusy => (Figure::Attacks, "busy", 1.0),
        Stat::Accuracy => named(Figure::HitChance, "accuracy"),
        Stat::MoveSpeed => flat(Figure::MoveSpeed),
        Stat::MoveSpeedPct => percent(Figure::MoveSpeed),
        Stat::TurnSlow => named(Figure::TurnTime, "slower"),
        Stat::SpellAmp => percent(Figure::SpellAmp),
        Stat::AbilityDamagePct => named(Figure::Damage, "of_abilities"),
        Stat::SpellDamagePct => named(Figure::Damage, "of_spells"),
        Stat::OutgoingDamagePct => percent(Figure::Damage),
        Stat::CooldownReduction => named(Figure::Damage, "cooldowns"),
        Stat::Silenced => named(Figure::Damage, "silenced"),
        Stat::Refreshes => (Figure::Damage, "refreshes", 1.0),
        Stat::AttackRange | Stat::CastRange | Stat::Area => return None,
        Stat::SlowResistance | Stat::Cleave | Stat::DamageReturn => return None,
        Stat::Chain | Stat::ChainTargets | Stat::TrueSight | Stat::BloodMagic => return None,
        Stat::ArmorReduction => (Figure::EnemyArmor, "flat", -1.0),
        Stat::ResistanceReduction => percent(Figure::EnemyMagicTaken),
        Stat::Healing => flat(Figure::Recovery),
        Stat::Barrier => (Figure::Recovery, "barrier", 1.0),
        Stat::RestorationPct => percent(Figure::Recovery),
        Stat::Lifesteal => named(Figure::Recovery, "lifesteal"),
        Stat::SpellLifesteal => named(Figure::Recovery, "spell_lifesteal"),
        Stat::HealPerAttack => (Figure::Recovery, "per_attack", 1.0),
        Stat::Illusions
        | Stat::IllusionDamage
        | Stat::IllusionPotency
        | Stat::IllusionPotentDamage
        | Stat::DamageEcho
        | Stat::ManaShield
        | Stat::PureLifesteal => return None,
    })
}
