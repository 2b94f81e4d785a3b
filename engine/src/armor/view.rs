//! Typed views of the armour crate's scenario and report.
//!
//! The crate keys everything by the names of any game's limbs and types of damage. A view has the
//! default body's as fields, and carries the rest along, so that JSON passes through it whole.

use std::collections::BTreeMap;

use oddsmith_armor::{Given, Outclassed, Proof};

/// A part of a `W`, which can be moved out of it and back.
pub(super) trait Part<W> {
    fn take(whole: &mut W) -> Self;
    fn put(self, whole: &mut W);
}

macro_rules! as_it_is {
    ($($Type:ty),*) => {$(
        impl Part<$Type> for $Type {
            fn take(whole: &mut $Type) -> Self {
                std::mem::take(whole)
            }

            fn put(self, whole: &mut $Type) {
                *whole = self;
            }
        }
    )*};
}

as_it_is!(bool, u32, u64, i64, f64, String, Vec<usize>, Vec<String>, Vec<Outclassed>);
as_it_is!(Option<u64>, Option<f64>, Option<String>, Option<Vec<String>>, Option<Proof>);

/// Declares a struct with some of the fields of the crate's struct of the same name.
macro_rules! view {
    ($(#[$doc:meta])* $View:ident { $($(#[$field_doc:meta])* $field:ident: $Type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq)]
        #[non_exhaustive]
        pub struct $View {
            $($(#[$field_doc])* pub $field: $Type,)*
            rest: Box<oddsmith_armor::$View>,
        }

        impl $View {
            pub(super) fn of(mut whole: oddsmith_armor::$View) -> Self {
                Self { $($field: Part::take(&mut whole.$field),)* rest: Box::new(whole) }
            }

            pub(super) fn whole(self) -> oddsmith_armor::$View {
                let mut whole = *self.rest;
                $(self.$field.put(&mut whole.$field);)*
                whole
            }
        }

        impl Default for $View {
            fn default() -> Self {
                Self::of(Default::default())
            }
        }

        impl serde::Serialize for $View {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.clone().whole().serialize(serializer)
            }
        }

        impl<'de> serde::Deserialize<'de> for $View {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                oddsmith_armor::$View::deserialize(deserializer).map(Self::of)
            }
        }

        impl Part<oddsmith_armor::$View> for $View {
            fn take(whole: &mut oddsmith_armor::$View) -> Self {
                Self::of(std::mem::take(whole))
            }

            fn put(self, whole: &mut oddsmith_armor::$View) {
                *whole = self.whole();
            }
        }

        impl Part<Option<oddsmith_armor::$View>> for Option<$View> {
            fn take(whole: &mut Option<oddsmith_armor::$View>) -> Self {
                whole.take().map($View::of)
            }

            fn put(self, whole: &mut Option<oddsmith_armor::$View>) {
                *whole = self.map($View::whole);
            }
        }

        impl Part<Vec<oddsmith_armor::$View>> for Vec<$View> {
            fn take(whole: &mut Vec<oddsmith_armor::$View>) -> Self {
                whole.drain(..).map($View::of).collect()
            }

            fn put(self, whole: &mut Vec<oddsmith_armor::$View>) {
                whole.extend(self.into_iter().map($View::whole));
            }
        }
    };
}

pub(super) use view;

/// Values by name, of which a view has some as fields.
pub(super) trait Entries {
    type Value;

    fn take_entry<P: Part<Self::Value> + Default>(&mut self, key: &str) -> P;
    fn put_entry<P: Part<Self::Value>>(&mut self, key: &str, part: P);
}

/// A report has an entry for each name of its body, and for no other.
impl<T> Entries for BTreeMap<String, T> {
    type Value = T;

    fn take_entry<P: Part<T> + Default>(&mut self, key: &str) -> P {
        self.get_mut(key).map(P::take).unwrap_or_default()
    }

    fn put_entry<P: Part<T>>(&mut self, key: &str, part: P) {
        if let Some(entry) = self.get_mut(key) {
            part.put(entry);
        }
    }
}

/// A scenario has an entry only where it says something.
impl<T: Default + PartialEq> Entries for Given<T> {
    type Value = T;

    fn take_entry<P: Part<T> + Default>(&mut self, key: &str) -> P {
        let part = self.0.take_entry(key);
        self.0.retain(|name, entry| name != key || *entry != T::default());
        part
    }

    fn put_entry<P: Part<T>>(&mut self, key: &str, part: P) {
        let mut entry = self.0.remove(key).unwrap_or_default();
        part.put(&mut entry);
        if entry != T::default() {
            self.0.insert(key.to_owned(), entry);
        }
    }
}
