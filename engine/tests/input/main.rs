//! What people type, paste, save and keep, sound or damaged, and the words that answer it.

#[path = "../common/mod.rs"]
mod common;
mod damage;
mod dice;
mod files;
mod limits;
mod links;
mod numbers;
mod releases;
mod v1_program;
mod vary;
mod words;
