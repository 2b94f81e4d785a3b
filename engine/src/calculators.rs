//! The list of calculators, and all that is derived from it.

use std::str::FromStr;

use oddsmith_core::{
    Calculator, files,
    job::{Step, Work},
    link::Starter,
    sampling::Sampler,
    vary::{Curve, Vary},
};
use serde::{Serialize, Serializer, ser::Error};
use serde_json::Value;

use crate::{GameData, Interval, Phrase, Refusal, Tally, version};

macro_rules! calculators {
    ($($(#[$doc:meta])* $module:ident => $variant:ident,)*) => {
        /// A question for one of the calculators. It serializes with its `calc` key.
        #[derive(Debug, Clone, Serialize)]
        #[serde(tag = "calc", rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Scenario {
            $($(#[$doc])* $variant(Box<crate::$module::Scenario>),)*
            /// One of the above with a `vary`.
            #[serde(untagged)]
            Varied(Box<Varied<Scenario, Vary>>),
        }

        /// The answer to a [`Scenario`]. It serializes with its `calc` key.
        #[derive(Debug, Clone, Serialize)]
        #[serde(tag = "calc", rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Report {
            $($(#[$doc])* $variant(Box<crate::$module::Report>),)*
            /// One of the above, with the curve that its scenario's `vary` asked for.
            #[serde(untagged)]
            Varied(Box<Varied<Report, Curve>>),
        }

        pub(crate) const STARTERS: &[Starter] = &[$(Starter {
            calc: stringify!($module),
            json: include_str!(concat!("../starters/v1/", stringify!($module), ".json")),
            upgrade_v1: <crate::$module::Scenario as Calculator>::upgrade_v1,
        },)*];

        impl Calculator for Scenario {
            type Report = Report;

            fn read(document: &Value) -> Result<Self, Refusal> {
                match Starter::of(document, STARTERS)?.calc {
                    $(stringify!($module) => {
                        Calculator::read(document).map(Box::new).map(Self::$variant)
                    })*
                    calc => unreachable!("{calc} has a starter, so it is in the list"),
                }
            }

            fn start(
                &self,
                data: &oddsmith_core::GameData,
            ) -> Result<Box<dyn Work<Report>>, Refusal> {
                Ok(match self {
                    $(Self::$variant(scenario) => Box::new(Listed {
                        work: scenario.start(data)?,
                        own: |report| match report {
                            Report::$variant(report) => Some(report),
                            _ => None,
                        },
                    }),)*
                    Self::Varied(varied) => varied.own.start(data)?,
                })
            }

            fn summary(report: &Report) -> Vec<Phrase> {
                match report {
                    $(Report::$variant(report) => crate::$module::Scenario::summary(report),)*
                    Report::Varied(varied) => {
                        let finding = varied.vary.sentence(&Value::from);
                        varied.own.summary().into_iter().chain([finding]).collect()
                    }
                }
            }

            fn headline(&self) -> &'static str {
                match self {
                    $(Self::$variant(scenario) => scenario.headline(),)*
                    Self::Varied(varied) => varied.own.headline(),
                }
            }

            fn interval(report: &Report, watch: &str) -> Option<Interval> {
                match report {
                    $(Report::$variant(report) => {
                        crate::$module::Scenario::interval(report, watch)
                    })*
                    Report::Varied(varied) => Self::interval(&varied.own, watch),
                }
            }

            fn trim(document: &mut Value, watch: &str) {
                $(if document["calc"] == stringify!($module) {
                    crate::$module::Scenario::trim(document, watch);
                })*
            }

            fn data_files(&self) -> &'static [&'static str] {
                match self {
                    $(Self::$variant(scenario) => scenario.data_files(),)*
                    Self::Varied(varied) => varied.own.data_files(),
                }
            }

            fn spell_out(
                &self,
                data: &oddsmith_core::GameData,
                document: &mut Value,
            ) -> Result<(), Refusal> {
                match self {
                    $(Self::$variant(scenario) => scenario.spell_out(data, document),)*
                    // What suits the scenario's own numbers, such as a level's skills, may not
                    // suit its points'.
                    Self::Varied(_) => Ok(()),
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
    /// Whether a 5E party survives a group of foes.
    encounter => Encounter,
    /// The best purchase for a Dota 2 hero.
    dota => Dota,
    /// How much of a blow gets through layers of armour.
    armor => Armor,
    /// Whether a My Lands army takes a city.
    army => Army,
}

/// A scenario or a report with its `vary` key.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Varied<T, V> {
    /// The scenario's own, unvaried.
    #[serde(flatten, serialize_with = "as_json", bound = "T: Serialize")]
    pub own: T,
    /// What to vary, or the [`Curve`] that comes of it.
    pub vary: V,
}

/// By way of JSON, as flattening a type that holds itself would need endlessly many serializers.
fn as_json<S: Serializer>(own: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
    serde_json::to_value(own).map_err(S::Error::custom)?.serialize(serializer)
}

impl Scenario {
    /// Reads a JSON document, refusing unknown keys and values of the wrong kind.
    /// One that names an older [`version`] is read as that meant it. Ranges and game
    /// rules are checked by [`Job::new`](crate::Job::new).
    pub fn from_document(document: &Value) -> Result<Self, Refusal> {
        let document = &version::upgrade(document.clone())?;
        let own = Self::read(document)?;
        Ok(match Vary::of(document)? {
            Some(vary) => Self::Varied(Box::new(Varied { own, vary })),
            None => own,
        })
    }

    pub(crate) fn vary(&self) -> Option<&Vary> {
        if let Self::Varied(varied) = self { Some(&varied.vary) } else { None }
    }

    /// The files that a job for this scenario needs in its [`GameData`].
    pub fn data_files(&self) -> &'static [&'static str] {
        Calculator::data_files(self)
    }

    /// Writes into `document`, which this scenario was read from, the choices that it leaves to
    /// the engine, so that it keeps its meaning in later releases.
    pub fn spell_out(&self, data: &GameData, document: &mut Value) -> Result<(), Refusal> {
        Calculator::spell_out(self, data, document)
    }
}

impl FromStr for Scenario {
    type Err = Refusal;

    fn from_str(json: &str) -> Result<Self, Refusal> {
        Self::from_document(&files::parse_json(json)?)
    }
}

impl Report {
    /// The answer in one sentence, then the few lines that a reader should have with it.
    pub fn summary(&self) -> Vec<Phrase> {
        Scenario::summary(self)
    }
}

/// One calculator's work, whose reports go into the list's.
struct Listed<R> {
    work: Box<dyn Work<R>>,
    /// The report, if it is this calculator's.
    own: fn(&Report) -> Option<&R>,
}

impl<R: Into<Report>> Work<Report> for Listed<R> {
    fn step(&mut self) -> Result<Step, Refusal> {
        self.work.step()
    }

    fn recall(&mut self, earlier: &Report) {
        if let Some(earlier) = (self.own)(earlier) {
            self.work.recall(earlier);
        }
    }

    fn sampler(&self) -> Option<&dyn Sampler> {
        self.work.sampler()
    }

    fn report(&self, tally: &Tally) -> Option<Report> {
        self.work.report(tally).map(Into::into)
    }
}
