//! The common fighting spells, with the figures of SRD 5.1.

use oddsmith_core::{Phrase, field::Field};
use serde_json::Value;

use super::power::{Against, Aim, Cost, Effect, Healing, Power, Repeat, Save, Strike, pools};
use crate::{
    check,
    creature::Spellcasting,
    dice::{DamageType, Dice},
    fighter::{
        self as given,
        Ability::{self, Con, Dex, Str, Wis},
        Area::{Cone, Cube, Line, Sphere},
        Condition, CreatureType, OnSave, Spell, Takes, Until,
    },
};

const IN_LIMITS: &str = "every spell is within a fighter's limits";

/// The caster's innate spells, then each other spell once for every slot that can cast it.
pub(super) fn powers(casting: &Spellcasting, against: Against) -> Vec<Power> {
    let cast = |spell: Spell, level: u8, cost: Cost| {
        let name = Phrase::new(format!("combat.spell.{}", <&str>::from(spell))).into();
        let power = Cast { casting, against, name, slot: level.into() }.power(spell);
        Power { level: Some(level), cost, ..power }
    };
    let mut powers = Vec::new();
    for &(spell, uses, level) in &casting.innate {
        let level = if lowest_level(spell) == 0 { 0 } else { level.max(lowest_level(spell)) };
        powers.push(cast(spell, level, Cost { uses, ..Cost::default() }));
    }
    for &spell in &casting.spells {
        let lowest = lowest_level(spell);
        if lowest == 0 {
            powers.push(cast(spell, 0, Cost::default()));
            continue;
        }
        for (level, _) in (1..).zip(casting.slots).filter(|&(level, n)| level >= lowest && n > 0) {
            powers.push(cast(spell, level, Cost { slot: true, ..Cost::default() }));
        }
    }
    powers
}

fn lowest_level(spell: Spell) -> u8 {
    use Spell::*;
    match spell {
        FireBolt | RayOfFrost | ChillTouch | ShockingGrasp | EldritchBlast | ProduceFlame
        | SacredFlame | PoisonSpray | AcidSplash | ViciousMockery => 0,
        MagicMissile | BurningHands | Thunderwave | GuidingBolt | InflictWounds | CureWounds
        | HealingWord | Bless | Shield | HuntersMark | Hex | Entangle | Sleep | HideousLaughter => {
            1
        }
        ScorchingRay | Shatter | AcidArrow | HoldPerson | SpiritualWeapon | Web
        | BlindnessDeafness | Moonbeam | FlamingSphere => 2,
        Fireball | LightningBolt | SpiritGuardians | MassHealingWord | CallLightning | Fear => 3,
        Blight | IceStorm => 4,
        ConeOfCold | FlameStrike | HoldMonster | MassCureWounds | Cloudkill | InsectPlague => 5,
        ChainLightning | Disintegrate | Harm | Heal | CircleOfDeath | FreezingSphere => 6,
        FingerOfDeath | FireStorm => 7,
        Sunburst => 8,
        MeteorSwarm | PowerWordKill => 9,
    }
}

/// One spell, cast by one caster at one level.
struct Cast<'a> {
    casting: &'a Spellcasting,
    against: Against<'a>,
    name: Value,
    slot: u32,
}

impl Cast<'_> {
    fn power(&self, spell: Spell) -> Power {
        use Spell::*;
        let slot = self.slot;
        let tier =
            1 + [5, 11, 17].iter().filter(|&&from| self.casting.level >= from).count() as u32;
        let modifier = self.casting.modifier;
        // However wide the area, a fight seldom has more foes than this within it.
        let sphere = |radius| Sphere.targets(radius).min(12);
        match spell {
            FireBolt => self.ray(1, format!("{tier}d10 fire")),
            RayOfFrost => self.ray(1, format!("{tier}d8 cold")),
            ChillTouch => self.ray(1, format!("{tier}d8 necrotic")),
            ShockingGrasp => self.touch(format!("{tier}d8 lightning")),
            EldritchBlast => self.ray(tier, "1d10 force".to_owned()),
            ProduceFlame => self.ray(1, format!("{tier}d8 fire")),
            SacredFlame => self.single(Dex, format!("{tier}d8 radiant"), OnSave::None),
            PoisonSpray => self.single(Con, format!("{tier}d12 poison"), OnSave::None),
            AcidSplash => {
                let splash = self.harm(Dex, format!("{tier}d6 acid"), 2);
                self.action([self.save(given::Action { on_save: OnSave::None, ..splash })])
            }
            ViciousMockery => (self.single(Wis, format!("{tier}d4 psychic"), OnSave::None))
                .with_saves(|save| save.saps = true),

            MagicMissile => self.darts(2 + slot),
            BurningHands => self.blast(Dex, format!("{}d6 fire", 2 + slot), Cone.targets(15)),
            Thunderwave => self.blast(Con, format!("{}d8 thunder", 1 + slot), Cube.targets(15)),
            GuidingBolt => (self.ray(1, format!("{}d6 radiant", 3 + slot)))
                .with_strikes(|strike| strike.exposes = true),
            InflictWounds => self.touch(format!("{}d10 necrotic", 2 + slot)),
            CureWounds => self.heal(format!("{slot}d8{modifier:+}"), 1),
            HealingWord => self.heal(format!("{slot}d4{modifier:+}"), 1).bonus_action(),
            Bless => self.plain(Effect::Bless(2 + slot as usize)).concentration(),
            Shield => self.plain(Effect::Shield),
            HuntersMark => self.plain(Effect::Mark(None)).bonus_action().concentration(),
            Hex => {
                self.plain(Effect::Mark(Some(DamageType::Necrotic))).bonus_action().concentration()
            }
            Entangle => self.hinder(Str, Condition::Restrained, Cube.targets(20), Aim::Area),
            Sleep => self.plain(Effect::Sleep(pools(&dice(&format!("{}d8", 3 + 2 * slot)))[0])),
            HideousLaughter => (self.hinder(Wis, Condition::Incapacitated, 1, Aim::Strongest))
                .with_saves(|save| save.yields_to_damage = true),

            ScorchingRay => self.ray(1 + slot, "2d6 fire".to_owned()),
            Shatter => self.blast(Con, format!("{}d8 thunder", 1 + slot), sphere(10)),
            // The acid of the target's next turn is counted at once.
            AcidArrow => self.attacks(given::Attack {
                ranged: true,
                damage: format!("{}d4 acid", 2 * slot + 2),
                miss_damage: Some(format!("{}d4 acid", 1 + slot / 2)),
                ..given::Attack::default()
            }),
            HoldPerson => (self.hinder(Wis, Condition::Paralyzed, slot - 1, Aim::Strongest))
                .with_saves(|save| save.only = Some(CreatureType::Humanoid)),
            SpiritualWeapon => (self.touch(format!("{}d8{modifier:+} force", slot / 2)))
                .bonus_action()
                .repeats(Repeat::Takes(Takes::Bonus)),
            Web => self.hinder(Dex, Condition::Restrained, Cube.targets(20), Aim::Area),
            BlindnessDeafness => Power {
                concentration: false,
                ..self.hinder(Con, Condition::Blinded, slot - 1, Aim::Strongest)
            },
            Moonbeam => (self.single(Con, format!("{slot}d10 radiant"), OnSave::Half))
                .concentration()
                .repeats(Repeat::Takes(Takes::Action)),
            FlamingSphere => (self.single(Dex, format!("{slot}d6 fire"), OnSave::Half))
                .concentration()
                .repeats(Repeat::Takes(Takes::Bonus)),

            Fireball => self.blast(Dex, format!("{}d6 fire", 5 + slot), sphere(20)),
            LightningBolt => {
                self.blast(Dex, format!("{}d6 lightning", 5 + slot), Line.targets(100))
            }
            SpiritGuardians => (self.blast(Wis, format!("{slot}d8 radiant"), sphere(15)))
                .concentration()
                .repeats(Repeat::Free),
            MassHealingWord => self.heal(format!("{}d4{modifier:+}", slot - 2), 6).bonus_action(),
            CallLightning => (self.single(Dex, format!("{slot}d10 lightning"), OnSave::Half))
                .concentration()
                .repeats(Repeat::Takes(Takes::Action)),
            Fear => self.hinder(Wis, Condition::Frightened, Cone.targets(30), Aim::Area),

            Blight => self.single(Con, format!("{}d8 necrotic", 4 + slot), OnSave::Half),
            IceStorm => {
                self.blast(Dex, format!("{}d8 bludgeoning + 4d6 cold", slot - 2), sphere(20))
            }

            ConeOfCold => self.blast(Con, format!("{}d8 cold", 3 + slot), Cone.targets(60)),
            FlameStrike => {
                self.blast(Dex, format!("{}d6 radiant + 4d6 fire", slot - 1), sphere(10))
            }
            HoldMonster => self.hinder(Wis, Condition::Paralyzed, slot - 4, Aim::Strongest),
            MassCureWounds => self.heal(format!("{}d8{modifier:+}", slot - 2), 6),
            // These two stay where they are cast, and the foes do not.
            Cloudkill => self.blast(Con, format!("{slot}d8 poison"), sphere(20)),
            InsectPlague => self.blast(Con, format!("{}d10 piercing", slot - 1), sphere(20)),

            ChainLightning => self.blast(Dex, "10d8 lightning".to_owned(), slot - 2),
            Disintegrate => self.single(Dex, format!("{}d6+40 force", 3 * slot - 8), OnSave::None),
            Harm => self.single(Con, "14d6 necrotic".to_owned(), OnSave::Half),
            Heal => self.heal(format!("{}", 10 + 10 * slot), 1),
            CircleOfDeath => self.blast(Con, format!("{}d6 necrotic", 2 * slot - 4), sphere(60)),
            FreezingSphere => self.blast(Con, format!("{}d6 cold", 4 + slot), sphere(60)),

            FingerOfDeath => self.single(Con, "7d8+30 necrotic".to_owned(), OnSave::Half),
            FireStorm => self.blast(Dex, "7d10 fire".to_owned(), 10),
            Sunburst => self.action([self.save(given::Action {
                condition: Some(Condition::Blinded),
                ..self.harm(Con, "12d6 radiant".to_owned(), sphere(60))
            })]),
            MeteorSwarm => self.blast(Dex, "20d6 fire + 20d6 bludgeoning".to_owned(), sphere(160)),
            PowerWordKill => self.plain(Effect::Kill(100)),
        }
    }

    fn plain(&self, effect: Effect) -> Power {
        Power::new(self.name.clone(), Takes::Action, effect)
    }

    fn ray(&self, count: u32, damage: String) -> Power {
        let count = count.into();
        self.attacks(given::Attack { count, damage, ranged: true, ..given::Attack::default() })
    }

    fn touch(&self, damage: String) -> Power {
        self.attacks(given::Attack { damage, ..given::Attack::default() })
    }

    fn attacks(&self, given: given::Attack) -> Power {
        let to_hit = Some(self.casting.to_hit.into());
        let given = given::Attack { to_hit, magical: true, ..given };
        let mut first = check::spell_attack(&Field::root(), &given).expect(IN_LIMITS);
        let mut rest = first.clone();
        (first.count, rest.count) = (1, first.count - 1);
        self.add_bonus(&mut first.damage);
        let attacks = [first, rest].into_iter().filter(|attack| attack.count > 0);
        let strikes = attacks.map(|attack| Strike::new(&attack, self.name.clone(), self.against));
        self.plain(Effect::Attacks(strikes.collect()))
    }

    fn blast(&self, save: Ability, damage: String, targets: u32) -> Power {
        self.action([self.save(self.harm(save, damage, targets))])
    }

    fn single(&self, save: Ability, damage: String, on_save: OnSave) -> Power {
        let save = self.save(given::Action { on_save, ..self.harm(save, damage, 1) });
        self.action([Save { aim: Aim::Target, ..save }])
    }

    fn darts(&self, count: u32) -> Power {
        let dart = |damage| Save {
            aim: Aim::Target,
            ..self.save(given::Action { automatic: true, damage, ..given::Action::default() })
        };
        let first = self.harm(Dex, "1d4+1 force".to_owned(), 1).damage;
        let rest = (1..count).map(|_| "1d4+1 force".to_owned());
        self.action([first].into_iter().chain(rest).map(dart))
    }

    fn hinder(&self, save: Ability, condition: Condition, targets: u32, aim: Aim) -> Power {
        let save = self.save(given::Action {
            save,
            condition: Some(condition),
            until: Until::Save,
            targets: targets.into(),
            ..given::Action::default()
        });
        self.action([Save { aim, ..save }]).concentration()
    }

    fn heal(&self, hp: String, targets: usize) -> Power {
        let mut hp = dice(&hp);
        hp.set_bonus(hp.bonus() + self.casting.healing_bonus);
        self.plain(Effect::Heal(Healing::new(&hp, targets)))
    }

    /// Damage that a save halves.
    fn harm(&self, save: Ability, damage: String, targets: u32) -> given::Action {
        let mut damage = dice(&damage);
        self.add_bonus(&mut damage);
        let (damage, targets) = (damage.to_string(), targets.into());
        given::Action { save, damage, targets, ..given::Action::default() }
    }

    fn save(&self, given: given::Action) -> Save {
        let given = given::Action { dc: self.casting.dc.into(), magical: true, ..given };
        let action = check::action(&Field::root(), &given).expect(IN_LIMITS);
        Save { is_spell: true, ..Save::new(&action, self.name.clone(), self.against) }
    }

    fn action(&self, saves: impl IntoIterator<Item = Save>) -> Power {
        self.plain(Effect::Saves(saves.into_iter().collect()))
    }

    fn add_bonus(&self, damage: &mut Dice) {
        damage.set_bonus(damage.bonus() + self.casting.damage_bonus);
    }
}

fn dice(text: &str) -> Dice {
    text.parse().expect(IN_LIMITS)
}

impl Power {
    fn bonus_action(self) -> Self {
        Self { takes: Takes::Bonus, ..self }
    }

    fn concentration(self) -> Self {
        Self { concentration: true, ..self }
    }

    fn repeats(self, repeat: Repeat) -> Self {
        Self { repeat: Some(repeat), ..self }
    }

    fn with_saves(mut self, change: impl FnMut(&mut Save)) -> Self {
        if let Effect::Saves(saves) = &mut self.effect {
            saves.iter_mut().for_each(change);
        }
        self
    }

    fn with_strikes(mut self, change: impl FnMut(&mut Strike)) -> Self {
        if let Effect::Attacks(strikes) = &mut self.effect {
            strikes.iter_mut().for_each(change);
        }
        self
    }
}
