//! A character's spell slots, and the figures that it casts with.

use serde_json::{Value, json};

use super::{
    build::Build,
    content::{Casts, Slots, table},
};
use crate::fighter::{Ability, Edition, SLOT_LEVELS};

/// The levels at which a full caster gains each slot, by the slot's level.
const SLOTS: [&[i64]; SLOT_LEVELS] = [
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
/// The levels at which a warlock gains a slot, and at which its slots rise a level.
const PACT: [&[i64]; 2] = [&[1, 2, 11, 17], &[3, 5, 7, 9]];

fn reached(levels: &[i64], level: i64) -> i64 {
    levels.iter().filter(|&&at| at <= level).count() as i64
}

impl Build {
    /// Each class that casts by now, with its level.
    fn casters(&self) -> impl Iterator<Item = (Casts, i64)> + Clone {
        let casters =
            self.classes.iter().filter_map(|&(class, level)| Some((table(class).casts?, level)));
        casters.filter(|&(casts, level)| {
            casts.slots != Slots::Half || level > 1 || self.edition == Edition::Of2024
        })
    }

    /// The best of its classes' abilities serves for all its spells.
    pub(super) fn casting_ability(&self) -> Ability {
        let own = self.classes.iter().filter_map(|&(class, _)| Some(table(class).casts?.ability));
        let best = |abilities: &mut dyn Iterator<Item = Ability>| {
            abilities.max_by_key(|&it| self.modifier(it))
        };
        let mental = || best(&mut [Ability::Int, Ability::Wis, Ability::Cha].into_iter());
        best(&mut { own }).or_else(mental).unwrap_or(Ability::Int)
    }

    /// Its level in the table of slots. Under the rules of 2014, half of a level is rounded down
    /// once two classes share the table.
    fn caster_level(&self) -> i64 {
        let sharing = self.casters().filter(|(casts, _)| casts.slots != Slots::Pact);
        let rounds_up = self.edition == Edition::Of2024 || sharing.clone().count() == 1;
        let share = |(casts, level): (Casts, i64)| match casts.slots {
            Slots::Half => (level + i64::from(rounds_up)) / 2,
            _ => level,
        };
        sharing.map(share).sum()
    }

    pub(super) fn spellcasting(&self) -> Value {
        let (caster_level, modifier) = (self.caster_level(), self.modifier(self.casting_ability()));
        let mut slots = SLOTS.map(|levels| reached(levels, caster_level));
        let mut of_pact = [0; SLOT_LEVELS];
        if let Some((_, level)) = self.casters().find(|(casts, _)| casts.slots == Slots::Pact) {
            let [count, at] = PACT.map(|levels| reached(levels, level));
            of_pact[at as usize] = count;
            slots[at as usize] += count;
        }
        slots[0] = (slots[0] - i64::from(self.armor.1.is_spell)).max(0);
        let listed = |slots: &[i64]| {
            slots[..slots.iter().rposition(|&n| n > 0).map_or(0, |at| at + 1)].to_vec()
        };
        let mut spells: Vec<&str> = Vec::new();
        for spell in self.features.iter().flat_map(|held| &held.feature.spells) {
            spells.extend((!spells.contains(&spell.as_str())).then_some(spell.as_str()));
        }
        let mut keys = json!({
            "dc": 8 + self.proficiency() + modifier,
            "to_hit": self.proficiency() + modifier,
            "modifier": modifier,
            "level": self.level,
            "slots": listed(&slots),
            "spells": spells,
        });
        match (of_pact != [0; SLOT_LEVELS], caster_level) {
            (false, _) => {}
            (true, 0) => keys["short_rest"] = true.into(),
            (true, _) => keys["pact_slots"] = listed(&of_pact).into(),
        }
        keys
    }
}
