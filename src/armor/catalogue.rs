//! The catalogue, one piece at a time, so that thousands cost no more to draw than one.

use oddsmith_engine::armor::{self, DamageType, Limb};

use super::{
    called, group, limb_fields, limb_name,
    spreadsheet::Spreadsheet,
    type_fields, type_name,
    wardrobe::{self, NameField, Piece, Wardrobe},
};
use crate::ui::prelude::*;

#[component]
pub fn Catalogue(wardrobe: Wardrobe) -> impl IntoView {
    let (draft, pieces) = (draft(), wardrobe.pieces);
    let opened =
        Memo::new(move |_| Some(pieces.read().len().checked_sub(1)?.min(wardrobe.opened.get())));
    open_refused_piece(wardrobe);
    let candidates =
        Signal::derive(move || pieces.read().iter().enumerate().map(candidate).collect::<Vec<_>>());
    let current = move || pieces.read().get(opened.get()?).cloned();
    let shown =
        Signal::derive(move || current().map(|piece| called(&piece.name)).unwrap_or_default());

    let on_pick = move |id: String| wardrobe.opened.set(id.parse().unwrap_or_default());
    let append = move |mut piece: Value, stem: String| {
        let taken = draft.with(|scenario| wardrobe::names(&scenario["pieces"]));
        piece["name"] = wardrobe::fresh_name(&stem, &taken).into();
        piece["slot"] = current().map_or_else(|| t("armor.new_slot"), |piece| piece.slot).into();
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
    let is_empty = Signal::derive(move || opened.read().is_none());
    let title = Signal::derive(move || {
        say(&Phrase::new("armor.catalogue").with("count", pieces.read().len()))
    });
    let open = RwSignal::new(false);
    let grid =
        Signal::derive(move || if open.get() { overview(wardrobe) } else { Grid::default() });
    view! {
        <Card title class="catalogue later">
            <Picker path="pieces" label=t("armor.edit_piece") candidates shown on_pick />
            {dynamic(move || opened.get().map(|position| untrack(|| editor(wardrobe, position))))}
            <Row class="actions">
                <Button label=t("armor.add_piece") icon=Glyph::ADD class="quiet small" on_press=add />
                <Button label=t("armor.copy_piece") icon=Glyph::COPY class="quiet small" disabled=is_empty on_press=copy />
                <Button label=t("armor.remove_piece") icon=Glyph::CLOSE class="quiet small" disabled=is_empty on_press=remove />
                <Spreadsheet table=armor::Table::Pieces />
            </Row>
            <Fold title=t("armor.all_pieces") class="small" open>
                <Table title=t("armor.pieces") grid />
            </Fold>
        </Card>
    }
}

/// The catalogue as it was entered, with nothing where a default applies.
fn overview(wardrobe: Wardrobe) -> Grid {
    let mut grid =
        Grid::new(&["armor.piece", "armor.field.slot", "armor.weight", "armor.inventory"]);
    grid.head.extend(DamageType::ALL.iter().map(|&kind| type_name(kind)));
    grid.head.extend(Limb::ALL.iter().map(|&limb| limb_name(limb)));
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
                Cell::text(called(&piece.slot)),
                cell(&given["weight"]),
                cell(&given["inventory"]),
            ];
            row.extend(DamageType::ALL.iter().map(|kind| cell(&given["resistance"][kind.key()])));
            row.extend(Limb::ALL.iter().map(|limb| cell(&given["coverage"][limb.key()])));
            grid.rows.push(row);
        }
    });
    grid
}

fn candidate((position, piece): (usize, &Piece)) -> Candidate {
    let (name, slot) = (called(&piece.name), called(&piece.slot));
    Candidate { id: position.to_string(), name, nicknames: vec![slot.clone()], detail: slot }
}

/// Brings the piece at fault into view, unless the user is typing in another.
fn open_refused_piece(wardrobe: Wardrobe) {
    let refusal = run().refusal;
    Effect::new(move |_| {
        let position = refusal
            .read()
            .as_ref()?
            .field
            .strip_prefix("pieces.")?
            .split('.')
            .next()?
            .parse()
            .ok()?;
        let is_typing =
            matches!(document().query_selector(".catalogue .entry:focus-within"), Ok(Some(_)));
        (!is_typing).then(|| wardrobe.opened.set(position))
    });
}

fn editor(wardrobe: Wardrobe, position: usize) -> AnyView {
    let draft = draft();
    let at = move |key: &str| format!("pieces.{position}.{key}");
    let on_rename = move |name: String| wardrobe.rename(position, Some(name));
    // A slot that is typed as it is shown, in translation, is that same slot.
    let move_to = Callback::new(move |typed: Value| {
        let known = wardrobe.slots().into_iter().find(|slot| typed == called(slot));
        draft.set(&at("slot"), known.map_or(typed, Value::from));
    });
    let slot = wardrobe::translated(draft.watch(&at("slot")));
    view! {
        <div class="entry">
            <Row>
                <NameField list="pieces" position on_rename />
                <Input path=at("slot") label=t("armor.field.slot") kind=None value=slot on_change=move_to class="wide" />
                <NumberField path=at("weight") label=t("armor.weight") kind=Kind::Decimal default="0" />
                <NumberField path=at("inventory") label=t("armor.inventory") default="0" />
            </Row>
            {group(t("armor.resistance_hint"), type_fields(&at("resistance"), Kind::Fraction, "1"))}
            {group(t("armor.coverage_hint"), limb_fields(&at("coverage"), Kind::Fraction, "0"))}
        </div>
    }
    .into_any()
}
