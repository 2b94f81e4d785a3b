//! Controls for the keys of one object of the draft. A key's label is `duel.<key>`.

use oddsmith_dnd5e::fighter::Ability;
use strum::VariantNames;

use super::parts::Part;
use crate::ui::prelude::*;

/// A fighter, or one of its attacks, actions and the like.
#[derive(Clone, Copy)]
pub struct Keys {
    path: StoredValue<String>,
    /// Whether the fighter is in an encounter.
    pub in_group: bool,
    /// For a character, what its keys stand for while they are left out.
    usual: Option<Signal<Value>>,
}

/// The fields of an object.
pub type Fields = fn(Keys) -> Vec<AnyView>;

impl Keys {
    pub fn new(path: &str, in_group: bool) -> Self {
        Self { path: StoredValue::new(path.to_owned()), in_group, usual: None }
    }

    /// The same keys, whose controls show the `usual` ones while they are left out.
    pub fn over(self, usual: Signal<Value>) -> Self {
        Self { usual: Some(usual), ..self }
    }

    pub fn is_character(self) -> bool {
        self.usual.is_some()
    }

    pub fn usual(self, key: &str) -> Signal<Value> {
        let (Some(usual), key) = (self.usual, key.to_owned()) else { return Signal::default() };
        Memo::new(move |_| path::get(&usual.read(), &key).clone()).into()
    }

    /// What the field for a key shows while it is empty.
    pub fn placeholder(self, key: &str, default: &str) -> Signal<String> {
        let (usual, default) = (self.usual(key), default.to_owned());
        Signal::derive(move || match &*usual.read() {
            Value::Null => default.clone(),
            usual => plain(usual),
        })
    }

    pub fn path(self) -> String {
        self.path.get_value()
    }

    pub fn at(self, key: &str) -> String {
        format!("{}.{key}", self.path())
    }

    /// The object at `key`.
    pub fn within(self, key: &str) -> Self {
        Self {
            usual: self.usual.map(|_| self.usual(key)),
            ..Self::new(&self.at(key), self.in_group)
        }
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
        let default = self.placeholder(key, &default);
        view! { <NumberField path=self.at(key) label=self.label(label) default /> }.into_any()
    }

    /// A number that may be negative, and adds nothing while it is left out.
    pub fn bonus(self, key: &str) -> AnyView {
        view! { <NumberField path=self.at(key) label=self.label(key) default=self.placeholder(key, "0") signed=true /> }
            .into_any()
    }

    /// A number for each ability, in one line.
    pub fn six(self, key: &str, default: &str, signed: bool) -> AnyView {
        let (label, key, default) = (self.label(key), key.to_owned(), default.to_owned());
        let field = move |ability: &&str| {
            let (key, label) = (format!("{key}.{ability}"), t(&format!("duel.ability.{ability}")));
            view! { <NumberField path=self.at(&key) label default=self.placeholder(&key, &default) signed class="narrow" /> }
        };
        view! {
            <fieldset data-label=label.clone()>
                <legend>{label.clone()}</legend>
                <Quiet><Row class="counters">{Ability::VARIANTS.iter().map(field).collect_view()}</Row></Quiet>
            </fieldset>
        }
        .into_any()
    }

    pub fn text(self, key: &str, example: &'static str) -> AnyView {
        self.text_as(key, key, example)
    }

    pub fn text_as(self, key: &str, label: &str, example: &'static str) -> AnyView {
        view! { <TextField path=self.at(key) label=self.label(label) placeholder=self.placeholder(key, example) class="wide" /> }
            .into_any()
    }

    pub fn switch(self, key: &str) -> AnyView {
        let (path, label) = (self.at(key), self.label(key));
        if !self.is_character() {
            return view! { <Checkbox path label /> }.into_any();
        }
        let (draft, own, usual, target) = (draft(), self.watch(key), self.usual(key), path.clone());
        let is_on = Signal::derive(move || own.read().as_bool().unwrap_or(*usual.read() == true));
        let (on, off) = (label.clone(), format!("{label}: {}", t("ui.off")));
        in_force(Signal::derive(move || {
            Some(if own.read().as_bool()? { &on } else { &off }.clone())
        }));
        let on_change = move |is_on: bool| {
            let is_usual = usual.read_untracked().as_bool().unwrap_or(false) == is_on;
            draft.set(&target, (!is_usual).then_some(is_on));
        };
        view! { <Switch path label is_on on_change /> }.into_any()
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
        if self.is_character() {
            return self.picks(key, options, true);
        }
        view! { <Toggles path=self.at(key) label=self.label(key) options /> }.into_any()
    }

    /// Any of `options`, which start from the usual ones. A list that `is_folded` shows beside the
    /// answer once it is the user's own.
    pub fn picks(self, key: &str, options: Choices, is_folded: bool) -> AnyView {
        let (draft, own, usual) = (draft(), self.watch(key), self.usual(key));
        let chosen = Signal::derive(move || {
            let list = if own.read().is_null() { usual.get() } else { own.get() };
            list.as_array().into_iter().flatten().map(plain).collect::<Vec<_>>()
        });
        let candidate = |(id, name): (Value, String)| {
            let id = plain(&id);
            Candidate { nicknames: vec![id.clone()], id, name, detail: String::new() }
        };
        let candidates = Signal::stored(options.into_iter().map(candidate).collect::<Vec<_>>());
        if is_folded {
            self.name_in_force(key);
        }
        let (path, label, target) = (self.at(key), self.label(key), self.at(key));
        let on_change =
            move |ids: Vec<String>| draft.edit(|all| path::set(all, &target, ids.into()));
        view! { <Quiet><Picks path label placeholder=t("ui.add") candidates except=chosen chosen on_change /></Quiet> }
            .into_any()
    }

    /// Says beside the answer that a key is set, without its value.
    fn name_in_force(self, key: &str) {
        let (is_set, label) = (self.is_set(key), self.label(key));
        let words = say(&Phrase::new("duel.changed").with("what", label));
        in_force(Signal::derive(move || is_set.get().then(|| words.clone())));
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
            let ready = entry["trait"].as_str().map(|id| t(&format!("duel.trait.{id}")));
            let given = ["name", "damage", "hp"].iter().find_map(|key| entry[key].as_str());
            spell.or(given.map(words::name)).or(ready)
        };
        in_force(Signal::derive(move || {
            let mut names: Vec<String> =
                entries.read().as_array()?.iter().filter_map(name).collect();
            names.dedup();
            match names[..] {
                [] => entries.read().get(0).map(|_| label.clone()),
                _ => Some(format!("{label}: {}", names.join(", "))),
            }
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
