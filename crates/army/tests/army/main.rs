//! The army battle: its rules, its simulation and its search.

mod common;
mod paste;
mod properties;
mod raid;
mod rules;
mod search;
