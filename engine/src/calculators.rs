//! The list of calculators, and all that is derived from it.

use std::str::FromStr;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

use crate::{GameData, Phrase, Refusal, field::Field, files, job::Work, reader};

/// What a calculator's scenario type provides to plug into jobs and links.
pub(crate) trait Calculator: DeserializeOwned {
    /// Checks the scenario and sets up its work. Anything slow belongs in the work's steps.
    fn start(&self, data: &GameData) -> Result<Box<dyn Work>, Refusal>;

    /// The files of game data that [`start`](Self::start) will read.
    fn data_files(&self) -> &'static [&'static str] {
        &[]
    }

    /// Writes into `document` the choices that it leaves to the engine and that a later release
    /// might make differently, so that a link keeps its meaning.
    fn spell_out(&self, _data: &GameData, _document: &mut Value) -> Result<(), Refusal> {
        Ok(())
    }
}

macro_rules! calculators {
    ($($(#[$doc:meta])* $module:ident => $variant:ident,)*) => {
        /// A question for one of the calculators. It serializes with its `calc` key.
        #[derive(Debug, Clone, Serialize)]
        #[serde(tag = "calc", rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Scenario {
            $($(#[$doc])* $variant(Box<crate::$module::Scenario>),)*
        }

        /// The answer to a [`Scenario`]. It serializes with its `calc` key.
        #[derive(Debug, Clone, Serialize)]
        #[serde(tag = "calc", rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Report {
            $($(#[$doc])* $variant(Box<crate::$module::Report>),)*
        }

        /// Each calculator's name, with the frozen scenario that its links are packed against.
        const STARTERS: &[(&str, &str)] = &[$((
            stringify!($module),
            include_str!(concat!("../data/starters/v1/", stringify!($module), ".json")),
        ),)*];

        impl Scenario {
            /// Reads a JSON document, refusing unknown keys and values of the wrong kind.
            /// Ranges and game rules are checked by [`Job::new`](crate::Job::new).
            pub fn from_document(document: &Value) -> Result<Self, Refusal> {
                match Starter::of(document)?.calc {
                    $(stringify!($module) => reader::scenario(document).map(Self::$variant),)*
                    calc => unreachable!("{calc} has a starter, so it is in the list"),
                }
            }

            /// The files that a job for this scenario needs in its [`GameData`].
            pub fn data_files(&self) -> &'static [&'static str] {
                match self {
                    $(Self::$variant(scenario) => scenario.data_files(),)*
                }
            }

            pub(crate) fn start(&self, data: &GameData) -> Result<Box<dyn Work>, Refusal> {
                match self {
                    $(Self::$variant(scenario) => scenario.start(data),)*
                }
            }

            /// Writes into `document`, which this scenario was read from, the choices that it
            /// leaves to the engine, so that it keeps its meaning in later releases.
            pub fn spell_out(
                &self,
                data: &GameData,
                document: &mut Value,
            ) -> Result<(), Refusal> {
                match self {
                    $(Self::$variant(scenario) => scenario.spell_out(data, document),)*
                }
            }
        }

        impl Report {
            /// The answer in one sentence, then the few lines that a reader should have with it.
            pub fn summary(&self) -> Vec<Phrase> {
                match self {
                    $(Self::$variant(report) => report.summary(),)*
                }
            }
        }

        $(impl From<crate::$module::Report> for Report {
            fn from(report: crate::$module::Report) -> Self {
                Self::$variant(Box::new(report))
            }
        })*
    };
}

calculators! {
    /// Who wins a 5E fight.
    duel => Duel,
    /// The best purchase for a Dota 2 hero.
    dota => Dota,
    /// How much of a blow gets through layers of armour.
    armor => Armor,
    /// Whether a My Lands army takes a city.
    army => Army,
}

impl FromStr for Scenario {
    type Err = Refusal;

    fn from_str(json: &str) -> Result<Self, Refusal> {
        Self::from_document(&files::parse_json(json)?)
    }
}

/// A calculator's name and frozen starter scenario.
#[derive(Clone, Copy)]
pub(crate) struct Starter {
    pub(crate) calc: &'static str,
    pub(crate) json: &'static str,
}

impl Starter {
    pub(crate) fn named(name: &str) -> Result<Self, Refusal> {
        let found = STARTERS.iter().find(|(calc, _)| *calc == name);
        found
            .map(|&(calc, json)| Self { calc, json })
            .ok_or_else(|| Field::new("calc").unknown(name, Self::names()))
    }

    /// The starter of the calculator that `document` is for.
    pub(crate) fn of(document: &Value) -> Result<Self, Refusal> {
        match document.get("calc") {
            Some(Value::String(name)) => Self::named(name),
            _ => {
                let known = Self::names().collect::<Vec<_>>();
                Err(Field::new("calc").refuse(Phrase::new("refusal.no_calc").with("known", known)))
            }
        }
    }

    fn names() -> impl Iterator<Item = &'static str> {
        STARTERS.iter().map(|(calc, _)| *calc)
    }
}
