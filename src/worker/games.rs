//! Each calculator's worker. What they read and write is compiled here, and so for size.

#[cfg(feature = "dnd5e")]
pub fn duel() {
    super::serve(super::run::<oddsmith_dnd5e::duel::Scenario>);
}

#[cfg(feature = "dnd5e")]
pub fn encounter() {
    super::serve(super::run::<oddsmith_dnd5e::encounter::Scenario>);
}

#[cfg(feature = "dota")]
pub fn dota() {
    super::serve(super::run::<oddsmith_dota::Scenario>);
}

#[cfg(feature = "armor")]
pub fn armor() {
    super::serve(super::run::<oddsmith_armor::Scenario>);
}

#[cfg(feature = "army")]
pub fn army() {
    super::serve(super::run::<oddsmith_army::Scenario>);
}
