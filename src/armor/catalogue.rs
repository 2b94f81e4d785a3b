//! The catalogue, one piece at a time, so that thousands cost no more to draw than one.

use oddsmith_armor::{Formula, defaults};

use super::{
    common::{called, group, limb_name, type_name},
    game::Game,
    spreadsheet::PiecesSheet,
    wardrobe::{self, NameField, Piece, SLOT_JOINT, Wardrobe},
};
use crate::ui::prelude::*;

#[component]
pub fn Catalogue(wardrobe: Wardrobe, game: Game) -> impl IntoView {
    let (draft, pieces) = (draft(), wardrobe.pieces);
    let opened =
        Memo::new(move |_| Some(pieces.read().len().checked_sub(1)?.min(wardrobe.opened.get())));
    let (refusal, varied) = (run().refusal, draft.watch("vary.field"));
    open_piece_at(wardrobe, Signal::derive(move || Some(refusal.read().as_ref()?.field.clone())));
    open_piece_at(wardrobe, Signal::derive(move || varied.read().as_str().map(str::to_owned)));
    let candidates =
        Signal::derive(move || pieces.read().iter().enumerate().map(candidate).collect::<Vec<_>>());
    let current = move || pieces.read().get(opened.get()?).cloned();
    let shown =
        Signal::derive(move || current().map(|piece| called(&piece.name)).unwrap_or_default());

    let on_pick = move |id: String| wardrobe.opened.set(id.parse().unwrap_or_default());
    let append = move |mut piece: Value, stem: String| {
        let taken = draft.with(|scenario| wardrobe::names(&scenario["pieces"]));
        piece["name"] = wardrobe::fresh_name(&stem, &taken).into();
        put_in(
            &mut piece,
            current().map_or_else(|| vec![t("armor.new_slot")], |piece| piece.slots),
        );
        piece["worn"] = false.into();
        draft.push("pieces", piece);
        wardrobe.opened.set(taken.len());
    };
    let add = move || append(json!({}), t("armor.new_piece"));
    let copy = move || {
        if let Some(piece) =
            opened.get().map(|at| draft.get(&format!("pieces.{at}"))).filter(Value::is_object)
        {
            append(piece, shown.get());
        }
    };
    let remove =
        move || opened.get().into_iter().for_each(|position| wardrobe.rename(position, None));
    let start_empty = move || {
        draft.replace(json!({"calc": "armor"}));
        notices::confirm(Phrase::new("armor.emptied"));
    };
    let is_empty = Signal::derive(move || opened.read().is_none());
    let title = Signal::derive(move || {
        say(&Phrase::new("armor.catalogue").with("count", pieces.read().len()))
    });
    let open = RwSignal::new(false);
    let grid =
        Signal::derive(move || if open.get() { overview(wardrobe, game) } else { Grid::default() });
    view! {
        <Card title class="catalogue">
            <PiecesSheet />
            <Picker path="pieces" label=t("armor.edit_piece") candidates shown on_pick />
            <Deferred>{dynamic(move || opened.get().map(|position| untrack(|| editor(wardrobe, game, position))))}</Deferred>
            <Row class="actions">
                <Button label=t("armor.add_piece") icon=Glyph::ADD class="quiet small" on_press=add />
                <Button label=t("armor.copy_piece") icon=Glyph::COPY class="quiet small" disabled=is_empty on_press=copy />
                <Button label=t("armor.remove_piece") icon=Glyph::CLOSE class="quiet small" disabled=is_empty on_press=remove />
                <Button label=t("armor.start_empty") class="quiet small" on_press=start_empty />
            </Row>
            <Fold title=t("armor.all_pieces") class="small" open>
                <Table title=t("armor.pieces") grid />
            </Fold>
        </Card>
    }
}

/// The catalogue as it was entered, with nothing where a default applies.
fn overview(wardrobe: Wardrobe, game: Game) -> Grid {
    let mut grid =
        Grid::new(&["armor.piece", "armor.field.slot", "armor.weight", "armor.inventory"]);
    let (types, limbs, figures) = (game.types.get(), game.limbs.get(), game.figures.get());
    grid.head.extend(types.iter().map(|kind| type_name(kind)));
    grid.head.extend(limbs.iter().map(|limb| limb_name(limb)));
    grid.head.extend(figures.iter().map(|figure| called(figure)));
    let cell = |value: &Value| {
        Cell::figure(
            value.as_f64(),
            value.as_f64().map_or_else(|| wardrobe::text(value), |number| words::number(number, 4)),
        )
    };
    wardrobe.draft.with(|scenario| {
        for (position, piece) in wardrobe.pieces.read().iter().enumerate() {
            let given = &scenario["pieces"][position];
            let name =
                Cell::text(called(&piece.name)).class(if piece.worn { "strong" } else { "" });
            let mut row = vec![
                name,
                Cell::text(piece.slots_text()),
                cell(&given["weight"]),
                cell(&given["inventory"]),
            ];
            for (group, keys) in
                [("resistance", &types), ("coverage", &limbs), ("figures", &figures)]
            {
                row.extend(keys.iter().map(|key| cell(&given[group][key])));
            }
            grid.rows.push(row);
        }
    });
    grid
}

fn candidate((position, piece): (usize, &Piece)) -> Candidate {
    Candidate { id: position.to_string(), ..piece.candidate() }
}

/// Brings the piece that a path leads into to view, unless the user is typing in another.
fn open_piece_at(wardrobe: Wardrobe, path: Signal<Option<String>>) {
    Effect::new(move |_| {
        let position = path.get()?.strip_prefix("pieces.")?.split('.').next()?.parse().ok()?;
        let is_typing =
            matches!(document().query_selector(".catalogue .entry:focus-within"), Ok(Some(_)));
        (!is_typing).then(|| wardrobe.opened.set(position))
    });
}

fn put_in(piece: &mut Value, slots: Vec<String>) {
    let (slot, slots) = match slots.as_slice() {
        [] | [_] => (slots.first().cloned().into(), Value::Null),
        _ => (Value::Null, slots.into()),
    };
    path::set(piece, "slot", slot);
    path::set(piece, "slots", slots);
}

fn editor(wardrobe: Wardrobe, game: Game, position: usize) -> AnyView {
    let (draft, plain) = (draft(), oddsmith_armor::Piece::default());
    let at = move |key: &str| format!("pieces.{position}.{key}");
    let on_rename = move |name: String| wardrobe.rename(position, Some(name));
    let resistances = dynamic(move || {
        let formula = game.formula.get();
        let kind = if formula == Formula::Divisor { Kind::Fraction } else { Kind::Decimal };
        let fields = game.type_fields(at("resistance"), kind, Some(formula.neutral()));
        group(t(&format!("armor.resistance.{}", formula.key())), fields)
    });
    let figures = dynamic(move || {
        let field = |figure| untrack(|| figure_field(position, figure));
        game.figures.get().into_iter().map(field).collect_view()
    });
    let coverage = draft.watch(&at("coverage"));
    let covers_all = Memo::new(move |_| {
        let gives_none = coverage.read().as_object().is_none_or(|limbs| limbs.is_empty());
        gives_none && (draft.get("full_coverage") == true || game.limbs.read().len() == 1)
    });
    let open = RwSignal::new(!covers_all.get_untracked());
    view! {
        <div class="entry">
            <Row>
                <NameField list="pieces" position on_rename />
                {slot_field(wardrobe, position)}
                <NumberField path=at("weight") label=t("armor.weight") kind=Kind::Decimal default=plain.weight />
                <NumberField path=at("inventory") label=t("armor.inventory") default=plain.inventory />
            </Row>
            <Refused path=at("slots") label=t("armor.field.slot") />
            {resistances}
            <div class="types">{figures}</div>
            <Fold title=t("armor.coverage") class="small" paths=vec![at("coverage")] quiet=true open>
                <p class="hint" hidden=move || !covers_all.get()>{t("armor.covers_all")}</p>
                {group(t("armor.coverage_hint"), game.limb_fields(at("coverage"), Kind::Fraction, defaults::COVERAGE))}
            </Fold>
        </div>
    }
    .into_any()
}

/// One box for a piece's `slot` or `slots`.
fn slot_field(wardrobe: Wardrobe, position: usize) -> AnyView {
    let (draft, piece) = (wardrobe.draft, format!("pieces.{position}"));
    let (path, given) = (format!("{piece}.slot"), draft.watch(&piece));
    let value = Signal::derive(move || {
        let given = given.read();
        let slots = wardrobe::entries(&given["slots"]).iter().chain(given.get("slot"));
        Value::from(slots.map(|slot| called(&plain(slot))).collect::<Vec<_>>().join(SLOT_JOINT))
    });
    let on_change = Callback::new(move |typed: Value| {
        let known = wardrobe.slots();
        // A slot that is typed as it is shown, in translation, is that same slot.
        let slot = |typed: &str| {
            known.iter().find(|it| called(it) == typed).map_or(typed, |it| it).to_owned()
        };
        let slots =
            typed.as_str().into_iter().flat_map(|text| text.split(SLOT_JOINT)).map(slot).collect();
        draft.amend(&format!("{piece}.slot"), |scenario| {
            put_in(path::entry(scenario, &piece), slots);
        });
    });
    view! { <Input path label=t("armor.field.slots") kind=None value on_change class="wide" /> }
        .into_any()
}

fn figure_field(position: usize, figure: String) -> AnyView {
    let (draft, path) = (draft(), format!("pieces.{position}.figures.{figure}"));
    let (value, target) = (draft.watch(&path), path.clone());
    // An emptied field keeps its key: the game has a figure only for as long as some piece does.
    let on_change = Callback::new(move |value: Value| {
        draft.amend(&target, |scenario| *path::entry(scenario, &target) = value);
    });
    let placeholder = words::number(defaults::FIGURE, 0);
    view! { <Input path label=called(&figure) kind=Some(Kind::Decimal) value on_change placeholder signed=true is_bound=true /> }
        .into_any()
}
