//! The controls for a value of a record, by its shape in the grammar. They belong in a `Row`.

use oddsmith_dnd5e::{
    choice,
    grammar::{Group, Shape},
};

use crate::{
    fighter::FighterForm,
    monsters::{Bestiary, MonsterPicker, kept},
    ui::prelude::*,
};

/// A number may be a formula, which the engine works out.
const IS_FORMULA: Option<fn(&str) -> bool> = Some(|text| text.contains('{'));

/// The main keys of an object and those that it has, and a menu that adds another.
pub fn of_keys(path: String, group: &'static Group) -> AnyView {
    let (draft, object, path) = (draft(), draft().watch(&path), StoredValue::new(path));
    let at = move |key: &str| format!("{}.{key}", path.read_value().as_str());
    let added = RwSignal::new("");
    let entry = |&(key, shape): &(&'static str, Shape)| {
        let usual = group.usual(key);
        // A field that is emptied has its key taken out, and must stay under the cursor.
        let is_shown = Memo::new(move |was| {
            let stays = !holds_more(shape) && (was == Some(&true) || added.get() == key);
            stays || usual.is_some() || !object.read()[key].is_null()
        });
        let field = move || {
            let remove =
                usual.is_none().then(|| view! { <RemoveButton path=at(key) what=label(key) /> });
            framed(
                label(key),
                shape,
                field(at(key), label(key), shape, usual, true),
                remove.into_any(),
            )
        };
        ((key, shape, is_shown), dynamic(move || is_shown.get().then(|| untrack(field))))
    };
    let (entries, fields): (Vec<_>, Vec<_>) = group.entries.iter().map(entry).unzip();
    let entries = StoredValue::new(entries);
    let left = move || entries.get_value().into_iter().filter(|entry| !entry.2.get());
    let options = Signal::derive(move || {
        ([t("ability.more")].into_iter().chain(left().map(|entry| label(entry.0))).collect(), 0)
    });
    let add = move |chosen: usize| {
        let Some((key, shape, _)) = untrack(|| left().nth(chosen.checked_sub(1)?)) else { return };
        match holds_more(shape) || matches!(shape, Shape::Flag) {
            true => draft.set(&at(key), shape.blank()),
            false => added.set(key),
        }
        let path = at(key);
        request_animation_frame(move || focus_field(&path));
    };
    let others = move || {
        let object = object.read();
        let keys = object.as_object().into_iter().flat_map(|object| object.keys());
        let keys: Vec<String> = keys.filter(|key| group.shape(key).is_none()).cloned().collect();
        (!keys.is_empty()).then(|| say(&Phrase::new("ability.other_keys").with("keys", keys)))
    };
    let more = format!("{}:more", path.get_value());
    view! {
        {fields}
        <div class="more" hidden=move || left().next().is_none()>
            <Menu path=more label=t("ability.more") options on_choose=add />
        </div>
        <p class="hint">{move || others().unwrap_or_default()}</p>
    }
    .into_any()
}

/// The controls for one key, under its label.
pub fn of_key(path: String, key: &str, shape: Shape) -> AnyView {
    framed(label(key), shape, field(path, label(key), shape, None, true), ().into_any())
}

fn label(key: &str) -> String {
    t(&format!("ability.field.{key}"))
}

fn holds_more(shape: Shape) -> bool {
    matches!(shape, Shape::Keys(_) | Shape::List(..) | Shape::OneOf(_) | Shape::Creature)
}

/// What holds more has a line of its own, and is set in.
fn framed(label: String, shape: Shape, fields: AnyView, remove: AnyView) -> AnyView {
    if !holds_more(shape) {
        return fields;
    }
    view! {
        <fieldset class="part" data-label=label.clone()>
            <legend>{label.clone()}</legend>
            {remove}
            <Row class="record">{fields}</Row>
        </fieldset>
    }
    .into_any()
}

/// A value `is_optional` if it is a key's, and not what a choice holds.
fn field(
    path: String,
    label: String,
    shape: Shape,
    usual: Option<&str>,
    is_optional: bool,
) -> AnyView {
    match shape {
        Shape::Unit => ().into_any(),
        Shape::Flag => view! { <Checkbox path label /> }.into_any(),
        Shape::Number if is_optional => {
            view! { <NumberField path label signed=true also_takes=IS_FORMULA /> }.into_any()
        }
        Shape::Text | Shape::Dice if is_optional => {
            view! { <TextField path label class="wide" /> }.into_any()
        }
        Shape::Number | Shape::Text | Shape::Dice => {
            let (draft, value, target) = (draft(), draft().watch(&path), path.clone());
            let on_change = Callback::new(move |typed: Value| {
                draft.set(&target, if typed.is_null() { "".into() } else { typed });
            });
            let kind = matches!(shape, Shape::Number).then_some(Kind::Whole);
            view! { <Input path label kind value on_change signed=true also_takes=IS_FORMULA is_bound=true /> }
                .into_any()
        }
        Shape::Word(words) => {
            let mut options = choices(words.prefix, &(words.ids)());
            if is_optional && usual.is_none() {
                options.insert(0, (Value::Null, "—".to_owned()));
            }
            view! { <Select path label options default=Value::from(usual) class="wide" /> }
                .into_any()
        }
        Shape::AnyWords(words) => {
            view! { <Toggles path label options=choices(words.prefix, &(words.ids)()) /> }
                .into_any()
        }
        Shape::Keys(group) => of_keys(path, group),
        Shape::OneOf(group) => one_of(path, group),
        Shape::List(&shape, _) => list(path, label, shape),
        Shape::Creature => creature(path),
    }
}

/// What each choice is called in a menu.
fn menu_labels(group: &'static Group) -> impl Iterator<Item = String> {
    group.entries.iter().map(|(key, _)| {
        let own = Phrase::new(format!("ability.{}.{key}", group.name));
        let own = own.with("x", "…").with("who", Phrase::new("ability.subject.target"));
        words::try_t(&format!("ability.menu.{}.{key}", group.name)).unwrap_or_else(|| say(&own))
    })
}

fn one_of(path: String, group: &'static Group) -> AnyView {
    let (draft, value, path) = (draft(), draft().watch(&path), StoredValue::new(path));
    let chosen = Memo::new(move |_| {
        let (key, ..) = choice(group, &value.read())?;
        group.entries.iter().position(|entry| entry.0 == key)
    });
    let options = Signal::derive(move || {
        let unknown = chosen.get().is_none().then(|| "—".to_owned());
        (menu_labels(group).chain(unknown).collect(), chosen.get().unwrap_or(group.entries.len()))
    });
    let choose = move |at: usize| {
        if at < group.entries.len() {
            draft.edit(|scenario| path::set(scenario, &path.read_value(), group.blank(at)));
        }
    };
    let held = dynamic(move || {
        let (key, shape) = group.entries[chosen.get()?];
        let path = format!("{}.{key}", path.read_value().as_str());
        let held = untrack(|| field(path, t("ability.kind.value"), shape, None, false));
        Some(match holds_more(shape) {
            true => view! { <Row class="record held">{held}</Row> }.into_any(),
            false => held,
        })
    });
    let label = t(&format!("ability.kind.{}", group.name));
    view! { <Menu path=path.get_value() label options on_choose=choose /> {held} }.into_any()
}

fn list(path: String, label: String, shape: Shape) -> AnyView {
    let what = label.clone();
    let entry = move |path: String, index: usize| {
        let what = format!("{what} {}", index + 1);
        let fields = field(path.clone(), what.clone(), shape, None, false);
        view! {
            <div class="item" role="group" aria-label=what.clone()>
                <Row class="record">{fields}</Row>
                <RemoveButton path=path.clone() what=what.clone() />
            </div>
        }
        .into_any()
    };
    let add = match shape {
        Shape::OneOf(group) => t(&format!("ability.add_one.{}", group.name)),
        _ => t("ability.add_block"),
    };
    view! { <Entries path=path.clone() entry /> <AddButton path label=add value=shape.blank() /> }
        .into_any()
}

/// A form or a summon, which can start from a monster's figures.
fn creature(path: String) -> AnyView {
    let (draft, bestiary, target) = (draft(), expect_context::<Bestiary>(), path.clone());
    let on_pick = move |id: String| {
        draft.set(&target, untrack(|| kept::find(&id).or_else(|| bestiary.fighter(&id))));
    };
    let label = t("ability.take_monster");
    view! {
        <div class="stack">
            <MonsterPicker path=format!("{path}:monster") label placeholder=t("duel.preset_hint") bestiary on_pick />
            <FighterForm path=path.clone() />
        </div>
    }
    .into_any()
}
