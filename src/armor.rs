//! The armour page.

mod anatomy;
mod balance;
mod best;
mod catalogue;
mod common;
mod diagram;
mod game;
mod names;
mod outfit;
mod parts;
mod preview;
mod questions;
mod spreadsheet;
mod trade_off;
mod wardrobe;
mod weapon;
mod working;

use oddsmith_armor::Report;

use self::{
    anatomy::Anatomy, best::Limits, catalogue::Catalogue, game::Game, outfit::Outfit, parts::Part,
    wardrobe::Wardrobe, weapon::Weapon, working::Working,
};
use crate::ui::prelude::*;

pub async fn load() -> Result<View, Phrase> {
    Ok(view)
}

fn view() -> AnyView {
    // The trade-off takes a search for each of its points, so it is only asked for while in view.
    let shows_trade_off = RwSignal::new(false);
    let extras = Signal::derive(move || match shows_trade_off.get() {
        true => json!({"allow_unmet": true, "trade_off": true}),
        false => json!({"allow_unmet": true}),
    });
    let answer = Answer::<Report>::follow(extras, None);
    let (caveat, unmet) = (run().caveat, answer.map(|report| report.unmet.clone()));
    Effect::new(move || caveat.set(unmet.get()));
    let (wardrobe, game) = (Wardrobe::new(), Game::new());
    let form = move || {
        view! {
            <Deferred><Outfit wardrobe answer /></Deferred>
            <Deferred><Weapon game /></Deferred>
            <Deferred><Limits wardrobe game /></Deferred>
            <Deferred><Catalogue wardrobe game /></Deferred>
            <Deferred><Anatomy game /></Deferred>
        }
    };
    let lacks = |key: &'static str| {
        Memo::new(move |_| wardrobe.draft.with(|scenario| scenario[key].is_null()))
    };
    let (lacks_search, lacks_second) = (lacks("search"), lacks("compare"));
    let chosen_limb = RwSignal::new(None);
    let results = move || {
        view! {
            <Tab title=t("armor.tab.limbs")><Working answer chosen_limb /></Tab>
            <Tab title=t("armor.tab.best") hidden=lacks_search>{Part::Best(wardrobe, answer).view()}</Tab>
            <Tab title=t("armor.tab.trade_off") open=shows_trade_off>{Part::TradeOff(wardrobe, answer).view()}</Tab>
            <Tab title=t("armor.comparison") hidden=lacks_second>{Part::Comparison(answer).view()}</Tab>
            <Tab title=t("armor.balance")>{Part::Balance(answer).view()}</Tab>
        }
    };
    view! { <Workbench form results figures=answer.map(questions::figures) questions=questions::all() /> }
        .into_any()
}
