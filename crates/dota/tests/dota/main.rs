//! Dota: its sheet, its heroes and its search.

mod cases;
mod common;
mod counters;
mod fight;
mod heroes;
mod in_match;
mod measures;
mod plan;
mod record;
mod review;
mod rules;
mod search;
mod shop;
mod twins;
