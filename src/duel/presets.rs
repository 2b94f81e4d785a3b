//! A fighter from a class, a monster or a stat block. A monster's figures are copied in, so a link
//! needs no game data.

use crate::{
    fighter::CharacterPicker,
    monsters::{Bestiary, MonsterPicker, PasteBox, Pasted, kept},
    state::draft::Draft,
    ui::prelude::*,
};

/// What both fighters' pickers share.
pub type Presets = Bestiary;

#[component]
pub fn PresetPicker(side: &'static str, presets: Presets) -> impl IntoView {
    let (draft, path) = (draft(), format!("{side}.monster"));
    let named = draft.watch(&path);
    Effect::new(move |_| {
        let id = named.get().as_str()?.to_owned();
        presets.request();
        spell_out(draft, side, "monster", presets.fighter(&id)?)
    });
    let pick = move |id: String| {
        draft.set(side, untrack(|| kept::find(&id).or_else(|| presets.fighter(&id))));
    };
    let fill = move |Pasted { text, fighter, .. }| {
        if untrack(|| draft.get(side))["statblock"] == text {
            spell_out(draft, side, "statblock", fighter);
        } else {
            draft.set(side, fighter);
        }
    };
    view! {
        <Row class="presets">
            <MonsterPicker path label=t("duel.preset") placeholder=t("duel.preset_hint") bestiary=presets on_pick=pick />
            <CharacterPicker path=side />
        </Row>
        <PasteBox path=format!("{side}.statblock") title=t("duel.paste") button=t("duel.paste_read") fills=draft.watch(side) on_read=fill />
    }
}

/// A scenario written for the command may leave its figures to `key`. The form shows them in full.
fn spell_out(draft: Draft, side: &str, key: &str, mut fighter: Value) -> Option<()> {
    let mut own = untrack(|| draft.get(side));
    own.as_object_mut()?.remove(key);
    path::merge(&mut fighter, &own);
    draft.restate(side, fighter);
    Some(())
}
