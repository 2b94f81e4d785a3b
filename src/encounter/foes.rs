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
                <Opposition encounter=0 surprised="surprised".to_owned() answer />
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
    let [rest, surprised] = ["rest", "surprised"].map(|key| format!("{path}.{key}"));
    view! {
        <Card title=encounter_name(index + 1) class="series-1 later">
            <RemoveButton path what=encounter_name(index + 1) />
            <Checkbox path=rest label=word("rest") />
            <Opposition encounter=index + 1 surprised answer />
        </Card>
    }
}

/// One encounter's foes, and who is `surprised` in it.
#[component]
fn Opposition(encounter: usize, surprised: String, answer: Answer<Report>) -> impl IntoView {
    let roster = Roster::Foes(encounter);
    let sides = choices("encounter.surprised", &["", "a", "b"]);
    view! {
        <Members roster answer />
        <AddMonster roster path=roster.path() filters=true />
        <Select path=surprised label=word("surprised") options=sides />
        <OtherSources roster />
    }
}
