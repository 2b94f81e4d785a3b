//! Controls for the keys of one object of the draft. A key's label is `duel.<key>`.

use super::parts::Part;
use crate::ui::prelude::*;

/// A fighter, or one of its attacks, actions and the like.
#[derive(Clone, Copy)]
pub struct Keys {
    path: StoredValue<String>,
    /// Whether the fighter is in an encounter.
    pub in_group: bool,
}

/// The fields of an object.
pub type Fields = fn(Keys) -> Vec<AnyView>;

impl Keys {
    pub fn new(path: &str, in_group: bool) -> Self {
        Self { path: StoredValue::new(path.to_owned()), in_group }
    }

    pub fn path(self) -> String {
        self.path.get_value()
    }

    pub fn at(self, key: &str) -> String {
        format!("{}.{key}", self.path())
    }

    /// The object at `key`.
    pub fn within(self, key: &str) -> Self {
        Self::new(&self.at(key), self.in_group)
    }

    pub fn label(self, key: &str) -> String {
        t(&format!("duel.{key}"))
    }

    pub fn watch(self, key: &str) -> Signal<Value> {
        draft().watch(&self.at(key))
    }

    pub fn is_set(self, key: &str) -> Memo<bool> {
        let (draft, path) = (draft(), self.at(key));
        Memo::new(move |_| draft.with(|document| !path::get(document, &path).is_null()))
    }

    /// A count. Without a `default` it has no limit.
    pub fn number(self, key: &str, default: impl Into<Option<i64>>) -> AnyView {
        self.number_as(key, key, default.into())
    }

    /// The same, under another key's label.
    pub fn number_as(self, key: &str, label: &str, default: Option<i64>) -> AnyView {
        let default = default.map_or_else(|| "∞".to_owned(), |default| default.to_string());
        view! { <NumberField path=self.at(key) label=self.label(label) default /> }.into_any()
    }

    /// A number that may be negative, and adds nothing while it is left out.
    pub fn bonus(self, key: &str) -> AnyView {
        view! { <NumberField path=self.at(key) label=self.label(key) default="0" signed=true /> }
            .into_any()
    }

    pub fn text(self, key: &str, example: &'static str) -> AnyView {
        self.text_as(key, key, example)
    }

    pub fn text_as(self, key: &str, label: &str, example: &'static str) -> AnyView {
        view! { <TextField path=self.at(key) label=self.label(label) placeholder=example class="wide" /> }
            .into_any()
    }

    pub fn switch(self, key: &str) -> AnyView {
        view! { <Checkbox path=self.at(key) label=self.label(key) /> }.into_any()
    }

    pub fn switches(self, keys: &[&str]) -> AnyView {
        row(keys.iter().map(|key| self.switch(key)).collect())
    }

    pub fn select(self, key: &str, options: Choices, default: Value) -> AnyView {
        view! { <Select path=self.at(key) label=self.label(key) options default class="wide" /> }
            .into_any()
    }

    /// One of `options`, or else what the words `duel.<key>.none` say.
    pub fn optional(self, key: &str, options: Choices) -> AnyView {
        self.select(key, [choices(&format!("duel.{key}"), &[""]), options].concat(), Value::Null)
    }

    pub fn toggles(self, key: &str, options: Choices) -> AnyView {
        view! { <Toggles path=self.at(key) label=self.label(key) options /> }.into_any()
    }

    /// A switch that puts `value` at `key`, and the `fields` of that object while it is there.
    pub fn part(self, key: &str, value: Value, fields: Fields) -> AnyView {
        let (is_set, part) = (self.is_set(key), self.within(key));
        view! {
            <Checkbox path=self.at(key) label=self.label(key) on=value />
            {dynamic(move || is_set.get().then(|| untrack(|| quiet(part, fields))))}
        }
        .into_any()
    }

    /// The list at `key`, each of whose entries is a `what`. A button adds `value` to it.
    pub fn list(self, key: &str, what: &'static str, value: Value, fields: Fields) -> AnyView {
        self.name_entries_in_force(key);
        let entry = move |path: String, _| {
            let (entry, what) = (Self::new(&path, self.in_group), self.label(what));
            view! {
                <fieldset class="entry" data-label=what.clone()>
                    <legend>{what.clone()}</legend>
                    <RemoveButton path what=what.clone() />
                    {quiet(entry, fields)}
                </fieldset>
            }
            .into_any()
        };
        let label = self.label(&format!("add_{what}"));
        view! { <Entries path=self.at(key) entry /> <AddButton path=self.at(key) label value /> }
            .into_any()
    }

    /// Lists the entries at `key` beside the answer, in one line.
    pub fn name_entries_in_force(self, key: &str) {
        let (entries, label) = (self.watch(key), self.label(key));
        let name = |entry: &Value| {
            let spell = entry["spell"].as_str().map(|spell| t(&format!("combat.spell.{spell}")));
            let given = ["name", "damage", "hp"].iter().find_map(|key| entry[key].as_str());
            spell.or(given.map(str::to_owned)).unwrap_or_else(|| "—".to_owned())
        };
        in_force(Signal::derive(move || {
            let names: Vec<String> = entries.read().as_array()?.iter().map(name).collect();
            (!names.is_empty()).then(|| format!("{label}: {}", names.join(", ")))
        }));
    }

    /// A fold for the controls of these `keys`.
    pub fn fold(self, title: &str, class: &'static str, keys: &[&str], part: Part) -> AnyView {
        view! { <Fold title=self.label(title) class paths=paths(&self.path(), keys)>{part.view()}</Fold> }
            .into_any()
    }
}

pub fn row(fields: Vec<AnyView>) -> AnyView {
    view! { <Row>{fields}</Row> }.into_any()
}

/// The `fields`, which do not list themselves beside the answer.
pub fn quiet(keys: Keys, fields: Fields) -> AnyView {
    view! { <Quiet>{fields(keys)}</Quiet> }.into_any()
}
