//! What is in a fighter's folds. Its code is one download, on demand.

use super::{attack, body, defences, features, keys::Keys, powers, spells};
use crate::{calculator::on_demand, ui::prelude::*};

#[derive(Clone)]
pub enum Part {
    AttackRules(Keys),
    Powers(Keys),
    Features(Keys),
    Spells(Keys),
    Defences(Keys),
    Body(Keys),
    InGroup(Keys),
}

impl Part {
    pub fn view(self) -> AnyView {
        on_demand_with(self, on_demand!(fighter_parts, load))
    }
}

async fn load() -> Result<View, Phrase> {
    Ok(view)
}

fn view() -> AnyView {
    match expect_context() {
        Part::AttackRules(keys) => attack::rules(keys).into_any(),
        Part::Powers(keys) => powers::fields(keys).into_any(),
        Part::Features(keys) => features::fields(keys).into_any(),
        Part::Spells(keys) => spells::fields(keys).into_any(),
        Part::Defences(keys) => defences::fields(keys).into_any(),
        Part::Body(keys) => body::fields(keys).into_any(),
        Part::InGroup(keys) => features::group_fields(keys).into_any(),
    }
}
