//! The search for the best outfit: its limits, and what it found.

use oddsmith_armor::{Outfit, Report, Search};

use super::{
    common::{called, damage_cell, damage_text, listed, load_text},
    game::Game,
    wardrobe::{self, Piece, Wardrobe},
};
use crate::ui::prelude::*;

#[component]
pub fn Limits(wardrobe: Wardrobe, game: Game) -> impl IntoView {
    let draft = draft();
    let is_on = Memo::new(move |_| draft.with(|scenario| !scenario["search"].is_null()));
    let fields = move || {
        let plain = Search::default();
        view! {
            <Row>
                <NumberField path="search.max_weight" label=t("armor.max_weight") kind=Kind::Decimal default=t("armor.no_limit") class="wide" />
                <NumberField path="search.min_inventory" label=t("armor.min_inventory") default=plain.min_inventory class="wide" />
            </Row>
            <Fold title=t("armor.more_limits") paths=paths("search", &["min", "max", "locked", "banned", "mix", "top"])>
                <div class="slots">{dynamic(move || game.figures.get().into_iter().map(bounds).collect_view())}</div>
                {pieces(wardrobe, "search.locked", t("armor.locked"))}
                {pieces(wardrobe, "search.banned", t("armor.banned"))}
                <Checkbox path="search.mix" label=t("armor.mix") />
                <Quiet><Row><NumberField path="search.top" label=t("armor.top") default=plain.top /></Row></Quiet>
            </Fold>
        }
    };
    view! {
        <Card title=t("armor.search")>
            <Checkbox path="search" label=t("armor.search_toggle") on=json!({"top": 5}) />
            {dynamic(move || is_on.get().then(|| untrack(fields)))}
        </Card>
    }
}

/// The floor and the ceiling of one of the designer's figures.
fn bounds(figure: String) -> impl IntoView {
    [("min", "armor.floor"), ("max", "armor.ceiling")].map(|(end, code)| {
        let label = say(&Phrase::new(code).with("name", called(&figure)));
        view! { <NumberField path=format!("search.{end}.{figure}") label kind=Kind::Decimal default=t("armor.no_limit") signed=true /> }
    })
}

/// The list of pieces' names at `path`.
fn pieces(wardrobe: Wardrobe, path: &'static str, label: String) -> AnyView {
    let (draft, names) = (wardrobe.draft, wardrobe.draft.watch(path));
    let chosen = Memo::new(move |_| {
        wardrobe::entries(&names.read()).iter().map(wardrobe::text).collect::<Vec<_>>()
    });
    let candidates =
        Signal::derive(move || wardrobe.pieces.read().iter().map(Piece::candidate).collect());
    let on_change = move |mut names: Vec<String>| {
        names.dedup();
        draft.set(path, (!names.is_empty()).then_some(names));
    };
    view! { <Picks path label placeholder=t("armor.find_piece") candidates chosen on_change /> }
        .into_any()
}

#[component]
pub fn Best(wardrobe: Wardrobe, answer: Answer<Report>) -> impl IntoView {
    let count = answer.map(|report| report.outfits.len());
    let count = Memo::new(move |_| count.get());
    let place =
        move |rank| entry(wardrobe, answer.map(move |report| report.outfits.get(rank).cloned()));
    let numbers =
        view! { <Table title=t("armor.best") grid=answer.map(|report| table(&report.outfits)) /> };
    view! {
        <section class="card">
            <p id="proof" class="hint">{answer.map(standing)}</p>
            <ol class="outfits">{dynamic(move || (0..count.get()).map(place).collect_view())}</ol>
            <Fold title=t("ui.numbers") class="small">{numbers}</Fold>
        </section>
    }
}

/// An outfit in a list. Its buttons outlive a change of it, so that the keyboard keeps its place.
pub fn entry(wardrobe: Wardrobe, outfit: Signal<Option<Outfit>>) -> AnyView {
    let (outfit, tabs) = (Memo::new(move |_| outfit.get()), expect_context::<Tabs>());
    let positions = move || outfit.get().map(|outfit| outfit.positions).unwrap_or_default();
    let figures = dynamic(move || {
        outfit.get().map(|outfit| {
            let load = load_text(outfit.weight, outfit.inventory, &outfit.figures);
            view! {
                <b>{damage_text(outfit.expected_damage, 2)}</b>
                <p>{listed(&outfit.pieces)}<small>{load}</small></p>
            }
        })
    });
    let compare = move || {
        wardrobe.compare(&positions());
        tabs.choose(t("armor.comparison"));
    };
    // The positions of an outdated report may stand for other pieces.
    let is_current = run().is_current;
    let is_stale = Signal::derive(move || !is_current.get());
    let is_worn = Signal::derive(move || is_stale.get() || wardrobe.worn() == positions());
    view! {
        <li hidden=move || outfit.read().is_none()>
            {figures}
            <div class="row">
                <Button label=t("armor.wear") class="small" disabled=is_worn on_press=move || wardrobe.wear(&positions()) />
                <Button label=t("armor.compare") class="quiet small" disabled=is_stale on_press=compare />
            </div>
        </li>
    }
    .into_any()
}

fn unmet(report: &Report) -> String {
    report.unmet.as_ref().map(|unmet| say(&unmet.reason)).unwrap_or_default()
}

fn standing(report: &Report) -> String {
    let Some(proof) = &report.search else { return unmet(report) };
    let faced = Phrase::new(if proof.mix { "armor.faced_mix" } else { "armor.faced_blow" });
    format!(
        "{} {}",
        say(&faced.with("worn", damage_text(proof.worn_damage, 2))),
        say(&proof.verdict())
    )
}

pub fn table(outfits: &[Outfit]) -> Grid {
    let mut grid = Grid::new(&["armor.pieces", "armor.damage", "armor.weight", "armor.inventory"]);
    grid.head.extend(outfits.iter().take(1).flat_map(|it| it.figures.keys()).map(|it| called(it)));
    for outfit in outfits {
        let mut row = vec![
            Cell::text(listed(&outfit.pieces)).class("prose"),
            damage_cell(outfit.expected_damage, 2),
            Cell::number(outfit.weight, 2),
            Cell::number(f64::from(outfit.inventory), 0),
        ];
        row.extend(
            outfit.figures.values().map(|&sum| Cell::figure(Some(sum), words::number(sum, 3))),
        );
        grid.rows.push(row);
    }
    grid
}
