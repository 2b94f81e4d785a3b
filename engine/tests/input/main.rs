//! What people type, paste, save and keep, sound or damaged, and the words that answer it.

mod common;
mod damage;
mod files;
mod limits;
mod links;
mod numbers;
mod releases;
mod vary;
mod versions;
mod words;
