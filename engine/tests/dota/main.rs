//! Dota: its sheet, its heroes and its search.

mod cases;
#[path = "../common/mod.rs"]
mod common;
mod fight;
mod heroes;
mod record;
mod rules;
mod search;
mod shop;
mod twins;
