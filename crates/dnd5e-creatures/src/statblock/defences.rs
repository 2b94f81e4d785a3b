//! Resistances, immunities and vulnerabilities.

use super::{
    Line,
    block::{Entry, Label},
    effects,
    pattern::{prose, rewritten},
    took,
};
use crate::{
    dice::DamageType::{self, Bludgeoning, Piercing, Slashing},
    fighter::{Fighter, Metal},
};

const WEAPONS: [DamageType; 3] = [Bludgeoning, Piercing, Slashing];

/// A field of the heading.
pub(super) fn read(label: Label, list: &str, fighter: &mut Fighter, line: &mut Line) {
    for part in list.split(';').map(str::trim) {
        if label != Label::ConditionImmunities {
            damage(label, part, fighter, line);
        }
        let conditions = effects::conditions(part);
        let is_immunity = matches!(label, Label::Immunities | Label::ConditionImmunities);
        if is_immunity && !conditions.is_empty() {
            let names: Vec<&str> = conditions.iter().map(<&str>::from).collect();
            line.take(took("condition_immunities").with("conditions", names));
            add(fighter.condition_immunities.get_or_insert_default(), conditions);
        }
    }
}

/// Some books give a whole kind of creature its defences in a trait, as Undead Resilience.
pub(super) fn read_trait(entry: &Entry, fighter: &mut Fighter, line: &mut Line) {
    if !prose(&entry.name).ends_with("resilience") {
        return;
    }
    let text = pattern!(r"\b(is (immune|resistant|vulnerable) to)").replace_all(&entry.text, ".$1");
    for clause in text.split('.') {
        let (label, list) = match clause.split_once(" to ") {
            Some(("is immune", list)) => (Label::Immunities, list),
            Some(("is resistant", list)) => (Label::Resistances, list),
            Some(("is vulnerable", list)) => (Label::Vulnerabilities, list),
            _ => continue,
        };
        read(label, list, fighter, line);
    }
}

/// One part of a list, between its semicolons.
fn damage(label: Label, part: &str, fighter: &mut Fighter, line: &mut Line) {
    let text = rewritten(
        part,
        &[
            (pattern!(r"\(from [^)]*\)|cold[- ](iron|forged)|холодн\S* желез"), ""),
            (pattern!(r"b/p/s|\bphysical\b"), "bludgeoning piercing slashing"),
            (pattern!(r"\b(frost|ice)\b"), "cold"),
            (pattern!(r"\b(flames?|heat)\b"), "fire"),
            (pattern!(r"\bshock\b"), "lightning"),
        ],
    );
    let words = text.split(|c: char| !c.is_alphabetic());
    let mut always: Vec<DamageType> = words.filter_map(DamageType::from_word).collect();
    let metal = [
        (Metal::Silvered, pattern!("silver|серебр")),
        (Metal::Adamantine, pattern!("adamant|адамант")),
    ]
    .into_iter()
    .find_map(|(metal, pattern)| pattern.is_match(&text).then_some(metal));
    let is_nonmagical = label != Label::Vulnerabilities
        && (metal.is_some()
            || pattern!("non[- ]?magic|n't magic|not magic|не ?магическ").is_match(&text));

    // A list without its semicolon runs on into "bludgeoning, piercing, and slashing from…".
    let mut mundane: Vec<_> =
        always.extract_if(.., |kind| is_nonmagical && WEAPONS.contains(kind)).collect();
    if is_nonmagical && mundane.is_empty() && pattern!("weapon|attack|оруж|атак").is_match(&text)
    {
        mundane.extend(WEAPONS);
    }
    let is_qualified = pattern!(
        r"\b(from|while|that|when|except|if|unless|during|only|in)\b|(^| )(пока|если|кроме|от \S+ \S+)"
    );
    if mundane.is_empty() && is_qualified.is_match(&text) {
        return line.leave_out_parts(&[part]);
    }

    let weapons = pattern!(
        "bludg|pierc|slash|non[- ]?magic|weapon|attack|дробящ|колющ|рубящ|режущ|оруж|атак|немаг"
    );
    let others = weapons.find(&text).filter(|_| !mundane.is_empty());
    let others =
        others.map_or(&*text, |it| text[..it.start()].rsplit_once(',').unwrap_or_default().0);
    line.leave_out_parts(&unknown(label, others));

    let (key, list) = match label {
        Label::Vulnerabilities => ("vulnerabilities", &mut fighter.vulnerabilities),
        Label::Resistances => ("resistances", &mut fighter.resistances),
        _ => ("immunities", &mut fighter.immunities),
    };
    let phrase = |types: &[DamageType]| {
        took(key).with("types", types.iter().map(<&str>::from).collect::<Vec<_>>())
    };
    if !always.is_empty() {
        line.take(phrase(&always));
        add(list.get_or_insert_default(), always);
    }
    if !mundane.is_empty() {
        let passing = metal.map_or("magic".into(), |metal| serde_json::json!(metal));
        line.take(took("nonmagical").with("defence", phrase(&mundane)).with("passing", passing));
        let nonmagical = fighter.nonmagical.get_or_insert_default();
        nonmagical.except = nonmagical.except.or(metal);
        match label {
            Label::Resistances => add(nonmagical.resistances.get_or_insert_default(), mundane),
            _ => add(nonmagical.immunities.get_or_insert_default(), mundane),
        }
    }
}

/// The entries of a list that are no type of damage, nor a condition among immunities.
fn unknown(label: Label, list: &str) -> Vec<&str> {
    let says_nothing = pattern!(
        "^(and|or|the|damage|none|conditions?|being|to|и|или|урон.?|нет|поле.*|энерги.*)?$"
    );
    let is_plain =
        |word: &str| says_nothing.is_match(word) || DamageType::from_word(word).is_some();
    let is_condition = |entry: &str| {
        effects::has_any(entry)
            || pattern!("poison|invisib|sleep|surpris|захват|невидим").is_match(entry)
    };
    let is_known = |entry: &&str| {
        entry.split(|c: char| !c.is_alphabetic()).all(is_plain)
            || label == Label::Immunities && is_condition(entry)
    };
    list.split(',').map(str::trim).filter(|entry| !is_known(entry)).collect()
}

fn add<T: PartialEq>(list: &mut Vec<T>, more: Vec<T>) {
    for entry in more {
        if !list.contains(&entry) {
            list.push(entry);
        }
    }
}
