//! The figures above a block's traits: armour class, hit points, abilities and defences.

use oddsmith_core::field::excerpt;
use strum::IntoEnumIterator;

use super::{
    Fight, Line, effects,
    layout::{Block, Label},
    pattern::{group, number, prose, whole},
    save, took,
};
use crate::{
    dice::{DamageType, Dice},
    fighter::{Ability, Challenge, CreatureType, Fighter, Metal, Saves},
};

pub(super) fn read(block: &Block, fight: Fight, fighter: &mut Fighter) -> Vec<Line> {
    let mut lines = title(block, fight, fighter);
    let scores = scores(block);
    fighter.initiative = scores.map(|scores| scores.modifiers[1]);
    let mut saves = scores.map_or([0; 6], |scores| scores.saves);
    for field in &block.fields {
        let (mut line, value) = (Line::new(&field.name), field.value.as_str());
        match field.label {
            Label::ArmorClass => {
                fighter.ac = fighter.ac.or(armor_class(block, value, fight, &mut line));
            }
            Label::HitPoints => {
                fighter.hp = fighter.hp.or(hit_points(value));
                line.take(took("hp").with("value", fighter.hp));
            }
            Label::Initiative => match number(pattern!(r"^([-+]? ?\d+)"), value) {
                Some(bonus) => {
                    fighter.initiative = Some(bonus);
                    line.take(took("initiative").with("value", format!("{bonus:+}")));
                }
                None => line.leave_out(),
            },
            Label::Scores if scores.is_some() => line.take(took("scores")),
            Label::Scores => line.leave_out(),
            Label::Saves => printed_saves(value, &mut saves, &mut line),
            Label::Vulnerabilities | Label::Resistances | Label::Immunities => {
                for part in value.split(';') {
                    defence(field.label, part.trim(), fight, fighter, &mut line);
                }
            }
            Label::Challenge => {
                if let Some(rating) = challenge(value) {
                    fighter.cr = (fight == Fight::Encounter).then_some(rating);
                    line.take(
                        took("cr").with("rating", rating.to_string()).with("xp", rating.xp()),
                    );
                }
            }
            Label::Gear | Label::Other => {}
        }
        lines.push(line);
    }
    if block.value(Label::Scores).is_none() {
        let mut line = Line::new(block.say("Ability scores", "Характеристики"));
        line.leave_out_parts(&[block.say("not found", "не найдены")]);
        lines.push(line);
    }
    let [str, dex, con, int, wis, cha] = saves;
    fighter.saves = Some(Saves { str, dex, con, int, wis, cha });
    lines
}

/// The name is the row before the size and type, or else the first.
fn title(block: &Block, fight: Fight, fighter: &mut Fighter) -> Vec<Line> {
    let size = pattern!(
        "^(tiny|small|medium|large|huge|gargantuan|крошечн|крохотн|маленьк|небольш|средн|больш|крупн"
        "|огромн|громадн|исполинск)"
    );
    let kind = |row: &String| {
        Some(prose(row)).filter(|row| size.is_match(row)).and_then(|row| creature_type(&row))
    };
    let typed = block.title.iter().enumerate().rev().find_map(|(at, row)| Some((at, kind(row)?)));
    // "Huge Giant Crab" is a name, if nothing stands before it.
    let typed = typed.filter(|&(at, _)| at > 0 || block.title[0].contains(','));
    let named = typed.map_or(Some(0), |(at, _)| at.checked_sub(1));
    let mut lines: Vec<Line> = block.title.iter().map(|row| Line::new(row)).collect();
    if let Some(at) = named.filter(|&at| at < lines.len()) {
        // Russian sites add the English name in square brackets.
        let name = block.title[at].split(" [").next().unwrap_or_default();
        fighter.name = Some(excerpt(name));
        lines[at].take(took("name"));
    }
    if let Some((at, kind)) = typed {
        fighter.creature_type = (fight == Fight::Encounter).then_some(kind);
        lines[at].take(took("type").with("type", <&str>::from(kind)));
    }
    lines
}

fn creature_type(row: &str) -> Option<CreatureType> {
    let russian = |kind| match kind {
        CreatureType::Aberration => "аберрац",
        CreatureType::Beast => "звер",
        CreatureType::Celestial => "небожител",
        CreatureType::Construct => "конструк",
        CreatureType::Dragon => "дракон",
        CreatureType::Elemental => "элементал",
        CreatureType::Fey => "фе",
        CreatureType::Fiend => "исчади",
        CreatureType::Giant => "великан",
        CreatureType::Humanoid => "гуманоид",
        CreatureType::Monstrosity => "монстр",
        CreatureType::Ooze => "слиз",
        CreatureType::Plant => "растени",
        CreatureType::Undead => "нежит",
    };
    row.split(' ').find_map(|word| {
        CreatureType::iter()
            .find(|&kind| word.starts_with(<&str>::from(kind)) || word.starts_with(russian(kind)))
    })
}

fn armor_class(block: &Block, value: &str, fight: Fight, line: &mut Line) -> Option<i64> {
    let with_spell = number(pattern!(r"(\d+) (?:with \[?mage armor|с доспех\S* мага)"), value);
    let printed = number(pattern!(r"^(\d+)"), value)?;
    let ac = with_spell.filter(|_| fight == Fight::Encounter).unwrap_or(printed);
    line.take(took("ac").with("value", ac));
    if pattern!("form|облик|форм").is_match(value) {
        line.leave_out_parts(&[block.say("other forms", "другие облики")]);
    }
    Some(ac)
}

fn hit_points(value: &str) -> Option<i64> {
    match group(pattern!(r"^(\d+[dкд]\d+(?: ?[-+] ?\d+)?)"), value) {
        Some(dice) => dice.parse::<Dice>().ok().map(|dice| dice.mean() as i64),
        None => number(pattern!(r"^(\d{1,3}(?:[, ]\d{3})+\b|\d+)"), value),
    }
}

fn challenge(value: &str) -> Option<Challenge> {
    group(pattern!(r"^(\d+(?:[/.,]\d+)?)"), value)?.parse().ok()
}

pub(super) fn is_rated_0(block: &Block) -> bool {
    block.value(Label::Challenge).and_then(challenge) == Challenge::all().next()
}

/// In the order Strength, Dexterity, Constitution, Intelligence, Wisdom, Charisma.
#[derive(Clone, Copy)]
struct Scores {
    modifiers: [i64; 6],
    saves: [i64; 6],
}

pub(super) fn modifier(block: &Block, ability: Ability) -> Option<i64> {
    scores(block).map(|scores| scores.modifiers[ability as usize])
}

/// Tables differ in their rows and columns, but all give the abilities in one order.
fn scores(block: &Block) -> Option<Scores> {
    let figures = pattern!(r"(\( ?)?([-+] ?)?\d+").find_iter(block.value(Label::Scores)?);
    let figures: Vec<&str> = figures.map(|figure| figure.as_str()).collect();
    let is_score = |figure: &&str| figure.starts_with(|c: char| c.is_ascii_digit());
    let six = |figures: Vec<&str>| -> Option<[i64; 6]> {
        let values = figures.iter().map(|figure| whole(figure.trim_start_matches('(')));
        values.collect::<Option<Vec<_>>>()?.try_into().ok()
    };
    let every =
        |step, first| six(figures.iter().copied().skip(first).step_by(step).take(6).collect());
    let (modifiers, saves) = match figures.len() {
        // The 2024 table has a score, a modifier and a save for each.
        18 if is_score(&figures[1]) => (every(1, 6)?, every(1, 12)),
        18 => (every(3, 1)?, every(3, 2)),
        6 if !figures.iter().any(is_score) => (every(1, 0)?, None),
        _ => {
            let scores = six(figures.iter().copied().filter(is_score).collect())?;
            (scores.map(|score| (score - 10).div_euclid(2)), None)
        }
    };
    Some(Scores { modifiers, saves: saves.unwrap_or(modifiers) })
}

fn printed_saves(value: &str, saves: &mut [i64; 6], line: &mut Line) {
    for save in pattern!(r"([a-zа-я]+)\.?:? ?([-+] ?\d+)").captures_iter(value) {
        if let Some((ability, bonus)) = save::ability(&save[1]).zip(whole(&save[2])) {
            saves[ability as usize] = bonus;
            let ability = serde_json::json!(ability);
            line.take(took("save").with("ability", ability).with("value", format!("{bonus:+}")));
        }
    }
}

/// One part of a list of defences, between its semicolons.
fn defence(label: Label, part: &str, fight: Fight, fighter: &mut Fighter, line: &mut Line) {
    use DamageType::{Bludgeoning, Piercing, Slashing};
    let words = || part.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let types: Vec<DamageType> = words().filter_map(DamageType::from_word).collect();
    let is_nonmagical = label != Label::Vulnerabilities
        && pattern!("non[- ]?magic|n't magic|not magic|не ?магическ").is_match(part);
    let is_qualified =
        pattern!(r"\b(from|while|that|when|except|if)\b|(^| )(пока|если|кроме|от \S+ \S+)")
            .is_match(part);
    if is_qualified && (!is_nonmagical || types.is_empty()) {
        return line.leave_out_parts(&[part]);
    }
    // A list without its semicolon runs on into "bludgeoning, piercing, and slashing from…".
    let is_weapon = |kind: &DamageType| matches!(kind, Bludgeoning | Piercing | Slashing);
    let (mundane, always): (Vec<_>, Vec<_>) =
        types.iter().partition(|kind| is_nonmagical && is_weapon(kind));
    // In "not made with cold iron", cold is no type.
    let always: Vec<_> = match part.split_once(" from ") {
        Some((before, _)) => {
            always.into_iter().filter(|&kind| before.contains(<&str>::from(kind))).collect()
        }
        None => always,
    };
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
        list.get_or_insert_default().extend(always);
    }
    if !mundane.is_empty() {
        let nonmagical = fighter.nonmagical.get_or_insert_default();
        let metals = [
            (Metal::Silvered, pattern!("silver|серебр")),
            (Metal::Adamantine, pattern!("adamant|адамант")),
        ];
        let metal =
            metals.iter().find(|(_, pattern)| pattern.is_match(part)).map(|(metal, _)| *metal);
        nonmagical.except = nonmagical.except.or(metal);
        let passing = metal.map_or("magic".into(), |metal| serde_json::json!(metal));
        line.take(took("nonmagical").with("defence", phrase(&mundane)).with("passing", passing));
        match label {
            Label::Resistances => nonmagical.resistances.extend(mundane),
            _ => nonmagical.immunities.extend(mundane),
        }
    }
    let conditions = effects::conditions(part);
    if label == Label::Immunities && fight == Fight::Encounter && !conditions.is_empty() {
        let names: Vec<&str> = conditions.iter().map(<&str>::from).collect();
        line.take(took("condition_immunities").with("conditions", names));
        fighter.condition_immunities.get_or_insert_default().extend(conditions);
    }
}
