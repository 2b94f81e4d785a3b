//! The form of one 5E fighter, for the duel and the encounter.

mod attack;
mod character;
mod defences;
mod features;
mod keys;
mod parts;
mod powers;
mod spells;

use oddsmith_dnd5e::{
    dice::Dice,
    fighter::{Roll, defaults},
};
use strum::VariantNames;

pub use self::character::{CharacterPicker, FIRST_LEVEL, title};
use self::keys::{Keys, row};
use crate::ui::prelude::*;

/// What a class or a monster can be given without the whole form coming into view.
const BRIEF_KEYS: [&str; 8] = ["class", "level", "monster", "name", "hp", "ac", "count", "rank"];

/// The fields of the fighter at `path`, but for those that say where it starts from.
#[component]
pub fn FighterForm(
    #[prop(into)] path: String,
    /// Adds the keys that only matter in an encounter.
    #[prop(optional)]
    in_group: bool,
    /// Where the report has its `hp` and `ac`, to show for a class that is left as it is.
    #[prop(optional, into)]
    reported_at: Option<String>,
) -> impl IntoView {
    let (keys, fighter) = (Keys::new(&path, in_group), draft().watch(&path));
    let is_ready_made =
        Memo::new(move |_| ["class", "monster"].iter().any(|key| !fighter.read()[key].is_null()));
    // Once shown, the fields stay: emptying the last of them must not take it from under the cursor.
    let shows_all = Memo::new(move |shown: Option<&(bool, bool)>| {
        let is_own = |key: &String| !BRIEF_KEYS.contains(&key.as_str());
        let is_changed = fighter.read().as_object().is_some_and(|keys| keys.keys().any(is_own));
        let is_ready_made = is_ready_made.get();
        (is_ready_made, !is_ready_made || is_changed || shown == Some(&(true, true)))
    });
    let figure = move |key: &str, default: i64| {
        let (report, path) = (run().report, reported_at.as_ref().map(|at| format!("{at}.{key}")));
        let default = move || {
            if !is_ready_made.get() {
                return default.to_string();
            }
            let own = path.as_ref().and_then(|path| report.read().figure(path));
            own.map_or_else(|| t("duel.auto"), |own| (own as i64).to_string())
        };
        let are_dice: fn(&str) -> bool = |text| Dice::hit_points(text).is_some();
        let also_takes = (key == "hp").then_some(are_dice);
        view! { <NumberField path=keys.at(key) label=keys.label(key) default=Signal::derive(default) also_takes /> }
            .into_any()
    };
    let name = Signal::derive(move || title(&fighter.read()).unwrap_or_default());
    let name = view! { <TextField path=keys.at("name") label=t("duel.name") placeholder=name class="wide" /> };
    let rest = dynamic(move || {
        let (is_ready_made, shows_all) = shows_all.get();
        untrack(|| {
            let hint = is_ready_made && shows_all;
            (
                character::edit_button(keys),
                hint.then(|| view! { <p class="hint">{t("duel.ready_made_hint")}</p> }),
                shows_all.then(|| figures(keys)),
            )
        })
    });
    vec![row(vec![name.into_any(), figure("hp", defaults::HP), figure("ac", defaults::AC)]), rest]
}

fn figures(keys: Keys) -> Vec<AnyView> {
    let mut folds =
        vec![powers::fold(keys), features::fold(keys), spells::fold(keys), defences::fold(keys)];
    folds.extend(keys.in_group.then(|| features::group_fold(keys)));
    vec![
        row(vec![
            keys.bonus("ability"),
            keys.bonus("proficiency"),
            keys.bonus("initiative"),
            keys.select("roll", choices("duel.roll", Roll::VARIANTS), json!(Roll::Normal)),
        ]),
        attack::list(keys, "attacks", "add_attack"),
        view! { <div>{folds}</div> }.into_any(),
    ]
}
