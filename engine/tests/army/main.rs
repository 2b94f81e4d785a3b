//! The army battle: its rules, its simulation and its search.

#[path = "../common/mod.rs"]
mod common;
mod properties;
mod rules;
mod search;
