//! Armour: its formula, its search and its spreadsheets.

mod catalogues;
#[path = "../common/mod.rs"]
mod common;
mod rules;
mod search;
mod tables;
