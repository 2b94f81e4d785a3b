//! What every ready character is made of: a human with the standard array and average hit points.

use crate::fighter::{
    Ability::{self, Cha, Con, Dex, Int, Str, Wis},
    Attack, Class, Fighter, Saves, Spellcasting,
};

/// The modifiers of the standard array with a human's +1, from the best.
const STANDARD_ARRAY: [i64; 6] = [3, 2, 2, 1, 0, -1];

/// The levels at which a full caster gains each slot, by the slot's level.
const SLOTS: [&[i64]; 9] = [
    &[1, 1, 2, 3],
    &[3, 3, 4],
    &[5, 5, 6],
    &[7, 8, 9],
    &[9, 10, 18],
    &[11, 19],
    &[13, 20],
    &[15],
    &[17],
];

pub(super) struct Build {
    pub(super) level: i64,
    hit_die: i64,
    /// In the order of [`Ability`].
    modifiers: [i64; 6],
    /// The ability that it attacks or casts with.
    primary: Ability,
    proficient_saves: [Ability; 2],
}

impl Build {
    pub(super) fn new(class: Class, level: i64) -> Self {
        let (hit_die, proficient_saves, priorities) = match class {
            Class::Barbarian => (12, [Str, Con], [Str, Con, Dex, Wis, Cha, Int]),
            Class::Bard => (8, [Dex, Cha], [Cha, Dex, Con, Wis, Int, Str]),
            Class::Cleric => (8, [Wis, Cha], [Wis, Con, Str, Dex, Cha, Int]),
            Class::Druid => (8, [Int, Wis], [Wis, Con, Dex, Int, Cha, Str]),
            Class::Fighter => (10, [Str, Con], [Str, Con, Dex, Wis, Cha, Int]),
            Class::Monk => (8, [Str, Dex], [Dex, Wis, Con, Str, Int, Cha]),
            Class::Paladin => (10, [Wis, Cha], [Str, Cha, Con, Wis, Dex, Int]),
            Class::Ranger => (10, [Str, Dex], [Dex, Con, Wis, Str, Int, Cha]),
            Class::Rogue => (8, [Dex, Int], [Dex, Con, Wis, Cha, Int, Str]),
            Class::Sorcerer => (6, [Con, Cha], [Cha, Con, Dex, Wis, Int, Str]),
            Class::Warlock => (8, [Wis, Cha], [Cha, Con, Dex, Wis, Int, Str]),
            Class::Wizard => (6, [Int, Wis], [Int, Con, Dex, Wis, Cha, Str]),
        };
        let mut build =
            Self { level, hit_die, modifiers: [0; 6], primary: priorities[0], proficient_saves };
        let mut increases = build.reached(match class {
            Class::Fighter => &[4, 6, 8, 12, 14, 16, 19],
            Class::Rogue => &[4, 8, 10, 12, 16, 19],
            _ => &[4, 8, 12, 16, 19],
        });
        for (ability, modifier) in priorities.into_iter().zip(STANDARD_ARRAY) {
            let raised = increases.min(5 - modifier);
            build.modifiers[ability as usize] = modifier + raised;
            increases -= raised;
        }
        if class == Class::Barbarian && level == 20 {
            // Primal Champion.
            build.modifiers[Str as usize] += 2;
            build.modifiers[Con as usize] += 2;
        }
        build
    }

    /// How many of these `levels` it has reached.
    pub(super) fn reached(&self, levels: &[i64]) -> i64 {
        levels.iter().filter(|&&level| level <= self.level).count() as i64
    }

    /// Those of the `features` whose level it has reached.
    pub(super) fn gained<T: Clone>(&self, features: &[(i64, T)]) -> Vec<T> {
        let gained = features.iter().filter(|(level, _)| *level <= self.level);
        gained.map(|(_, feature)| feature.clone()).collect()
    }

    pub(super) fn not_counted(&self, features: &[(i64, &str)]) -> Option<Vec<String>> {
        Some(self.gained(features).into_iter().map(str::to_owned).collect())
    }

    pub(super) fn modifier(&self, ability: Ability) -> i64 {
        self.modifiers[ability as usize]
    }

    fn proficiency(&self) -> i64 {
        2 + (self.level - 1) / 4
    }

    pub(super) fn hp(&self) -> i64 {
        self.hit_die + (self.level - 1) * (self.hit_die / 2 + 1) + self.level * self.modifier(Con)
    }

    /// The DC of a save against an effect that `ability` powers.
    pub(super) fn dc(&self, ability: Ability) -> i64 {
        8 + self.proficiency() + self.modifier(ability)
    }

    /// Its saves, with proficiency in `further` ones, and a `bonus` to all.
    pub(super) fn saves(&self, further: &[Ability], bonus: i64) -> Option<Saves> {
        let [str, dex, con, int, wis, cha] = [Str, Dex, Con, Int, Wis, Cha].map(|ability| {
            let proficient = self.proficient_saves.contains(&ability) || further.contains(&ability);
            self.modifier(ability) + self.proficiency() * i64::from(proficient) + bonus
        });
        Some(Saves::unless(0, [str, dex, con, int, wis, cha]))
    }

    /// The bonus of its weapons: +1 from level 11, and +2 from 17.
    fn enchantment(&self) -> i64 {
        self.reached(&[11, 17])
    }

    /// An attack with a weapon of `dice` and damage type `kind`, which adds `flat` to the damage.
    pub(super) fn weapon(
        &self,
        name: &str,
        ability: Ability,
        (dice, kind): (&str, &str),
        flat: i64,
    ) -> Attack {
        let (modifier, plus) = (self.modifier(ability), self.enchantment());
        Attack {
            name: Some(if plus > 0 { format!("{name} +{plus}") } else { name.to_owned() }),
            to_hit: Some(self.proficiency() + modifier + plus),
            damage: damage(dice, modifier + plus + flat, kind),
            magical: plus > 0,
            ..Attack::default()
        }
    }

    /// How many dice, or beams, its cantrips have.
    pub(super) fn cantrip_dice(&self) -> i64 {
        self.reached(&[1, 5, 11, 17])
    }

    /// A cantrip's attack of so many `dice` and damage type `kind`, which adds `flat` to the damage.
    pub(super) fn spell_attack(&self, name: &str, (dice, kind): (&str, &str), flat: i64) -> Attack {
        Attack {
            name: Some(name.to_owned()),
            to_hit: Some(self.proficiency() + self.modifier(self.primary)),
            damage: damage(dice, flat, kind),
            cantrip: true,
            ranged: true,
            ..Attack::default()
        }
    }

    /// Casting by `ability` with the slots of a full caster of `caster_level`.
    pub(super) fn casting(
        &self,
        ability: Ability,
        caster_level: i64,
        spells: &[(i64, &[&str])],
    ) -> Spellcasting {
        let slots =
            SLOTS.map(|levels| levels.iter().filter(|&&at| at <= caster_level).count() as i64);
        Spellcasting {
            dc: Some(self.dc(ability)),
            to_hit: Some(self.proficiency() + self.modifier(ability)),
            modifier: Some(self.modifier(ability)),
            level: Some(self.level),
            slots: Some(slots.into_iter().take_while(|&slots| slots > 0).collect()),
            spells: Some(self.gained(spells).concat().into_iter().map(str::to_owned).collect()),
            ..Spellcasting::default()
        }
    }

    /// The keys that follow from the build alone.
    pub(super) fn fighter(&self) -> Fighter {
        Fighter {
            level: Some(self.level),
            hp: Some(self.hp()),
            ability: Some(self.modifier(self.primary)),
            proficiency: Some(self.proficiency()),
            initiative: Some(self.modifier(Dex)),
            saves: self.saves(&[], 0),
            death_saves: Some(true),
            hit_die: Some(format!("1d{}{:+}", self.hit_die, self.modifier(Con))),
            ..Fighter::default()
        }
    }
}

fn damage(dice: &str, flat: i64, kind: &str) -> String {
    if flat == 0 { format!("{dice} {kind}") } else { format!("{dice}{flat:+} {kind}") }
}
