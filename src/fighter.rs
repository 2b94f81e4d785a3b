//! The form of one 5E fighter, for the duel and the encounter.

mod abilities;
mod attack;
mod body;
mod character;
mod damage_types;
mod defences;
mod features;
mod keys;
mod parts;
mod powers;
mod sheet;
mod spells;

use oddsmith_dnd5e::{
    dice::Dice,
    fighter::{Roll, defaults},
};
use strum::VariantNames;

pub use self::character::{
    CharacterPicker, FIRST_LEVEL, class_title, is_character, levels, title, total,
};
pub use self::damage_types::with_damage_types;
use self::keys::{Keys, row};
use crate::ui::prelude::*;

/// What a monster can be given without the whole form coming into view.
const BRIEF_KEYS: [&str; 8] = ["monster", "name", "hp", "ac", "count", "rank", "arrives", "ally"];

/// What a form has under the name, the hit points and the armour class.
#[derive(Clone, Copy, PartialEq)]
enum Rest {
    Sheet,
    /// For a monster that is left as it is.
    Nothing,
    OverMonster,
    Figures,
}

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
    // Once shown, the fields stay: emptying the last of them must not take it from under the cursor.
    let rest = Memo::new(move |shown: Option<&Rest>| {
        let fighter = fighter.read();
        let is_own = |key: &String| !BRIEF_KEYS.contains(&key.as_str());
        let is_changed = fighter.as_object().is_some_and(|keys| keys.keys().any(is_own));
        match () {
            () if is_character(&fighter) => Rest::Sheet,
            () if fighter["monster"].is_null() => Rest::Figures,
            () if is_changed || shown == Some(&Rest::OverMonster) => Rest::OverMonster,
            () => Rest::Nothing,
        }
    });
    let figure = move |key: &str, default: i64| {
        let (report, path) = (run().report, reported_at.as_ref().map(|at| format!("{at}.{key}")));
        let default = move || {
            if rest.get() == Rest::Figures {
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
    let all = move || figures(keys, attack::list(keys, "attacks", "add_attack"));
    let rest = dynamic(move || {
        let rest = rest.get();
        untrack(|| match rest {
            Rest::Sheet => sheet::view(keys),
            Rest::Nothing => ().into_any(),
            Rest::OverMonster => {
                view! { <p class="hint">{t("duel.ready_made_hint")}</p> {all()} }.into_any()
            }
            Rest::Figures => all().into_any(),
        })
    });
    vec![row(vec![name.into_any(), figure("hp", defaults::HP), figure("ac", defaults::AC)]), rest]
}

/// A character's sheet has its spells and its abilities.
fn figures(keys: Keys, attacks: AnyView) -> Vec<AnyView> {
    let is_whole = !keys.is_character();
    let mut folds = vec![powers::fold(keys), features::fold(keys)];
    folds.extend(is_whole.then(|| spells::fold(keys)));
    folds.extend([defences::fold(keys), body::fold(keys)]);
    folds.extend(is_whole.then(|| abilities::fold(keys)));
    folds.extend(keys.in_group.then(|| features::group_fold(keys)));
    vec![
        row(vec![
            keys.bonus("ability"),
            keys.bonus("proficiency"),
            keys.bonus("initiative"),
            keys.select("roll", choices("duel.roll", Roll::VARIANTS), json!(Roll::Normal)),
        ]),
        attacks,
        view! { <div>{folds}</div> }.into_any(),
    ]
}

/// Where the controls of a character's [`figures`] are.
fn figure_paths(keys: Keys) -> Vec<String> {
    let in_view = &["ability", "proficiency", "initiative", "roll", "attacks"];
    let all =
        [in_view, powers::KEYS, features::KEYS, features::GROUP_KEYS, defences::KEYS, body::KEYS];
    paths(&keys.path(), &all.concat())
}
