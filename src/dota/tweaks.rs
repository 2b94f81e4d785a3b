//! What few players change: the rule set, outside effects, base figures, switches and stacks.

use oddsmith_dota::{BaseFigures, Buff, Figure, ItemEntry};

use super::{game, parts::Part, phrase, word};
use crate::ui::prelude::*;

#[component]
pub fn Tweaks() -> impl IntoView {
    view! {
        <Card title=word("more")>
            <Fold title=word("effects_and_rules") paths=paths("", &["rules", "effects", "base"])>{Part::Effects.view()}</Fold>
            <Fold title=word("switches_and_stacks") paths=paths("", &["switches", "stacks"])>{Part::Switches.view()}</Fold>
        </Card>
    }
}

#[component]
pub fn Effects() -> impl IntoView {
    view! {
        <Select path="rules" label=word("rules") options=choices("dota.page.rules", &["current", "classic"]) />
        <Entries path="effects" entry=effect />
        <AddButton path="effects" label=word("add_effect") value=json!({"armor": -5}) />
        <Extras path="base" label=word("base") keys=keys_of(json!(BaseFigures::default())) kind=Kind::Decimal />
    }
}

#[component]
pub fn Switches() -> impl IntoView {
    let items = || game::index().items.iter();
    let stacks = |item: &ItemEntry| {
        let label =
            phrase("stacks_of").with("name", item.name.as_str()).with("max", item.max_stacks);
        (item.id.as_str().into(), say(&label))
    };
    let stacks: Choices = items().filter(|item| item.max_stacks > 0).map(stacks).collect();
    let switch = |item: &ItemEntry| {
        let modes: Vec<_> =
            [""].into_iter().chain(item.modes.iter().map(|mode| mode.id.as_str())).collect();
        view! { <Select path=format!("switches.{}", item.id) label=item.name.clone() options=choices("dota.mode", &modes) class="wide" /> }
    };
    view! {
        <Row>{items().filter(|item| !item.modes.is_empty()).map(switch).collect_view()}</Row>
        <Extras path="stacks" label=word("item_stacks") keys=stacks kind=Kind::Whole />
    }
}

fn effect(path: String, index: usize) -> AnyView {
    let what = say(&phrase("effect").with("number", index + 1));
    view! {
        <fieldset class="entry">
            <legend>{what.clone()}</legend>
            <RemoveButton path=path.clone() what />
            <Extras path=path.clone() label=word("changes") keys=keys_of(json!(Buff::default())) kind=Kind::Decimal />
            <CritFields path=format!("{path}.crit") />
        </fieldset>
    }
    .into_any()
}

/// The numbers that an object of the scenario may have, by name.
fn keys_of(object: Value) -> Choices {
    let label = |key: &str| {
        let is_share = Figure::ALL.iter().any(|figure| figure.key() == key && figure.is_share());
        let unit = if is_share { ", %" } else { "" };
        words::try_t(&format!("dota.page.key.{key}"))
            .unwrap_or_else(|| t(&format!("dota.figure.{key}")) + unit)
    };
    let keys = object.as_object().into_iter().flat_map(|object| object.keys());
    keys.filter(|key| *key != "crit").map(|key| (key.as_str().into(), label(key))).collect()
}

#[component]
pub fn CritFields(path: String) -> impl IntoView {
    let crit = draft().watch(&path);
    let is_on = Memo::new(move |_| !crit.read().is_null());
    let at = path.clone();
    let field = move |key: &str| {
        view! { <NumberField path=format!("{at}.{key}") label=word(&format!("crit_{key}")) kind=Kind::Decimal /> }
    };
    view! {
        <Row>
            <Checkbox path label=word("crit") on=json!({"chance": 30, "multiplier": 200}) />
            {dynamic(move || is_on.get().then(|| ["chance", "multiplier"].map(&field)))}
        </Row>
    }
}
