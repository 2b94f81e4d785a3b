//! What a character's choices come to: hit points, armour class, attacks and damage a round.

use oddsmith_dnd5e::practice_duel;

use super::trial;
use crate::{fighter::with_damage_types, ui::prelude::*};

pub fn view(fighter: Signal<Value>, sheet: Signal<Value>) -> AnyView {
    let figures = move || {
        let keys = &sheet.read()["keys"];
        say(&Phrase::new("sheet.summary")
            .with("hp", keys["hp"].clone())
            .with("ac", keys["ac"].clone()))
    };
    let attacks = dynamic(move || {
        let attacks = sheet.read()["keys"]["attacks"].as_array().cloned().unwrap_or_default();
        attacks.iter().map(|it| view! { <li>{attack(it)}</li> }).collect_view()
    });
    let duel = Memo::new(move |_| {
        practice_duel(&fighter.read(), sheet.read()["keys"]["level"].as_i64().unwrap_or(1))
    });
    let damage = trial::follow(duel.into());
    let words = move || {
        let means = damage.get().means.map(|[opening, spent]| {
            let words = Phrase::new("sheet.damage").with("opening", opening).with("spent", spent);
            say(&words.with("ac", duel.read_untracked()["b"]["ac"].clone()))
        });
        means.unwrap_or_default()
    };
    view! {
        <div class="sheet-summary">
            <b>{figures}</b>
            <ul>{attacks}</ul>
            <p aria-busy=move || (!damage.get().is_current).to_string()>{words}</p>
        </div>
    }
    .into_any()
}

/// "Glaive × 2: +7 to hit, 1d10+4 slashing, magical".
fn attack(attack: &Value) -> String {
    let name = attack["name"].as_str().map_or_else(|| t("combat.attack"), words::name);
    let name = match attack["count"].as_i64() {
        None | Some(1) => name,
        Some(count) => format!("{name} × {count}"),
    };
    let to_hit = attack["to_hit"].as_f64().map(|bonus| words::signed(bonus, 0));
    let to_hit = to_hit.map(|bonus| say(&Phrase::new("sheet.to_hit").with("bonus", bonus)));
    let damage = with_damage_types(&plain(&attack["damage"]));
    let marks = ["magical", "bonus_action", "power_attack"].into_iter();
    let marks = marks.filter(|&key| attack[key] == true).map(|key| t(&format!("sheet.mark.{key}")));
    format!(
        "{name}: {}",
        to_hit.into_iter().chain([damage]).chain(marks).collect::<Vec<_>>().join(", ")
    )
}
