//! What the shell knows of a calculator.

use std::pin::Pin;

use leptos::prelude::AnyView;
use oddsmith_engine::Phrase;

/// Builds a calculator's form and results around the draft in context.
pub type View = fn() -> AnyView;

pub type Loading<T = View> = Pin<Box<dyn Future<Output = Result<T, Phrase>>>>;

#[derive(Clone, Copy)]
pub struct Calculator {
    /// Its `calc` key, which also names its words, its examples and its worker.
    pub name: &'static str,
    /// The scenario that it opens on, as JSON, if that is not the starter of its links.
    pub opening: Option<&'static str>,
    /// Fetches whatever its view cannot do without.
    pub load: fn() -> Loading,
}

/// A function that calls `$load`, whose code is only downloaded then: in a release,
/// `scripts/split.js` moves that code to a file named after `$name`. It gives a [`View`], unless another
/// type is named.
macro_rules! on_demand {
    ($name:ident, $load:path) => {
        $crate::calculator::on_demand!($name, $load, $crate::calculator::View)
    };
    ($name:ident, $load:path, $loaded:ty) => {{
        use wasm_split_helpers::SplitLoaderError;
        type Loading = $crate::calculator::Loading<$loaded>;

        #[cfg(split)]
        #[wasm_split_helpers::wasm_split($name, fallible)]
        fn split() -> Result<Loading, SplitLoaderError> {
            Ok(Box::pin($load()))
        }

        #[cfg(not(split))]
        async fn split() -> Result<Loading, SplitLoaderError> {
            Ok(Box::pin($load()))
        }

        || -> Loading {
            let not_loaded = |_| oddsmith_web::host::not_loaded(stringify!($name));
            Box::pin(async move { split().await.map_err(not_loaded)?.await })
        }
    }};
}

pub(crate) use on_demand;
