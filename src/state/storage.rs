//! The browser's storage, which may be full or forbidden.

use leptos::prelude::window;
use oddsmith_engine::Phrase;

#[derive(Clone, Copy)]
pub enum Storage {
    /// Kept for good, and shared by all tabs.
    Local,
    /// Kept while this tab lives.
    Session,
}

impl Storage {
    pub fn get(self, key: &str) -> Option<String> {
        self.open().ok()?.get_item(key).ok()?
    }

    pub fn set(self, key: &str, value: &str) -> Result<(), Phrase> {
        self.open()?.set_item(key, value).map_err(|_| Phrase::new("shell.storage_full"))
    }

    pub fn remove(self, key: &str) -> Result<(), Phrase> {
        self.open()?.remove_item(key).map_err(|_| blocked())
    }

    pub fn keys(self) -> Result<Vec<String>, Phrase> {
        let storage = self.open()?;
        let count = storage.length().map_err(|_| blocked())?;
        Ok((0..count).filter_map(|index| storage.key(index).ok()?).collect())
    }

    fn open(self) -> Result<web_sys::Storage, Phrase> {
        let storage = match self {
            Self::Local => window().local_storage(),
            Self::Session => window().session_storage(),
        };
        storage.ok().flatten().ok_or_else(blocked)
    }
}

fn blocked() -> Phrase {
    Phrase::new("shell.storage_blocked")
}
