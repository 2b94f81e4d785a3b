//! Finds a row of a scenario again after edits: a list's entry, or one of two sides.
//!
//! Rows have no ids, since a scenario is what its user wrote. So they are paired by likeness.

use oddsmith_core::path;
use serde_json::Value;

/// The keys that can change places, by calculator.
const SIDES: [(&str, [&str; 2]); 2] = [("duel", ["a", "b"]), ("army", ["attackers", "defenders"])];

/// The keys that say what a row is. With another value there, it is another creature.
const KIND: [&str; 4] = ["class", "monster", "hero", "unit"];

/// What stands before a row's own path in the path of its figure in a report.
const FIGURES_OF: [&str; 4] = ["members.", "fighters.", "exact.win_", "simulated.win_"];

/// What became of a row.
enum Fate {
    At(String),
    /// Another row has its place.
    Replaced,
    Removed,
}

/// The path in `after` of the very row that has the path `row` in `before`.
pub fn find(row: &str, before: &Value, after: &Value) -> Option<String> {
    trace(row, before, after, false)
}

/// Makes the `vary` of `after` point at the rows that it did in `before`, one edit ago. It goes
/// with the last of its rows.
pub fn follow_vary(before: &Value, after: &mut Value) {
    let mut vary = before["vary"].clone();
    if !vary.is_object() || vary != after["vary"] {
        return;
    }
    let follow = |path: &str| trace(path, before, after, true);
    let follow_axis = |axis: &mut Value| {
        let field = match &axis["field"] {
            Value::String(path) => follow(path).into(),
            Value::Array(paths) if !paths.is_empty() => {
                let mut followed = Vec::new();
                for path in paths.iter().filter_map(Value::as_str).filter_map(follow) {
                    followed.extend(Some(path).filter(|path| !followed.contains(path)));
                }
                Some(followed).filter(|paths| !paths.is_empty()).into()
            }
            _ => return true,
        };
        axis["field"] = field;
        !axis["field"].is_null()
    };
    if vary.get_mut("and").is_some_and(|and| !follow_axis(and)) {
        path::set(&mut vary, "and", Value::Null);
    }
    let headline = (before["calc"] == "duel").then_some("exact.win_a");
    let watch = vary["watch"].as_str().or(headline).unwrap_or_default().to_owned();
    if let Some((of, row)) = FIGURES_OF.iter().find_map(|of| Some((of, watch.strip_prefix(of)?))) {
        match follow(row) {
            Some(new) if new == row => {}
            Some(new) => vary["watch"] = format!("{of}{new}").into(),
            None => ["watch", "target"].iter().for_each(|at| path::set(&mut vary, at, Value::Null)),
        }
    }
    let is_left = follow_axis(&mut vary);
    path::set(after, "vary", if is_left { vary } else { Value::Null });
}

/// Follows each row along a path. With `any_will_do`, so does a row's twin, or what has its place.
fn trace(path: &str, before: &Value, after: &Value, any_will_do: bool) -> Option<String> {
    let sides = SIDES.iter().find(|(calc, _)| before["calc"] == *calc).map(|(_, sides)| sides);
    let (mut old, mut new, mut steps) = (before, after, Vec::new());
    for step in path.split('.') {
        let side = sides.and_then(|sides| Some((sides, sides.iter().position(|&it| it == step)?)));
        let fate = match (side.filter(|_| steps.is_empty()), step.parse(), old, new) {
            (Some((sides, side)), ..) => {
                let [old, new] = [old, new].map(|document| sides.map(|side| &document[side]));
                pair(&old, &new, side).map_or(Fate::Replaced, |at| Fate::At(sides[at].into()))
            }
            (_, Ok(index), Value::Array(old), Value::Array(new)) if index < old.len() => {
                let [old, new] = [old, new].map(|list| list.iter().collect::<Vec<_>>());
                let twin = || new.iter().position(|row| any_will_do && *row == old[index]);
                match pair(&old, &new, index).or_else(twin) {
                    Some(at) => Fate::At(at.to_string()),
                    None if new.len() < old.len() => Fate::Removed,
                    None => Fate::Replaced,
                }
            }
            (_, Ok(_), Value::Array(_), Value::Null) => Fate::Removed,
            _ => Fate::At(step.into()),
        };
        let new_step = match fate {
            Fate::At(new_step) => new_step,
            Fate::Replaced if any_will_do => step.into(),
            Fate::Replaced | Fate::Removed => return None,
        };
        (old, new) = (path::get(old, step), path::get(new, &new_step));
        steps.push(new_step);
    }
    Some(steps.join("."))
}

/// The new index of the `wanted` old row. The likest rows are paired first, and of those the nearest.
fn pair(old: &[&Value], new: &[&Value], wanted: usize) -> Option<usize> {
    // What is the same from the top has not moved. This spares a long table the search below.
    let unmoved = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    if wanted < unmoved {
        return Some(wanted);
    }
    let mut free: [Vec<usize>; 2] = [old, new].map(|rows| (unmoved..rows.len()).collect());
    while let Some((&from, &to)) = free[0].last().zip(free[1].last())
        && old[from] == new[to]
    {
        if from == wanted {
            return Some(to);
        }
        free.iter_mut().for_each(|rows| _ = rows.pop());
    }
    let all = free[0].iter().flat_map(|&from| free[1].iter().map(move |&to| (from, to)));
    let mut pairs: Vec<_> = all
        .filter_map(|(from, to)| Some((likeness(old[from], new[to])?, from.abs_diff(to), from, to)))
        .collect();
    loop {
        let &(.., from, to) = pairs.iter().min()?;
        if from == wanted {
            return Some(to);
        }
        pairs.retain(|&(.., other_from, other_to)| other_from != from && other_to != to);
    }
}

/// The less, the likelier that two rows are one; `None` if they cannot be.
fn likeness(old: &Value, new: &Value) -> Option<(bool, usize)> {
    let (has_name, differences) = (old["name"] == new["name"], differences(old, new));
    let has_kind = KIND.iter().all(|key| old[key] == new[key]);
    let is_same = if has_name { has_kind || !old["name"].is_null() } else { differences == 1 };
    is_same.then_some((!has_name, differences))
}

/// How many plain values differ, at any depth.
fn differences(old: &Value, new: &Value) -> usize {
    match (old, new) {
        (Value::Object(keys), _) | (_, Value::Object(keys)) if old != new => {
            let added = new.as_object().into_iter().flatten().map(|(key, _)| key);
            let all = keys.keys().chain(added.filter(|key| !keys.contains_key(*key)));
            all.map(|key| differences(&old[key], &new[key])).sum()
        }
        (Value::Array(a), Value::Array(b)) => {
            (0..a.len().max(b.len())).map(|at| differences(&old[at], &new[at])).sum()
        }
        _ => usize::from(old != new),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn party(members: &[(&str, u32)]) -> Value {
        let member = |&(class, level): &(&str, u32)| json!({"class": class, "level": level});
        json!({"calc": "encounter", "a": members.iter().map(member).collect::<Value>()})
    }

    fn duel(a: &Value, b: &Value) -> Value {
        json!({"calc": "duel", "a": a, "b": b})
    }

    fn found(rows: &[&str], before: &Value, after: &Value) -> Value {
        rows.iter().map(|row| find(row, before, after)).collect()
    }

    fn followed(vary: Value, mut before: Value, mut after: Value) -> Value {
        (before["vary"], after["vary"]) = (vary.clone(), vary);
        follow_vary(&before, &mut after);
        after["vary"].take()
    }

    #[test]
    fn a_member_is_found_after_it_has_moved_and_changed() {
        let before = party(&[("fighter", 3), ("rogue", 3), ("rogue", 5), ("wizard", 3)]);
        let after = party(&[("rogue", 6), ("rogue", 3), ("cleric", 3)]);
        let rows = ["a.0", "a.1", "a.2", "a.3"];
        assert_eq!(found(&rows, &before, &after), json!([null, "a.1", "a.0", null]));
    }

    #[test]
    fn a_side_is_found_after_a_swap_or_a_new_name_but_not_in_another_creature() {
        let fighter = |name, hp| json!({"name": name, "hp": hp});
        let (ann, orc) = (fighter("Ann", 30), fighter("Orc", 15));
        let sides = |a: &Value, b: &Value| found(&["a", "b"], &duel(&ann, &orc), &duel(a, b));
        assert_eq!(sides(&orc, &fighter("Ann", 15)), json!(["b", "a"]));
        assert_eq!(sides(&fighter("Bea", 30), &orc), json!(["a", "b"]));
        assert_eq!(sides(&ann, &fighter("Ogre", 59)), json!(["a", null]));

        let [weak, strong] = [10, 20].map(|hp| json!({"hp": hp}));
        let nameless = |a, b| found(&["a", "b"], &duel(&weak, &strong), &duel(a, b));
        assert_eq!(nameless(&strong, &weak), json!(["b", "a"]));
        assert_eq!(nameless(&strong, &strong), json!(["a", "b"]));
    }

    #[test]
    fn a_vary_follows_its_rows_and_goes_with_the_last() {
        let all = [("fighter", 3), ("fighter", 3), ("rogue", 3), ("wizard", 3)];
        let without_first = |vary| followed(vary, party(&all), party(&all[1..]));
        assert_eq!(
            without_first(json!({"field": "a.2.level", "watch": "members.a.3.dropped"})),
            json!({"field": "a.1.level", "watch": "members.a.2.dropped"})
        );
        let levels = json!({"field": ["a.0.level", "a.1.level", "a.3.level"]});
        assert_eq!(without_first(levels), json!({"field": ["a.0.level", "a.2.level"]}));

        let without_last = |vary| followed(vary, party(&all), party(&all[..3]));
        assert_eq!(without_last(json!({"field": "a.3.level"})), Value::Null);
        let on_last = json!({
            "field": "seed", "and": {"field": "a.3.hp"}, "watch": "members.a.3.dead", "target": 1,
        });
        assert_eq!(without_last(on_last), json!({"field": "seed"}));
    }

    #[test]
    fn a_vary_follows_a_swap_and_stays_on_a_side_that_is_filled_anew() {
        let [ann, orc, ogre] = [("Ann", 30), ("Orc", 15), ("Ogre", 59)]
            .map(|(name, hp)| json!({"name": name, "hp": hp}));
        let after = |a, b| followed(json!({"field": "b.hp"}), duel(&ann, &orc), duel(a, b));
        assert_eq!(after(&orc, &ann), json!({"field": "a.hp", "watch": "exact.win_b"}));
        assert_eq!(after(&ann, &ogre), json!({"field": "b.hp"}));
    }
}
