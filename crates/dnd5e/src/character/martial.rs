//! The classes that fight with weapons. Each has better armour from level 5.

use super::build::Build;
use crate::{
    dice::DamageType,
    fighter::{
        Ability::{Cha, Con, Dex, Int, Str, Wis},
        Action, Attack, Condition, Fighter, GreatWeapon, Heal, OnSave, Rage, Rank, Until,
    },
};

/// The level of Extra Attack, and of the better armour.
const VETERAN: &[i64] = &[5];

/// A Berserker with a greataxe, in scale mail and then half plate.
pub(super) fn barbarian(build: &Build) -> Fighter {
    let brutal_dice = build.reached(&[9, 13, 17]);
    let greataxe = Attack {
        count: 1 + build.reached(VETERAN),
        crit_dice: (brutal_dice > 0).then(|| format!("{brutal_dice}d12")),
        ..build.weapon("Greataxe", Str, ("1d12", "slashing"), 0)
    };
    let frenzy = Attack {
        name: Some("Frenzy".to_owned()),
        count: 1,
        bonus_action: true,
        ..greataxe.clone()
    };
    let unarmoured = 10 + build.modifier(Dex) + build.modifier(Con);
    Fighter {
        ac: Some(unarmoured.max(16 + build.reached(VETERAN))),
        attacks: Some(build.gained(&[(1, greataxe), (3, frenzy)])),
        rage: Some(Rage {
            uses: Some(if build.level == 20 { 20 } else { 2 + build.reached(&[3, 6, 12, 17]) }),
            damage: Some(2 + build.reached(&[9, 16])),
        }),
        traits: Some(build.gained(&[
            (2, "reckless".to_owned()),
            (2, "danger_sense".to_owned()),
            (11, "relentless".to_owned()),
        ])),
        condition_immunities: Some(build.gained(&[(6, Condition::Frightened)])),
        not_counted: build.not_counted(&[
            (7, "Feral Instinct"),
            (10, "Intimidating Presence"),
            (14, "Retaliation"),
        ]),
        ..Fighter::default()
    }
}

/// A Champion with a greatsword, in chain mail and then plate, with Defense from level 10.
pub(super) fn fighter(build: &Build) -> Fighter {
    Fighter {
        ac: Some(16 + 2 * build.reached(VETERAN) + build.reached(&[10])),
        // Remarkable Athlete adds half of the proficiency bonus, rounded up.
        initiative: Some(build.modifier(Dex) + 2 * build.reached(&[7]) + build.reached(&[13])),
        attacks: Some(vec![Attack {
            count: build.reached(&[1, 5, 11, 20]),
            crit_on: 20 - build.reached(&[3, 15]),
            great_weapon: Some(GreatWeapon::Reroll),
            ..build.weapon("Greatsword", Str, ("2d6", "slashing"), 0)
        }]),
        heals: Some(vec![Heal {
            bonus_action: true,
            self_only: true,
            short_rest: true,
            ..heal("Second Wind", format!("1d10+{}", build.level))
        }]),
        action_surge: Some(build.reached(&[2, 17])),
        indomitable: Some(build.reached(&[9, 13, 17])),
        not_counted: build.not_counted(&[(18, "Survivor")]),
        ..Fighter::default()
    }
}

/// A monk of the Open Hand with a quarterstaff.
pub(super) fn monk(build: &Build) -> Fighter {
    let martial_arts = 4 + 2 * build.reached(&[5, 11, 17]);
    let stunning_strike = Action {
        name: Some("Stunning Strike".to_owned()),
        save: Con,
        dc: build.dc(Wis),
        on_save: OnSave::None,
        condition: Some(Condition::Stunned),
        until: Until::Rounds(1),
        ki: 1,
        ..Action::default()
    };
    let staff = Attack {
        count: 1 + build.reached(VETERAN),
        on_hit: (build.level >= 5).then_some(stunning_strike),
        ..build.weapon(
            "Quarterstaff",
            Dex,
            (&format!("1d{}", martial_arts.max(8)), "bludgeoning"),
            0,
        )
    };
    let unarmed = |name: &str, ki| Attack {
        name: Some(name.to_owned()),
        damage: format!("1d{martial_arts}{:+} bludgeoning", build.modifier(Dex)),
        magical: build.level >= 6,
        bonus_action: true,
        ki,
        ..Attack::default()
    };
    let wholeness =
        Heal { self_only: true, ..heal("Wholeness of Body", (3 * build.level).to_string()) };
    Fighter {
        ac: Some(10 + build.modifier(Dex) + build.modifier(Wis)),
        attacks: Some(build.gained(&[
            (1, staff),
            (1, unarmed("Unarmed Strike", 0)),
            (2, unarmed("Flurry of Blows", 1)),
        ])),
        ki: (build.level >= 2).then_some(build.level),
        heals: Some(build.gained(&[(6, wholeness)])),
        traits: Some(build.gained(&[(7, "evasion".to_owned())])),
        immunities: Some(build.gained(&[(10, DamageType::Poison)])),
        condition_immunities: Some(build.gained(&[(10, Condition::Poisoned)])),
        // Diamond Soul.
        saves: build.saves(if build.level >= 14 { &[Con, Int, Wis, Cha] } else { &[] }, 0),
        not_counted: build.not_counted(&[
            (2, "Patient Defense"),
            (3, "Deflect Missiles"),
            (3, "Open Hand Technique"),
            (17, "Quivering Palm"),
            (18, "Empty Body"),
        ]),
        ..Fighter::default()
    }
}

/// A paladin of Devotion with a longsword, a shield and Dueling, in chain mail and then plate.
pub(super) fn paladin(build: &Build) -> Fighter {
    let mut longsword = Attack {
        count: 1 + build.reached(VETERAN),
        ..build.weapon("Longsword", Str, ("1d8", "slashing"), 2 * build.reached(&[2]))
    };
    if build.level >= 11 {
        // Improved Divine Smite.
        longsword.damage += " + 1d8 radiant";
    }
    let aura = build.modifier(Cha) * build.reached(&[6]);
    Fighter {
        ac: Some(18 + 2 * build.reached(VETERAN)),
        attacks: Some(vec![longsword]),
        traits: Some(build.gained(&[(2, "divine_smite".to_owned())])),
        spellcasting: Some(build.casting(Cha, half_caster(build), &[])),
        heals: Some(vec![heal("Lay on Hands", (5 * build.level).to_string())]),
        saves: build.saves(&[], aura),
        aura: Some(aura),
        condition_immunities: Some(build.gained(&[(10, Condition::Frightened)])),
        not_counted: build.not_counted(&[
            (3, "Channel Divinity"),
            (15, "Purity of Spirit"),
            (20, "Holy Nimbus"),
        ]),
        ..Fighter::default()
    }
}

/// A Hunter with a longbow, Archery and Colossus Slayer, in scale mail and then half plate.
pub(super) fn ranger(build: &Build) -> Fighter {
    let longbow = build.weapon("Longbow", Dex, ("1d8", "piercing"), 0);
    Fighter {
        ac: Some(16 + build.reached(VETERAN)),
        rank: Some(Rank::Back),
        attacks: Some(vec![Attack {
            count: 1 + build.reached(VETERAN),
            to_hit: longbow.to_hit.map(|bonus| bonus + 2 * build.reached(&[2])),
            ranged: true,
            ..longbow
        }]),
        first_hit: match build.level {
            ..3 => None,
            3..20 => Some("1d8".to_owned()),
            // Foe Slayer.
            _ => Some(format!("1d8+{}", build.modifier(Wis))),
        },
        spellcasting: Some(build.casting(
            Wis,
            half_caster(build),
            &[(2, &["hunters-mark", "cure-wounds"])],
        )),
        traits: Some(build.gained(&[(15, "uncanny_dodge".to_owned())])),
        not_counted: build.not_counted(&[
            (7, "Defensive Tactics"),
            (9, "Conjure Animals"),
            (11, "Volley"),
        ]),
        ..Fighter::default()
    }
}

/// A Thief with two shortswords, in leather and then studded leather.
pub(super) fn rogue(build: &Build) -> Fighter {
    let shortsword = |flat| build.weapon("Shortsword", Dex, ("1d6", "piercing"), flat);
    let off_hand = Attack { bonus_action: true, ..shortsword(-build.modifier(Dex)) };
    Fighter {
        ac: Some(11 + build.reached(VETERAN) + build.modifier(Dex)),
        attacks: Some(vec![shortsword(0), off_hand]),
        first_hit: Some(format!("{}d6", (build.level + 1) / 2)),
        traits: Some(build.gained(&[
            (1, "sneak_attack".to_owned()),
            (5, "uncanny_dodge".to_owned()),
            (7, "evasion".to_owned()),
        ])),
        // Slippery Mind.
        saves: build.saves(&build.gained(&[(15, Wis)]), 0),
        not_counted: build.not_counted(&[
            (2, "Cunning Action"),
            (17, "Thief's Reflexes"),
            (18, "Elusive"),
            (20, "Stroke of Luck"),
        ]),
        ..Fighter::default()
    }
}

/// The level of the full caster whose slots a paladin or a ranger has.
fn half_caster(build: &Build) -> i64 {
    if build.level < 2 { 0 } else { (build.level + 1) / 2 }
}

fn heal(name: &str, hp: String) -> Heal {
    Heal { name: Some(name.to_owned()), hp, ..Heal::default() }
}
