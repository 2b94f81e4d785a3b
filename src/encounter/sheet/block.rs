//! One kind of foe on the sheet, with the figures that the fight was played with.

use oddsmith_dnd5e::{
    encounter::Member,
    fighter::{Action, defaults},
    grammar::{self, RECORD, Shape},
    sentence,
};

use crate::{
    encounter::common::{group_name, phrase, word},
    fighter::with_damage_types,
    monsters::Bestiary,
    ui::prelude::*,
};

/// A larger group gets no line of hit points for each.
const MAX_BOXES: usize = 30;

#[derive(PartialEq)]
pub struct Block {
    pub title: String,
    /// Each with its label.
    pub lines: Vec<(String, String)>,
    /// The hit points of each creature, to count down.
    boxes: Vec<i32>,
}

impl Block {
    pub fn new(given: &Value, member: &Member, bestiary: Bestiary) -> Self {
        let mut keys =
            given["monster"].as_str().and_then(|id| bestiary.fighter(id)).unwrap_or_default();
        path::merge(&mut keys, given);
        let mut lines = vec![(word("sheet.figures"), figures(&keys, member))];
        lines.extend(defences(&keys));
        for (key, kind) in
            [("attacks", ""), ("other_attacks", "instead"), ("legendary_attacks", "legendary")]
        {
            lines.extend(list(&keys[key]).iter().map(|it| (label(it, "attack", kind), attack(it))));
        }
        for it in list(&keys["actions"]) {
            let kind = it["takes"].as_str().filter(|&takes| takes != "action").unwrap_or_default();
            lines.push((label(it, "action", kind), action(it)));
        }
        lines.extend(list(&keys["abilities"]).iter().map(|it| ability(it, &keys)));
        lines.iter_mut().for_each(|(_, text)| *text = with_damage_types(text));
        lines.push((t("duel.spells"), spells(&keys["spellcasting"])));
        lines.push((
            word("sheet.statblock"),
            keys["statblock"].as_str().unwrap_or_default().to_owned(),
        ));
        let left_out = joined(member.not_counted.iter().map(|name| words::name(name)));
        lines.push((word("sheet.not_counted"), left_out));
        lines.retain(|(_, text)| !text.is_empty());
        Self {
            title: group_name(member, bestiary),
            lines,
            boxes: vec![member.hp; member.count.min(MAX_BOXES)],
        }
    }

    pub fn view(&self) -> AnyView {
        let line = |(label, text): &(String, String)| view! { <p><b>{format!("{label}. ")}</b>{text.clone()}</p> };
        view! {
            <article>
                <h4>{self.title.clone()}</h4>
                {self.lines.iter().map(line).collect_view()}
                <div class="boxes" aria-hidden="true">{self.boxes.iter().map(|&hp| view! { <span>{hp}</span> }).collect_view()}</div>
            </article>
        }
        .into_any()
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn signed(bonus: &Value) -> String {
    format!("{:+}", bonus.as_i64().unwrap_or(0))
}

/// The words at `encounter.sheet.{key}` for each of these keys that the object has.
fn parts<'a>(keys: &'a Value, wanted: &'a [&str]) -> impl Iterator<Item = String> + 'a {
    let given = wanted.iter().filter(|&&key| !keys[key].is_null() && keys[key] != false);
    given.map(|&key| say(&phrase(&format!("sheet.{key}")).with("x", keys[key].clone())))
}

fn joined(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().collect::<Vec<_>>().join(", ")
}

fn named(prefix: &str, ids: &Value) -> String {
    joined(
        list(ids).iter().map(|id| {
            words::try_t(&format!("{prefix}.{}", plain(id))).unwrap_or_else(|| plain(id))
        }),
    )
}

fn figures(keys: &Value, member: &Member) -> String {
    let rating =
        member.cr.map(|cr| phrase("sheet.cr").with("rating", cr.to_string()).with("xp", cr.xp()));
    let first = [phrase("ac").with("ac", member.ac), phrase("hp").with("hp", member.hp)];
    let initiative = phrase("sheet.initiative").with("x", signed(&keys["initiative"]));
    let speed = phrase("sheet.speed").with("x", keys["speed"].as_i64().unwrap_or(defaults::SPEED));
    let first = first.iter().chain([&initiative, &speed]).map(say);
    joined(first.chain(parts(keys, &["fly", "arrives", "objective"])).chain(rating.iter().map(say)))
}

fn defences(keys: &Value) -> Vec<(String, String)> {
    let save = |id| format!("{} {}", t(&format!("duel.ability.{id}")), signed(&keys["saves"][id]));
    let mut lines =
        vec![(t("duel.saves"), joined(["str", "dex", "con", "int", "wis", "cha"].map(save)))];
    for key in [
        "vulnerabilities",
        "resistances",
        "immunities",
        "nonmagical.resistances",
        "nonmagical.immunities",
    ] {
        lines.push((t(&format!("duel.{key}")), named("duel.type", path::get(keys, key))));
    }
    lines.push((
        t("duel.condition_immunities"),
        named("combat.condition", &keys["condition_immunities"]),
    ));
    let regeneration = &keys["regeneration"];
    let stops = Some(named("duel.type", &regeneration["stopped_by"])).filter(|it| !it.is_empty());
    let stops = stops.map(|types| say(&phrase("sheet.stopped_by").with("x", types)));
    lines.push((t("duel.regeneration"), joined(parts(regeneration, &["hp"]).chain(stops))));
    let traits = Some(named("duel.trait", &keys["traits"])).filter(|it| !it.is_empty());
    let others = parts(
        keys,
        &["magic_resistance", "legendary_resistance", "legendary_actions", "parry", "first_hit"],
    );
    lines.push((word("sheet.traits"), joined(traits.into_iter().chain(others))));
    lines
}

/// Its name or else its `usual` one, with its count and its `kind`.
fn label(entry: &Value, usual: &str, kind: &str) -> String {
    let mut label =
        entry["name"].as_str().map_or_else(|| word(&format!("sheet.{usual}")), words::name);
    if let Some(count) = entry["count"].as_i64().filter(|&count| count != 1) {
        label += &format!(" × {count}");
    }
    if kind.is_empty() { label } else { format!("{label} ({})", word(&format!("sheet.{kind}"))) }
}

/// What the entry asks of its target, and what else it does, as sentences.
fn effects(entry: &Value, lead: &str) -> String {
    let told = [("if", grammar::all(), "if"), ("effects", grammar::effects(), lead)].into_iter();
    let told = told.filter(|(key, ..)| !list(&entry[key]).is_empty());
    told.map(|(key, shape, lead)| {
        format!(" {} {}", word(&format!("sheet.{lead}")), say(&sentence(shape, &entry[key])))
    })
    .collect()
}

fn attack(attack: &Value) -> String {
    let to_hit = (!attack["to_hit"].is_null())
        .then(|| say(&phrase("sheet.to_hit").with("x", signed(&attack["to_hit"]))));
    let figures = joined(to_hit.into_iter().chain(parts(attack, &["ranged", "range", "damage"])));
    format!("{figures}.{}{}", effects(attack, "on_hit"), on_hit(attack))
}

/// The saving throw that comes with an attack's hit, if one does.
fn on_hit(attack: &Value) -> String {
    let save = Some(&attack["on_hit"]).filter(|it| it.is_object());
    save.map(|it| format!(" {} {}", word("sheet.on_hit"), action(it))).unwrap_or_default()
}

fn action(action: &Value) -> String {
    let save = (action["automatic"] != true).then(|| {
        let dc = action["dc"].as_i64().unwrap_or(Action::default().dc);
        say(&phrase("sheet.dc")
            .with("x", dc)
            .with("save", action["save"].as_str().unwrap_or("dex")))
    });
    let is_halved = save.is_some() && !action["damage"].is_null() && action["on_save"] != "none";
    let harm = parts(action, &["damage"]).chain(is_halved.then(|| word("sheet.half")));
    let until = action["condition"].is_string().then(|| match &action["until"] {
        Value::Number(rounds) => say(&phrase("sheet.until.rounds").with("x", rounds.clone())),
        until if until == "end" => word("sheet.until.end"),
        _ => word("sheet.until.save"),
    });
    let limits = parts(action, &["targets", "range", "recharge", "uses", "cost"]);
    let all = save
        .into_iter()
        .chain(harm)
        .chain(parts(action, &["condition"]))
        .chain(until)
        .chain(limits);
    format!("{}.{}", joined(all), effects(action, "on_failure"))
}

/// A record of the creature that has these `keys`, without the ids that tie it to the others.
fn ability(record: &Value, keys: &Value) -> (String, String) {
    let is_called = |id: &str, other: &Value| {
        other["id"] == id || plain(&other["name"]).to_lowercase().replace(' ', "_") == id
    };
    let mut others = ["abilities", "actions"].into_iter().flat_map(|key| list(&keys[key]));
    let used = record["like"].as_str().and_then(|id| others.find(|other| is_called(id, other)));
    let mut told = record.clone();
    for key in ["name", "id", "tag", "replaces"] {
        path::set(&mut told, key, Value::Null);
    }
    if let Some(used) = used {
        told["like"] = label(used, "ability", "").into();
    }
    if record["cost"]["uses"] == 1 && record["cost"]["per"] == "turn" {
        path::set(&mut told, "cost.once_a_turn", true.into());
        for key in ["cost.uses", "cost.per", "cost.pool"] {
            path::set(&mut told, key, Value::Null);
        }
    }
    let riders: String = list(&record["effects"]).iter().map(|it| on_hit(&it["attack"])).collect();
    let named = used.filter(|_| record["name"].is_null()).unwrap_or(record);
    (label(named, "ability", ""), say(&sentence(Shape::Keys(&RECORD), &told)) + &riders)
}

fn spells(casting: &Value) -> String {
    if casting.is_null() {
        return String::new();
    }
    let innate = list(&casting["innate"]).iter().map(|it| {
        let name = named("combat.spell", &json!([it["spell"]]));
        format!("{name} ({})", parts(it, &["uses"]).next().unwrap_or_else(|| word("sheet.at_will")))
    });
    let known = Some(named("combat.spell", &casting["spells"])).filter(|it| !it.is_empty());
    let figures = say(&phrase("sheet.casting")
        .with("dc", casting["dc"].clone())
        .with("x", signed(&casting["to_hit"])));
    format!(
        "{}. {}.",
        joined([figures].into_iter().chain(parts(casting, &["slots"]))),
        joined(known.into_iter().chain(innate))
    )
}
