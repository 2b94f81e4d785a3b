//! The form of one side: its armies, with their races and bonuses.

use oddsmith_engine::army::Report;

use super::{SIDES, army_name, number_field, stacks::Stacks, word};
use crate::ui::prelude::*;

const RACES: [&str; 8] =
    ["", "knights", "elves", "wizards", "demons", "drow", "undead", "monsters"];

/// What an army and a stack can both have.
pub const BONUSES: [&str; 4] = ["attack_pct", "defence", "health_pct", "pursuit_pct"];

#[component]
pub fn Side(side: usize, answer: Answer<Report>) -> impl IntoView {
    let entry = move |path, army| view! { <Army path side army answer /> }.into_any();
    let blank = json!({"stacks": [{"unit": "warrior"}]});
    view! {
        <Card title=word(SIDES[side]) class=format!("series-{side}")>
            <Entries path=SIDES[side] entry />
            <AddButton path=SIDES[side] label=word("add_army") value=blank />
        </Card>
    }
}

#[component]
fn Army(path: String, side: usize, army: usize, answer: Answer<Report>) -> impl IntoView {
    let path = StoredValue::new(path);
    let at = move |key: &str| format!("{}.{key}", path.read_value().as_str());
    let field = move |key: &str, default: &str| number_field(&path.read_value(), key, default);
    let name = army_name(side, army);
    view! {
        <fieldset class="troops" data-label=name.clone()>
            <legend class=(army == 0).then_some("unseen")>{name.clone()}</legend>
            {(army > 0).then(|| view! { <RemoveButton path=path.get_value() what=name.clone() /> })}
            <Row>
                <Select path=at("race") label=word("race") options=choices("army.race", &RACES) class="wide" />
                {field("retreat", "100")}
            </Row>
            <Row>{BONUSES[..3].iter().map(|key| field(key, "0")).collect_view()}</Row>
            <Stacks path=at("stacks") side army answer />
            <Fold title=word("army_more") class="small">
                <Row>
                    {field("pursuit_pct", "0")}
                    <Checkbox path=at("scrolls") label=word("scrolls") />
                </Row>
            </Fold>
        </fieldset>
    }
}
