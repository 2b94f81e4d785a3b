//! The classes that fight with spells. Each spell is listed by the level at which it is learnt.

use super::build::Build;
use crate::{
    dice::DamageType,
    fighter::{
        Ability::{Cha, Dex, Int, Str, Wis},
        Attack, Condition, Fighter, InnateSpell, Rank, Spellcasting,
    },
};

/// A bard of Lore with a rapier, in leather and then studded leather.
pub(super) fn bard(build: &Build) -> Fighter {
    let casting = build.casting(
        Cha,
        build.level,
        &[
            (1, &["vicious-mockery", "thunderwave", "healing-word", "hideous-laughter", "sleep"]),
            (3, &["shatter", "hold-person"]),
            (5, &["fear"]),
            // Magical Secrets are at levels 6, 10, 14 and 18.
            (6, &["fireball", "spirit-guardians"]),
            (9, &["hold-monster", "mass-cure-wounds"]),
            (10, &["cone-of-cold", "shield"]),
            (14, &["disintegrate", "finger-of-death"]),
            (17, &["power-word-kill"]),
            (18, &["meteor-swarm", "heal"]),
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
            (
                1,
                &[
                    "sacred-flame",
                    "guiding-bolt",
                    "inflict-wounds",
                    "cure-wounds",
                    "healing-word",
                    "bless",
                ],
            ),
            (3, &["spiritual-weapon", "hold-person"]),
            (5, &["spirit-guardians", "mass-healing-word"]),
            (9, &["flame-strike", "mass-cure-wounds", "insect-plague"]),
            (11, &["harm", "heal"]),
            (13, &["fire-storm"]),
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
        spellcasting: Some(Spellcasting { healing_bonus: Some(3), ..casting }),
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
            (1, &["poison-spray", "thunderwave", "entangle", "cure-wounds", "healing-word"]),
            (3, &["moonbeam", "flaming-sphere", "hold-person"]),
            (5, &["call-lightning", "lightning-bolt"]),
            (7, &["blight", "ice-storm"]),
            (9, &["insect-plague", "mass-cure-wounds"]),
            (11, &["heal"]),
            (13, &["fire-storm"]),
            (15, &["sunburst"]),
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
            (1, &["ray-of-frost", "burning-hands", "shield"]),
            (2, &["magic-missile"]),
            (3, &["scorching-ray"]),
            (4, &["hold-person"]),
            (5, &["fireball"]),
            (7, &["blight"]),
            (9, &["cone-of-cold"]),
            (10, &["hold-monster"]),
            (11, &["disintegrate"]),
            (13, &["fire-storm"]),
            (15, &["sunburst"]),
            (17, &["meteor-swarm"]),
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
        ..at_the_back(Spellcasting { damage_bonus: Some(elemental_affinity), ..casting })
    }
}

/// A warlock of the Fiend with Agonizing Blast, in leather and then studded leather.
pub(super) fn warlock(build: &Build) -> Fighter {
    let casting = build.casting(
        Cha,
        build.level,
        &[
            (1, &["hex", "burning-hands"]),
            (3, &["scorching-ray", "hold-person"]),
            (5, &["fireball"]),
            (7, &["blight"]),
            (9, &["flame-strike", "hold-monster"]),
        ],
    );
    // Pact Magic: a few slots, all of one level.
    let mut slots = vec![0; build.reached(&[3, 5, 7, 9]) as usize];
    slots.push(build.reached(&[1, 2, 11, 17]));
    let arcana =
        build.gained(&[(11, "circle-of-death"), (13, "finger-of-death"), (17, "power-word-kill")]);
    let innate = arcana
        .into_iter()
        .map(|spell| InnateSpell { spell: spell.to_owned(), uses: Some(1), level: None })
        .collect();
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
        ..at_the_back(Spellcasting {
            slots: Some(slots),
            short_rest: Some(true),
            innate: Some(innate),
            ..casting
        })
    }
}

/// An evoker, who has spent a slot on Mage Armor.
pub(super) fn wizard(build: &Build) -> Fighter {
    let mut casting = build.casting(
        Int,
        build.level,
        &[
            (1, &["ray-of-frost", "magic-missile", "burning-hands", "shield", "sleep"]),
            (3, &["scorching-ray", "shatter", "hold-person", "web"]),
            (5, &["fireball", "lightning-bolt"]),
            (7, &["ice-storm", "blight"]),
            (9, &["cone-of-cold", "hold-monster"]),
            (11, &["chain-lightning", "disintegrate"]),
            (13, &["finger-of-death"]),
            (15, &["sunburst"]),
            (17, &["meteor-swarm", "power-word-kill"]),
        ],
    );
    casting.slots.iter_mut().for_each(|slots| slots[0] -= 1);
    // Empowered Evocation, and Spell Mastery.
    let bonus = build.modifier(Int) * build.reached(&[10]);
    casting.damage_bonus = Some(bonus);
    casting.innate = Some(build.gained(&[(
        18,
        InnateSpell { spell: "scorching-ray".to_owned(), uses: None, level: None },
    )]));
    Fighter {
        ac: Some(13 + build.modifier(Dex)),
        attacks: Some(vec![fire_bolt(build, bonus)]),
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
