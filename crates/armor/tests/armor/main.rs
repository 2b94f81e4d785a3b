//! Armour: its formula, its search and its spreadsheets.

mod catalogues;
mod common;
mod own_game;
mod real_tables;
mod round_trip;
mod rules;
mod search;
mod tables;
mod what_if;
