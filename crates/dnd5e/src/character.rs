//! Ready characters: each class of SRD 5.1 with its one subclass, at levels 1 to 20.

mod build;
mod casters;
mod martial;

use self::build::Build;
use crate::fighter::{Class, Fighter};

/// The character of a `class` at a `level` from 1 to 20.
pub(crate) fn character(class: Class, level: i64) -> Fighter {
    let build = &Build::new(class, level);
    let own = match class {
        Class::Barbarian => martial::barbarian(build),
        Class::Bard => casters::bard(build),
        Class::Cleric => casters::cleric(build),
        Class::Druid => casters::druid(build),
        Class::Fighter => martial::fighter(build),
        Class::Monk => martial::monk(build),
        Class::Paladin => martial::paladin(build),
        Class::Ranger => martial::ranger(build),
        Class::Rogue => martial::rogue(build),
        Class::Sorcerer => casters::sorcerer(build),
        Class::Warlock => casters::warlock(build),
        Class::Wizard => casters::wizard(build),
    };
    own.or(build.fighter())
}
