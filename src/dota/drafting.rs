//! The draft: the hero, the position and the enemies. The keyboard moves on after each pick.

use oddsmith_dota::{Report, limits::MAX_ENEMIES, popularity::POSITIONS};
use web_sys::KeyboardEvent;

use super::{
    TRAINING, forget, game,
    hero::{self, HeroPicker},
    lineup, phrase,
    pictures::picture,
    plan, purse, word,
};
use crate::ui::prelude::*;

pub const OPENING: &str = include_str!("../../static/openings/dota.json");

#[component]
pub fn DraftCard(answer: Answer<Report>) -> impl IntoView {
    let draft = draft();
    let opening: Value = serde_json::from_str(OPENING).expect("an opening scenario is JSON");
    let enemies = draft.watch("enemies");
    // The example's enemies make way for the user's own, and so keep no hero from being picked.
    let is_example = Memo::new(move |_| *enemies.read() == opening["enemies"]);
    let taken = lineup::taken("hero".into());
    let taken = Signal::derive(move || if is_example.get() { Vec::new() } else { taken.get() });
    let pick = move |id: String| {
        let is_example = is_example.get_untracked();
        draft.edit(|scenario| {
            if is_example {
                forget(scenario, &["enemies"]);
            }
            hero::change(scenario, &id);
        });
        focus_field("position");
    };
    let start_anew = move || {
        draft.edit(|scenario| {
            purse::leave_match(scenario);
            forget(scenario, &TRAINING);
            forget(scenario, &["position", "enemies", "allies", "level", "minute", "gpm", "gold"]);
            forget(scenario, &["mine", "purchases", "artifact", "enchantment", "switches"]);
            path::set(scenario, "search.owned", Value::Null);
        });
        focus_field("hero");
    };
    view! {
        <Card title=word("draft") class="draft">
            <Button label=word("draft.new") class="quiet small anew" on_press=start_anew />
            <div class="slots">
                <HeroPicker taken on_pick=pick />
                <Position answer />
            </div>
            <Enemies on_full=plan::show />
        </Card>
    }
}

/// Left out, it is the hero's likeliest. A digit chooses one, and Enter or a name goes on without.
#[component]
pub fn Position(answer: Answer<Report>) -> impl IntoView {
    let (draft, own) = (draft(), draft().watch("position"));
    let used = answer.map(|report| report.plan.as_ref().map(|plan| usize::from(plan.position)));
    let go_on = move || focus_field(&slot(untrack(|| draft.count("enemies")) % MAX_ENEMIES));
    let choose = move |position: usize, goes_on: bool| {
        draft.edit(|scenario| scenario["position"] = position.into());
        if goes_on || untrack(|| draft.count("enemies")) < MAX_ENEMIES {
            go_on();
        }
    };
    let key = move |event: KeyboardEvent| {
        let (key, is_on_group) = (event.key(), event.target() == event.current_target());
        match key.parse() {
            _ if event.ctrl_key() || event.meta_key() || event.alt_key() => return,
            Ok(position @ 1..=POSITIONS) => choose(position, true),
            _ if key == "Enter" && is_on_group => go_on(),
            // The letter is then typed into the enemy's box.
            _ if matches!(key.chars().collect::<Vec<_>>()[..], [it] if it.is_alphabetic()) => {
                return go_on();
            }
            _ => return,
        }
        event.prevent_default();
    };
    let button = move |position: usize| {
        let is_pressed = move || match own.get() {
            Value::Null => used.get() == Some(position),
            own => own == position,
        };
        let name = word(&format!("position.{position}"));
        view! {
            <button type="button" class="button" title=name.clone() aria-label=name aria-pressed=move || is_pressed().to_string() on:click=move |_| choose(position, false)>
                {position.to_string()}
            </button>
        }
    };
    let buttons = (1..=POSITIONS).map(button).collect_view();
    view! {
        <Group path="position" label=word("position") class="position" on:keydown=key>{buttons}</Group>
    }
}

fn slot(index: usize) -> String {
    format!("enemies.{index}.hero")
}

/// A box for each enemy. `on_full` is called when the last one has been picked.
#[component]
pub fn Enemies(#[prop(default = || ())] on_full: fn()) -> impl IntoView {
    let draft = draft();
    let enemy = move |index: usize| {
        let id = draft.watch(&slot(index));
        let shown = Signal::derive(move || id.read().as_str().map(game::name).unwrap_or_default());
        let pick = move |new: String| {
            // The list has no gaps, so a later box fills the first that is empty.
            let at = index.min(untrack(|| draft.count("enemies")));
            if id.get_untracked() != new {
                draft.edit(|it| path::set(it, &format!("enemies.{at}"), json!({"hero": new})));
            }
            if at + 1 < MAX_ENEMIES { focus_field(&slot(at + 1)) } else { on_full() }
        };
        let remove = move || {
            draft.edit(|scenario| {
                path::set(scenario, &format!("enemies.{index}"), Value::Null);
                if scenario["enemies"] == json!([]) {
                    forget(scenario, &["enemies"]);
                }
            });
            focus_field(&slot(untrack(|| draft.count("enemies")).min(MAX_ENEMIES - 1)));
        };
        let beside = dynamic(move || {
            let label = say(&Phrase::new("ui.remove").with("what", shown.get()));
            let picture = picture(id.read().as_str()?);
            Some(
                view! { {picture} <Button label icon=Glyph::CLOSE class="bare quiet small" on_press=remove /> },
            )
        });
        let label = say(&phrase("draft.enemy").with("number", index + 1));
        view! {
            <div class="slot">
                <Picker path=slot(index) label=label.clone() placeholder=label candidates=game::hero_candidates() except=lineup::taken(slot(index)) shown on_pick=pick />
                {beside}
            </div>
        }
    };
    view! {
        <Group path="enemies" label=word("lineup.enemies") class="slots enemies">{(0..MAX_ENEMIES).map(enemy).collect_view()}</Group>
    }
}
