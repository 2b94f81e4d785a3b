//! What the shell knows of a calculator.

use std::pin::Pin;

use leptos::prelude::AnyView;
use oddsmith_engine::Phrase;

/// Builds a calculator's form and results around the draft in context.
pub type View = fn() -> AnyView;

pub type Loading = Pin<Box<dyn Future<Output = Result<View, Phrase>>>>;

#[derive(Clone, Copy)]
pub struct Calculator {
    /// Its `calc` key, which also names its words and its examples.
    pub name: &'static str,
    /// Fetches whatever its view cannot do without.
    pub load: fn() -> Loading,
}

/// The calculator in the module `$name`, whose code is only downloaded when it is first shown.
/// `scripts/split.js` moves that code to a file of its own.
macro_rules! on_demand {
    ($name:ident) => {{
        use wasm_split_helpers::{SplitLoaderError, wasm_split};

        #[wasm_split($name, fallible)]
        fn $name() -> Result<$crate::calculator::Loading, SplitLoaderError> {
            Ok(Box::pin($crate::$name::load()))
        }

        const NAME: &str = stringify!($name);
        let load = || -> $crate::calculator::Loading {
            Box::pin(async {
                $name().await.map_err(|_| oddsmith_web::host::not_loaded(NAME))?.await
            })
        };
        $crate::calculator::Calculator { name: NAME, load }
    }};
}

pub(crate) use on_demand;
