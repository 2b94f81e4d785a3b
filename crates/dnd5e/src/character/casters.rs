//! The classes that fight with spells. Each spell is listed by the level at which it is learnt.

use super::build::Build;
use crate::{
    dice::DamageType,
    fighter::{
        Ability::{Cha, Dex, Int, Str, Wis},
        Attack, Condition, Fighter, InnateSpell, Rank,
        Spell::*,
        Spellcasting,
    },
};

/// A bard of Lore with a rapier, in leather and then studded leather.
pub(super) fn bard(build: &Build) -> Fighter {
    let casting = build.casting(
        Cha,
        build.level,
        &[
            (1, &[ViciousMockery, Thunderwave, HealingWord, HideousLaughter, Sleep]),
            (3, &[Shatter, HoldPerson]),
            (5, &[Fear]),
            // Magical Secrets are at levels 6, 10, 14 and 18.
            (6, &[Fireball, SpiritGuardians]),
            (9, &[HoldMonster, MassCureWounds]),
            (10, &[ConeOfCold, Shield]),
            (14, &[Disintegrate, FingerOfDeath]),
            (17, &[PowerWordKill]),
            (18, &[MeteorSwarm, Heal]),
        ],
    );
    Fighter {
        ac: Some(11 + build.reached(&[5]) + build.modifier(Dex)),
        attacks: Some(vec![build.weapon("Rapier", Dex, ("1d8", "piercing"), 0)]),
        not_counted: build.not_counted(&[(1, "Bardic Inspiration"), (3, "Cutting Words")]),
        ..at_the_back(casting)
    }
}

/// A cleric of Life with a mace and a shield, in chain mail and then plate.
pub(super) fn cleric(build: &Build) -> Fighter {
    let casting = build.casting(
        Wis,
        build.level,
        &[
            (1, &[SacredFlame, GuidingBolt, InflictWounds, CureWounds, HealingWord, Bless]),
            (3, &[SpiritualWeapon, HoldPerson]),
            (5, &[SpiritGuardians, MassHealingWord]),
            (9, &[FlameStrike, MassCureWounds, InsectPlague]),
            (11, &[Harm, Heal]),
            (13, &[FireStorm]),
        ],
    );
    let mut mace = build.weapon("Mace", Str, ("1d6", "bludgeoning"), 0);
    if let dice @ 1.. = build.reached(&[8, 14]) {
        // Divine Strike.
        mace.damage += &format!(" + {dice}d8 radiant");
    }
    Fighter {
        ac: Some(18 + 2 * build.reached(&[5])),
        attacks: Some(vec![mace]),
        // Disciple of Life, as it is for a slot of the first level.
        spellcasting: Some(Spellcasting { healing_bonus: 3, ..casting }),
        not_counted: build.not_counted(&[
            (2, "Channel Divinity"),
            (6, "Blessed Healer"),
            (17, "Supreme Healing"),
        ]),
        ..Fighter::default()
    }
}

/// A druid of the Land (mountain), in hide armour with a shield.
pub(super) fn druid(build: &Build) -> Fighter {
    let casting = build.casting(
        Wis,
        build.level,
        &[
            (1, &[PoisonSpray, Thunderwave, Entangle, CureWounds, HealingWord]),
            (3, &[Moonbeam, FlamingSphere, HoldPerson]),
            (5, &[CallLightning, LightningBolt]),
            (7, &[Blight, IceStorm]),
            (9, &[InsectPlague, MassCureWounds]),
            (11, &[Heal]),
            (13, &[FireStorm]),
            (15, &[Sunburst]),
        ],
    );
    let flame =
        build.spell_attack("Produce Flame", (&format!("{}d8", build.cantrip_dice()), "fire"), 0);
    Fighter {
        ac: Some(16),
        attacks: Some(vec![flame]),
        // Nature's Ward.
        immunities: Some(build.gained(&[(10, DamageType::Poison)])),
        condition_immunities: Some(build.gained(&[(10, Condition::Poisoned)])),
        not_counted: build.not_counted(&[(2, "Wild Shape"), (5, "Conjure Animals")]),
        ..at_the_back(casting)
    }
}

/// A sorcerer of a red dragon's bloodline.
pub(super) fn sorcerer(build: &Build) -> Fighter {
    let casting = build.casting(
        Cha,
        build.level,
        &[
            (1, &[RayOfFrost, BurningHands, Shield]),
            (2, &[MagicMissile]),
            (3, &[ScorchingRay]),
            (4, &[HoldPerson]),
            (5, &[Fireball]),
            (7, &[Blight]),
            (9, &[ConeOfCold]),
            (10, &[HoldMonster]),
            (11, &[Disintegrate]),
            (13, &[FireStorm]),
            (15, &[Sunburst]),
            (17, &[MeteorSwarm]),
        ],
    );
    let elemental_affinity = build.modifier(Cha) * build.reached(&[6]);
    Fighter {
        // Draconic Resilience gives both.
        hp: Some(build.hp() + build.level),
        ac: Some(13 + build.modifier(Dex)),
        attacks: Some(vec![fire_bolt(build, elemental_affinity)]),
        not_counted: build.not_counted(&[
            (2, "Font of Magic"),
            (3, "Metamagic"),
            (18, "Draconic Presence"),
        ]),
        ..at_the_back(Spellcasting { damage_bonus: elemental_affinity, ..casting })
    }
}

/// A warlock of the Fiend with Agonizing Blast, in leather and then studded leather.
pub(super) fn warlock(build: &Build) -> Fighter {
    let casting = build.casting(
        Cha,
        build.level,
        &[
            (1, &[Hex, BurningHands]),
            (3, &[ScorchingRay, HoldPerson]),
            (5, &[Fireball]),
            (7, &[Blight]),
            (9, &[FlameStrike, HoldMonster]),
        ],
    );
    // Pact Magic: a few slots, all of one level.
    let mut slots = vec![0; build.reached(&[3, 5, 7, 9]) as usize];
    slots.push(build.reached(&[1, 2, 11, 17]));
    let arcana = build.gained(&[(11, CircleOfDeath), (13, FingerOfDeath), (17, PowerWordKill)]);
    let innate =
        arcana.into_iter().map(|spell| InnateSpell { spell, uses: Some(1), level: None }).collect();
    let agonizing = build.modifier(Cha) * build.reached(&[2]);
    let beam = build.spell_attack("Eldritch Blast", ("1d10", "force"), agonizing);
    Fighter {
        ac: Some(11 + build.reached(&[5]) + build.modifier(Dex)),
        attacks: Some(vec![Attack { count: build.cantrip_dice(), ..beam }]),
        not_counted: build.not_counted(&[
            (1, "Dark One's Blessing"),
            (10, "Fiendish Resilience"),
            (14, "Hurl Through Hell"),
        ]),
        ..at_the_back(Spellcasting { slots, short_rest: true, innate, ..casting })
    }
}

/// An evoker, who has spent a slot on Mage Armor.
pub(super) fn wizard(build: &Build) -> Fighter {
    let mut casting = build.casting(
        Int,
        build.level,
        &[
            (1, &[RayOfFrost, MagicMissile, BurningHands, Shield, Sleep]),
            (3, &[ScorchingRay, Shatter, HoldPerson, Web]),
            (5, &[Fireball, LightningBolt]),
            (7, &[IceStorm, Blight]),
            (9, &[ConeOfCold, HoldMonster]),
            (11, &[ChainLightning, Disintegrate]),
            (13, &[FingerOfDeath]),
            (15, &[Sunburst]),
            (17, &[MeteorSwarm, PowerWordKill]),
        ],
    );
    casting.slots[0] -= 1;
    // Empowered Evocation, and Spell Mastery.
    casting.damage_bonus = build.modifier(Int) * build.reached(&[10]);
    casting.innate =
        build.gained(&[(18, InnateSpell { spell: ScorchingRay, uses: None, level: None })]);
    Fighter {
        ac: Some(13 + build.modifier(Dex)),
        attacks: Some(vec![fire_bolt(build, casting.damage_bonus)]),
        not_counted: build.not_counted(&[(5, "Counterspell"), (14, "Overchannel")]),
        ..at_the_back(casting)
    }
}

fn at_the_back(casting: Spellcasting) -> Fighter {
    Fighter { rank: Some(Rank::Back), spellcasting: Some(casting), ..Fighter::default() }
}

fn fire_bolt(build: &Build, bonus: i64) -> Attack {
    build.spell_attack("Fire Bolt", (&format!("{}d10", build.cantrip_dice()), "fire"), bonus)
}
