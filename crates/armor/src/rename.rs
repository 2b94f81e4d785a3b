//! Where a scenario's JSON names a limb, a type of damage or a figure.

use oddsmith_core::path;
use serde_json::Value;

/// One of the lists of names that make a designer's game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Names {
    Limbs,
    Types,
    Figures,
}

impl Names {
    /// Gives the `old` name's values a `new` one, or with `None` removes them. `body` is left alone.
    pub fn rename(self, document: &mut Value, old: &str, new: Option<&str>) {
        for user in self.users() {
            path::each(document, user, &mut |value| {
                if let Value::Object(object) = value {
                    let moved = object.remove(old);
                    object.extend(new.map(str::to_owned).zip(moved));
                }
            });
        }
    }

    /// The objects whose keys are these names. A `*` stands for every entry.
    fn users(self) -> &'static [&'static str] {
        match self {
            Self::Limbs => &["pieces.*.coverage", "vulnerability", "hit_weights", "limb_hp"],
            Self::Types => &[
                "pieces.*.resistance",
                "weapon",
                "up_to",
                "weapons.*.damage",
                "weapons.*.up_to",
                "vulnerability.*",
            ],
            Self::Figures => &["pieces.*.figures", "search.min", "search.max"],
        }
    }
}
