//! A character's further classes.

use oddsmith_dnd5e::fighter::Class;
use strum::VariantNames;

use crate::{
    fighter::{
        character::{Levels, levels, set_levels},
        keys::Keys,
    },
    ui::prelude::*,
};

/// The most levels that one of several classes can have.
const MOST: i64 = 19;

/// Once there are several, each class's own levels; and a menu that adds another.
pub fn view(keys: Keys, fighter: Signal<Value>) -> AnyView {
    let (draft, levels) = (draft(), Memo::new(move |_| levels(&fighter.read())));
    let change = move |change: &dyn Fn(&mut Levels)| {
        let mut levels = levels.get_untracked();
        change(&mut levels);
        levels.retain(|(_, level)| *level > 0);
        draft.edit(|scenario| set_levels(path::entry(scenario, &keys.path()), &levels));
    };
    let taken = Memo::new(move |_| levels.get().into_iter().map(|it| it.0).collect::<Vec<_>>());
    let level = move |(at, class): (usize, String)| {
        let options = Signal::derive(move || {
            let labels =
                [t("sheet.no_levels")].into_iter().chain((1..=MOST).map(|it| it.to_string()));
            (labels.collect(), levels.read().get(at).map_or(0, |it| it.1.clamp(0, MOST) as usize))
        });
        let choose = move |level: usize| change(&|levels| levels[at].1 = level as i64);
        let label = t(&format!("duel.class.{class}"));
        view! { <Menu path=keys.at(&format!("classes.{class}")) label options on_choose=choose /> }
    };
    let each = dynamic(move || {
        let taken = Some(taken.get()).filter(|taken| taken.len() > 1).unwrap_or_default();
        untrack(|| taken.into_iter().enumerate().map(level).collect_view())
    });
    let left = move || {
        let is_left = |class: &&str| !taken.read().iter().any(|own| own == class);
        Class::VARIANTS.iter().copied().filter(is_left).collect::<Vec<_>>()
    };
    let options = Signal::derive(move || {
        let labels = choices("duel.class", &left()).into_iter().map(|choice| choice.1);
        ([t("ui.add")].into_iter().chain(labels).collect(), 0)
    });
    let add = move |at: usize| {
        if let Some(class) = at.checked_sub(1).map(|at| untrack(left)[at]) {
            change(&|levels| levels.push((class.to_owned(), 1)));
        }
    };
    view! { <Row>{each} <Menu path=keys.at("classes") label=t("sheet.further_class") options on_choose=add /></Row> }
        .into_any()
}
