//! One imported creature: what was taken and what was left out, and where it can go.

use super::{
    arrivals::Outcome,
    place::{Destination, Imported},
};
use crate::{
    monsters::{self, KeepButton},
    ui::prelude::*,
};

#[component]
pub fn OutcomeRow(outcome: Outcome, destination: Destination) -> impl IntoView {
    let format = words::try_t(&format!("import.format.{}", outcome.format));
    let body = match outcome.creature {
        Ok(creature) => taken(creature, destination),
        Err(reason) => view! { <p class="fault" role="alert">{say(&reason)}</p> }.into_any(),
    };
    view! { <li><h3>{outcome.name} " " <small>{format}</small></h3>{body}</li> }
}

fn taken(creature: Imported, destination: Destination) -> AnyView {
    let draft = draft();
    let left_out = creature.fighter.get("not_counted").map(|names| {
        let words = say(&Phrase::new("monsters.left_out").with("list", names.clone()));
        view! { <p class="left-out">{words}</p> }
    });
    let lines = creature.lines.as_array().into_iter().flatten().map(monsters::line).collect_view();
    let keep =
        (!creature.is_character).then(|| view! { <KeepButton monster=creature.fighter.clone() /> });
    let buttons = ["a", "b"].map(|side| {
        let creature = creature.clone();
        let put = move || draft.edit(|scenario| destination.put(scenario, side, &creature));
        view! { <Button label=t(&destination.label(side)) class="quiet" on_press=put /> }
    });
    view! {
        {left_out}
        <details class="fold">
            <summary>{t("import.taken")}</summary>
            <dl class="taken">{lines}</dl>
        </details>
        <Row>{buttons} {keep}</Row>
    }
    .into_any()
}
