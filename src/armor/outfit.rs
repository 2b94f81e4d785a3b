//! What is worn in each slot, and what would be in a second outfit.

use oddsmith_armor::Report;

use super::{
    common::{called, load_text},
    wardrobe::Wardrobe,
};
use crate::ui::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Worn,
    Compared,
}

#[component]
pub fn Outfit(wardrobe: Wardrobe, answer: Answer<Report>) -> impl IntoView {
    let draft = draft();
    let is_comparing = Memo::new(move |_| draft.with(|scenario| !scenario["compare"].is_null()));
    let slots = Memo::new(move |_| wardrobe.slots());
    let menus = dynamic(move || {
        let sides: &[Side] =
            if is_comparing.get() { &[Side::Worn, Side::Compared] } else { &[Side::Worn] };
        let menus =
            |slot: String| sides.iter().map(move |&side| menu(wardrobe, slot.clone(), side));
        slots.get().into_iter().flat_map(menus).collect_view()
    });
    let toggle = move || {
        if is_comparing.get() {
            draft.set("compare", Value::Null);
        } else {
            wardrobe.compare(&wardrobe.worn());
        }
    };
    let swap = move || {
        view! { <Button label=t("armor.swap") icon=Glyph::SWAP class="quiet small" on_press=move || wardrobe.swap_outfits() /> }
    };
    view! {
        <Card title=t("armor.outfit")>
            <div class="slots sides" aria-hidden="true" hidden=move || !is_comparing.get()>
                <b>{t("armor.worn")}</b>
                <b>{t("armor.second")}</b>
            </div>
            <div class="slots">{menus}</div>
            <p class="hint" hidden=move || !slots.read().is_empty()>{t("armor.no_pieces")}</p>
            <Refused path="compare" label=t("armor.second") />
            {dynamic(move || answer.get().map(|report| load(&report)))}
            <Row class="spread">
                <Switch path="compare:on" label=t("armor.compare_toggle") is_on=is_comparing on_change=move |_| toggle() />
                {dynamic(move || is_comparing.get().then(swap))}
                <Button label=t("armor.undress") class="quiet small" on_press=move || wardrobe.wear(&[]) />
            </Row>
        </Card>
    }
}

/// Offers the pieces that fit a slot.
fn menu(wardrobe: Wardrobe, slot: String, side: Side) -> AnyView {
    let (path, label) = match side {
        Side::Worn => (format!("worn:{slot}"), called(&slot)),
        Side::Compared => (
            format!("compare:{slot}"),
            say(&Phrase::new("armor.second_slot").with("slot", called(&slot))),
        ),
    };
    let outfit = move || if side == Side::Worn { wardrobe.worn() } else { wardrobe.compared() };
    let fitting = Memo::new(move |_| wardrobe.positions(&|piece| piece.slots.contains(&slot)));
    let options = Memo::new(move |_| {
        let (pieces, fitting, outfit) = (wardrobe.pieces.get(), fitting.get(), outfit());
        let names = fitting.iter().filter_map(|&at| Some(called(&pieces.get(at)?.name)));
        let chosen = fitting.iter().position(|at| outfit.contains(at)).map_or(0, |index| index + 1);
        (["—".to_owned()].into_iter().chain(names).collect(), chosen)
    });
    let on_choose = move |index: usize| {
        let (mut outfit, fitting) = (outfit(), fitting.get());
        outfit.retain(|at| !fitting.contains(at));
        if let Some(&chosen) = index.checked_sub(1).and_then(|index| fitting.get(index)) {
            let pieces = wardrobe.pieces.get();
            let clashes =
                |at: usize| pieces[at].slots.iter().any(|it| pieces[chosen].slots.contains(it));
            outfit.retain(|&at| !clashes(at));
            outfit.push(chosen);
            wardrobe.opened.set(chosen);
        }
        if side == Side::Worn { wardrobe.wear(&outfit) } else { wardrobe.compare(&outfit) }
    };
    view! { <Menu path label options on_choose /> }.into_any()
}

/// The outfit's weight, and its inventory cell by cell.
fn load(report: &Report) -> AnyView {
    const MAX_DRAWN: u32 = 60;
    let cells = (0..report.inventory.min(MAX_DRAWN)).map(|_| view! { <i></i> }).collect_view();
    let words = load_text(report.weight, report.inventory, &report.figures);
    view! { <p class="load"><span>{words}</span><span class="cells" aria-hidden="true">{cells}</span></p> }
        .into_any()
}
