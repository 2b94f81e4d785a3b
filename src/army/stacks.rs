//! An army's stacks, as a table to fill by keyboard.

use oddsmith_engine::army::Report;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, HtmlInputElement, KeyboardEvent};

use super::{RESOURCES, armies, number_field, numbered, side::BONUSES, word};
use crate::ui::prelude::*;

const UNITS: [&str; 9] = [
    "carrier",
    "warrior",
    "cavalry",
    "airborne",
    "archer",
    "healer",
    "mercenary",
    "mage",
    "custom",
];

/// The keys of a stack that are in view without unfolding it.
const IN_VIEW: [&str; 4] = ["unit", "level", "count", "available"];

#[component]
pub fn Stacks(path: String, side: usize, army: usize, answer: Answer<Report>) -> impl IntoView {
    let entry = move |path, index: usize| {
        let defence = answer.map(move |report| {
            let stack = armies(&report.battle, side).get(army)?.stacks.get(index)?;
            Some((stack.defence, stack.defence_cut.then_some(stack.defence_uncut)))
        });
        view! { <Stack path index defence /> }.into_any()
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
        <AddButton path label=word("add_stack") value=json!({"unit": "warrior"}) />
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
fn Stack(path: String, index: usize, defence: Signal<Option<(f64, Option<f64>)>>) -> impl IntoView {
    let stack = draft().watch(&path);
    let path = StoredValue::new(path);
    let at = move |key: &str| format!("{}.{key}", path.read_value().as_str());
    let has_more = Memo::new(move |_| {
        let stack = stack.read();
        let mut keys = stack.as_object().into_iter().flat_map(|stack| stack.keys());
        stack["unit"] == "custom" || keys.any(|key| !IN_VIEW.contains(&key.as_str()))
    });
    in_force(Signal::derive(move || {
        has_more
            .get()
            .then(|| say(&Phrase::new("army.adjusted").with("stack", name(&stack.read()))))
    }));
    // Most stacks never need their many folded fields, so those are only built when one does.
    let open = RwSignal::new(false);
    let is_built = Memo::new(move |was| was == Some(&true) || open.get() || has_more.get());
    let more =
        move || is_built.get().then(|| view! { <Quiet><More path=path.get_value() /></Quiet> });
    let label = numbered("stack_number", index + 1);
    let units = choices("army.unit", &UNITS);
    view! {
        <div class="line" role="group" aria-label=label.clone() data-label=label.clone()>
            <Select path=at("unit") label=word("unit") options=units default="custom" class="bare" />
            <NumberField path=at("level") label=word("level") default="1" class="bare" />
            <NumberField path=at("count") label=word("count") default="0" class="bare" />
            {dynamic(move || defence.get().map(defence_view))}
            <Fold title=word("stack_more") class="small" open>{dynamic(more)}</Fold>
            <RemoveButton path=path.get_value() what=label.clone() />
        </div>
    }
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

/// "45", or "50 (cut from 60)".
pub fn defence_text(defence: f64, uncut: Option<f64>) -> String {
    match uncut {
        Some(uncut) => say(&Phrase::new("army.cut").with("defence", defence).with("uncut", uncut)),
        None => words::number(defence, 1),
    }
}

/// What to call a stack of the draft.
pub fn name(stack: &Value) -> String {
    let own = stack["name"].as_str().filter(|name| !name.trim().is_empty());
    match (own, stack["unit"].as_str()) {
        (Some(own), _) => own.to_owned(),
        (None, Some(unit)) if unit != "custom" && UNITS.contains(&unit) => {
            let level = stack["level"].as_u64().unwrap_or(1);
            let unit = word(&format!("unit.{unit}"));
            say(&Phrase::new("army.stack").with("unit", unit).with("level", level))
        }
        (None, _) => word("unit.custom"),
    }
}

#[component]
fn More(path: String) -> impl IntoView {
    let row = |owner: &str, keys: &[&str], default: &str| {
        let fields: Vec<_> = keys.iter().map(|key| number_field(owner, key, default)).collect();
        view! { <Row>{fields}</Row> }.into_any()
    };
    let mut victims = choices("army.unit", &UNITS);
    victims.splice(0..0, [(Value::Null, word("usual")), ("none".into(), word("nobody"))]);
    let (name, victim) = (format!("{path}.name"), format!("{path}.victim"));
    let hint = |key| view! { <p class="hint">{word(key)}</p> }.into_any();
    vec![
        hint("stack_bonuses"),
        row(&path, &BONUSES[..2], "0"),
        row(&path, &BONUSES[2..], "0"),
        hint("stack_figures"),
        view! {
            <Row>
                <TextField path=name label=word("name") />
                <Select path=victim label=word("victim") options=victims />
            </Row>
        }
        .into_any(),
        row(&path, &["attack_min", "attack_max", "health"], ""),
        row(&path, &["revives", "absorbs"], ""),
        hint("stack_cost"),
        row(&format!("{path}.cost"), &RESOURCES, ""),
    ]
}
