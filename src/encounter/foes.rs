//! The foes' form: one encounter, or a day of them.

use oddsmith_dnd5e::encounter::{MAX_ENCOUNTERS, Report};

use super::{
    common::{Roster, encounter_name, word},
    member::Members,
    sources::{AddMonster, OtherSources},
};
use crate::ui::prelude::*;

#[component]
pub fn Foes(answer: Answer<Report>) -> impl IntoView {
    let draft = draft();
    let later_count = Memo::new(move |_| draft.count("then"));
    let title = move || if later_count.get() == 0 { word("foes") } else { encounter_name(0) };
    let later = move |path, index: usize| view! { <Later path index answer /> }.into_any();
    view! {
        <div class="stack">
            <Card title=Signal::derive(title) class="series-1">
                <Opposition encounter=0 path=String::new() answer />
            </Card>
            <Entries path="then" entry=later />
            <div class="another" class:full=move || { later_count.get() + 1 == MAX_ENCOUNTERS }>
                <AddButton path="then" label=word("add_encounter") value=json!({"b": []}) />
            </div>
        </div>
    }
}

#[component]
fn Later(path: String, index: usize, answer: Answer<Report>) -> impl IntoView {
    let (rest, own) = (format!("{path}.rest"), format!("{path}."));
    view! {
        <Card title=encounter_name(index + 1) class="series-1 later">
            <RemoveButton path what=encounter_name(index + 1) />
            <Checkbox path=rest label=word("rest") />
            <Opposition encounter=index + 1 path=own answer />
        </Card>
    }
}

/// One encounter's foes, its surprise and its ends. Its keys begin with `path`.
#[component]
fn Opposition(encounter: usize, path: String, answer: Answer<Report>) -> impl IntoView {
    let roster = Roster::Foes(encounter);
    let [surprised, hold_out, flee_at] =
        ["surprised", "hold_out", "flee_at"].map(|key| format!("{path}{key}"));
    let sides = choices("encounter.surprised", &["", "a", "b"]);
    view! {
        <Members roster answer />
        <AddMonster roster path=roster.path() filters=true />
        <Select path=surprised label=word("surprised") options=sides />
        <Fold title=word("ends") paths=vec![hold_out.clone(), flee_at.clone()]>
            <Row>
                <NumberField path=hold_out.clone() label=word("hold_out") span=[1.0, 10.0] class="wide" />
                <NumberField path=flee_at.clone() label=word("flee_at") span=[10.0, 100.0] class="wide" />
            </Row>
            <p class="hint">{word("ends_hint")}</p>
        </Fold>
        <OtherSources roster />
    }
}
