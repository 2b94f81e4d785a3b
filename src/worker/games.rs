//! Each game's worker. What they read and write is compiled here, and so for size.

#[cfg(feature = "dnd5e")]
pub fn dnd5e() {
    super::serve(&[
        ("duel", super::run::<oddsmith_dnd5e::duel::Scenario>),
        ("encounter", super::run::<oddsmith_dnd5e::encounter::Scenario>),
    ]);
}

#[cfg(feature = "dota")]
pub fn dota() {
    super::serve(&[("dota", super::run::<oddsmith_dota::Scenario>)]);
}

#[cfg(feature = "armor")]
pub fn armor() {
    super::serve(&[("armor", super::run::<oddsmith_armor::Scenario>)]);
}

#[cfg(feature = "army")]
pub fn army() {
    super::serve(&[("army", super::run::<oddsmith_army::Scenario>)]);
}
