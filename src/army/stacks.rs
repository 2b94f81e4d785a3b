//! An army's stacks, as a table to fill by keyboard.

use oddsmith_army::{
    self as engine, CUSTOM, DEFAULT_LEVEL, NO_VICTIM, Report, Resources, in_each_language,
    stack_label,
};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, HtmlInputElement, KeyboardEvent};

use super::common::{armies, bonus_fields, defence_text, figures, number_field, numbered, word};
use super::parts::Part;
use crate::ui::prelude::*;

/// The keys of a stack that are in view without unfolding it.
const IN_VIEW: [&str; 5] = ["unit", "level", "count", "available", "entered"];

pub fn new_stack() -> Value {
    json!({"unit": "warrior"})
}

/// The stacks of the army at `owner`.
#[component]
pub fn Stacks(owner: String, side: usize, army: usize, answer: Answer<Report>) -> impl IntoView {
    let (path, race) = (format!("{owner}.stacks"), draft().watch(&format!("{owner}.race")));
    let entry = move |path, index: usize| {
        let defence = answer.map(move |report| {
            let stack = armies(&report.battle, side).get(army)?.stacks.get(index)?;
            Some((stack.defence, stack.defence_cut.then_some(stack.defence_uncut)))
        });
        view! { <Stack path index race defence /> }.into_any()
    };
    let heading = |key| view! { <span>{word(key)}</span> };
    let list = path.clone();
    view! {
        <div class="stacks" on:keydown=move |event| _ = go_down(&event, &list)>
            <div class="line head" aria-hidden="true">
                {["unit", "level.short", "count", "defence.short"].map(heading)}
            </div>
            <Entries path=path.clone() entry />
        </div>
        <AddButton path label=word("add_stack") value=new_stack() />
    }
}

/// Enter in a count goes to the count below it, or from the last one adds a stack.
fn go_down(event: &KeyboardEvent, list: &str) -> Option<()> {
    let id = (event.key() == "Enter").then(|| event_target::<Element>(event).id())?;
    let index: usize = id.strip_suffix(".count")?.rsplit('.').next()?.parse().ok()?;
    match document().get_element_by_id(&format!("field.{list}.{}.count", index + 1)) {
        Some(below) => {
            let below: HtmlInputElement = below.unchecked_into();
            below.select();
            below.focus().ok()
        }
        None => {
            let add = document().get_element_by_id(&format!("add.{list}"))?;
            add.first_element_child()?.unchecked_into::<HtmlElement>().click();
            Some(())
        }
    }
}

/// `defence` is the figure that counts, and the uncut one if the cap cut it.
#[component]
fn Stack(
    path: String,
    index: usize,
    race: Signal<Value>,
    defence: Signal<Option<(f64, Option<f64>)>>,
) -> impl IntoView {
    let stack = draft().watch(&path);
    let path = StoredValue::new(path);
    let at = move |key: &str| format!("{}.{key}", path.read_value().as_str());
    let has_more = Memo::new(move |_| {
        let stack = stack.read();
        let mut keys = stack.as_object().into_iter().flat_map(|stack| stack.keys());
        stack["unit"] == CUSTOM || keys.any(|key| !IN_VIEW.contains(&key.as_str()))
    });
    in_force(Signal::derive(move || {
        has_more.get().then(|| {
            say(&Phrase::new("army.adjusted").with("stack", name(&race.read(), &stack.read())))
        })
    }));
    let label = numbered("stack_number", index + 1);
    let level = Memo::new(move |_| level(&stack.read()));
    let units = Signal::derive(move || unit_choices(race.read().as_str(), level.get()));
    view! {
        <div class="line" role="group" aria-label=label.clone() data-label=label.clone()>
            <Select path=at("unit") label=word("unit") options=units default=CUSTOM class="bare" />
            <NumberField path=at("level") label=word("level") default=DEFAULT_LEVEL class="bare" />
            {count_field(path.get_value())}
            {dynamic(move || defence.get().map(defence_view))}
            <Fold title=word("stack_more") class="small" paths=vec![path.get_value()] quiet=true>
                {Part::Stack(path.get_value()).view()}
            </Fold>
            <RemoveButton path=path.get_value() what=label.clone() />
        </div>
    }
}

/// A count that is typed also says how many the player has, unless they have said that themselves.
fn count_field(owner: String) -> AnyView {
    let (draft, path) = (draft(), format!("{owner}.count"));
    let (value, typed_at) = (draft.watch(&path), path.clone());
    let on_change = Callback::new(move |count: Value| {
        draft.amend(&typed_at, |scenario| {
            let stack = path::entry(scenario, &owner);
            if stack["available"] == stack["entered"] {
                path::set(stack, "available", Value::Null);
            }
            path::set(stack, "entered", Value::Null);
            path::set(stack, "count", count);
        });
    });
    let placeholder = engine::Stack::default().count.to_string();
    view! { <Input path label=word("count") kind=Some(Kind::Whole) value on_change placeholder class="bare" is_bound=true /> }
        .into_any()
}

fn defence_view((defence, uncut): (f64, Option<f64>)) -> AnyView {
    let shown = words::number(defence, 1);
    let explained = format!("{}: {}", word("defence"), defence_text(defence, uncut));
    let class = if uncut.is_some() { "defence caution" } else { "defence" };
    view! {
        <span class=class role="img" aria-label=explained.clone() title=explained.clone()>
            <s>{uncut.map(|uncut| words::number(uncut, 1)).unwrap_or_default()}</s>
            {shown}
        </span>
    }
    .into_any()
}

fn level(stack: &Value) -> u32 {
    stack["level"].as_i64().unwrap_or(DEFAULT_LEVEL).try_into().unwrap_or(0)
}

/// Each class, under the game's name for it at this race and level if there is one.
fn unit_choices(race: Option<&str>, level: u32) -> Choices {
    let choice = |unit: &str| {
        let (class, name) = (word(&format!("unit.{unit}")), figures().game_name(race, unit, level));
        if name.is_empty() {
            return (unit.into(), class);
        }
        let named = Phrase::new("army.unit_choice").with("name", in_each_language(&name));
        (unit.into(), say(&named.with("unit", class)))
    };
    figures().unit_ids().into_iter().map(choice).collect()
}

/// What to call a stack of the draft, in an army of this `race`.
pub fn name(race: &Value, stack: &Value) -> String {
    let own = stack["name"].as_str().filter(|name| !name.trim().is_empty());
    let unit = stack["unit"].as_str().filter(|unit| figures().unit_ids().contains(unit));
    let (unit, level) = (unit.unwrap_or(CUSTOM), level(stack));
    say(&stack_label(own, &figures().game_name(race.as_str(), unit, level), unit, level))
}

#[component]
pub fn More(path: String) -> impl IntoView {
    let row = |owner: &str, keys: &[&str]| {
        let fields: Vec<_> = keys.iter().map(|key| number_field(owner, key, None)).collect();
        view! { <Row>{fields}</Row> }.into_any()
    };
    let engine::Stack { attack_pct, defence, health_pct, pursuit_pct, .. } = Default::default();
    let mut victims = choices("army.unit", &figures().unit_ids());
    victims.splice(0..0, [(Value::Null, word("usual")), (NO_VICTIM.into(), word("nobody"))]);
    let (name, victim) = (format!("{path}.name"), format!("{path}.victim"));
    let hint = |key| view! { <p class="hint">{word(key)}</p> }.into_any();
    vec![
        hint("stack_bonuses"),
        bonus_fields(&path, [attack_pct, defence, health_pct, pursuit_pct]),
        hint("stack_figures"),
        view! {
            <Row>
                <TextField path=name label=word("name") />
                <Select path=victim label=word("victim") options=victims />
            </Row>
        }
        .into_any(),
        row(&path, &["attack_min", "attack_max", "health"]),
        row(&path, &["revives", "absorbs"]),
        hint("stack_cost"),
        row(&format!("{path}.cost"), &Resources::default().amounts().map(|(key, _)| key)),
    ]
}
