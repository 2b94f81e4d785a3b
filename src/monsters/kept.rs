//! The user's own monsters, which the browser keeps. Each is a fighter's keys, and is known by its name.

use oddsmith_core::version;

use crate::{state::storage::Storage, ui::prelude::*};

const KEY: &str = "oddsmith.monsters";

/// No id of the SRDs' monsters starts so.
const ID_PREFIX: &str = "kept:";

thread_local! {
    static KEPT: ArcRwSignal<Vec<Value>> = ArcRwSignal::new(stored());
}

/// Every kept monster's keys. A reader of them is woken when they change.
pub fn all() -> Vec<Value> {
    KEPT.with(Get::get)
}

/// What a search calls it.
pub fn id(monster: &Value) -> String {
    format!("{ID_PREFIX}{}", plain(&monster["name"]))
}

pub fn find(id: &str) -> Option<Value> {
    let name = id.strip_prefix(ID_PREFIX)?;
    KEPT.with(|kept| kept.read().iter().find(|monster| plain(&monster["name"]) == name).cloned())
}

/// Each takes the place of an earlier one of its name.
pub fn keep(monsters: Vec<Value>) -> Result<(), Phrase> {
    let mut kept = stored();
    for monster in monsters {
        match kept.iter_mut().find(|earlier| earlier["name"] == monster["name"]) {
            Some(earlier) => *earlier = monster,
            None => kept.push(monster),
        }
    }
    store(kept)
}

/// Gives those that it has forgotten.
pub fn forget(is_unwanted: &dyn Fn(&Value) -> bool) -> Result<Vec<Value>, Phrase> {
    let (unwanted, rest) = stored().into_iter().partition(is_unwanted);
    store(rest).map(|()| unwanted)
}

/// Read anew before each change, as another tab may have kept more.
fn stored() -> Vec<Value> {
    let stored = Storage::Local.get(KEY).and_then(|json| serde_json::from_str::<Value>(&json).ok());
    let mut monsters =
        std::mem::take(path::list(path::entry(&mut stored.unwrap_or_default(), "monsters")));
    monsters.retain(Value::is_object);
    monsters
}

fn store(monsters: Vec<Value>) -> Result<(), Phrase> {
    Storage::Local
        .set(KEY, &version::marked(json!({"monsters": monsters}), version::CURRENT).to_string())?;
    KEPT.with(|kept| kept.set(monsters));
    Ok(())
}
