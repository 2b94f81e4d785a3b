//! Dota: its sheet, its heroes and its search.

mod cases;
mod common;
mod fight;
mod heroes;
mod record;
mod rules;
mod search;
mod shop;
mod twins;
