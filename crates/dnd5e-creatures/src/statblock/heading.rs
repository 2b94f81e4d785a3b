//! The figures above a block's traits: name, armour class, hit points and abilities.

use oddsmith_core::{Phrase, field::excerpt};
use strum::IntoEnumIterator;

use super::{
    Line,
    block::{Block, Label},
    defences,
    pattern::{group, number, prose, whole},
    save, took,
};
use crate::{
    dice::Dice,
    fighter::{Ability, Challenge, CreatureType, Edition, Fighter, Saves, Size, defaults},
    rules,
};

pub(super) fn read(block: &Block, fighter: &mut Fighter) -> Vec<Line> {
    let mut lines = title(block, fighter);
    let scores = scores(block);
    fighter.initiative = scores.map(|scores| scores.modifiers[1]);
    let mut saves = scores.map_or([0; 6], |scores| scores.saves);
    for field in &block.fields {
        let (mut line, value) = (Line::new(&field.name), field.value.as_str());
        match field.label {
            Label::ArmorClass => {
                fighter.ac = fighter.ac.or(armor_class(block, &mended(value), &mut line));
            }
            Label::HitPoints => {
                fighter.hp = fighter.hp.or(hit_points(&mended(value)));
                line.take(took("hp").with("value", fighter.hp));
            }
            Label::Initiative => match number(pattern!(r"^([-+]? ?\d+)"), value) {
                Some(bonus) => {
                    fighter.initiative = Some(bonus);
                    // Advantage adds 5 to the score that follows the bonus.
                    let score = number(pattern!(r"\((\d+)\)"), value);
                    fighter.initiative_advantage = (score == Some(bonus + 15)).then_some(true);
                    line.take(took("initiative").with("value", format!("{bonus:+}")));
                }
                None => line.leave_out(),
            },
            Label::Scores if scores.is_some() => line.take(took("scores")),
            Label::Scores => line.leave_out(),
            Label::Saves => printed_saves(value, &mut saves, &mut line),
            Label::Vulnerabilities
            | Label::Resistances
            | Label::Immunities
            | Label::ConditionImmunities => {
                defences::read(field.label, value, fighter, &mut line);
            }
            Label::Challenge => {
                if let Some(rating) = challenge(value) {
                    fighter.cr = Some(rating);
                    line.take(
                        took("cr").with("rating", rating.to_string()).with("xp", rating.xp()),
                    );
                }
            }
            Label::Speed => speed(value, fighter, &mut line),
            Label::Senses if pattern!("(blind|true) ?sight|слепое|истинное").is_match(value) =>
            {
                fighter.blindsight = Some(true);
                line.take(took("blindsight"));
            }
            Label::Gear | Label::Senses | Label::Other => {}
        }
        lines.push(line);
    }
    if block.value(Label::Scores).is_none() {
        let mut line = Line::new(block.say("Ability scores", "Характеристики"));
        line.leave_out_parts(&[block.say("not found", "не найдены")]);
        lines.push(line);
    }
    // A fight asks only after Strength, Dexterity and Intelligence.
    let asked = |[str, dex, _, int, ..]: [i64; 6]| {
        [str, dex, defaults::SCORE, int, defaults::SCORE, defaults::SCORE].map(|it| it.clamp(1, 30))
    };
    fighter.scores = scores.map(|it| Saves::unless(defaults::SCORE, asked(it.scores)));
    let is_2024 = block.entries.iter().any(|entry| {
        pattern!("attack roll: ?[-+]|saving throw: dc|бросок атаки[^.]*: ?[-+]")
            .is_match(&entry.text)
    });
    fighter.edition = is_2024.then_some(Edition::Of2024);
    fighter.saves = Some(Saves::unless(0, saves));
    lines
}

/// Refuses an armour class or hit points that are a formula, as a summoned creature's are.
pub(super) fn check_figures(block: &Block) -> Result<(), Phrase> {
    let formula = pattern!(r"^\d+ ?([-+x×*]|plus|times|per|for each|плюс|за кажд)");
    let mut figures =
        block.fields.iter().filter(|it| matches!(it.label, Label::ArmorClass | Label::HitPoints));
    figures.find(|field| formula.is_match(&field.value)).map_or(Ok(()), |field| {
        let reason = Phrase::new("refusal.statblock_formula").with("name", field.name.as_str());
        Err(reason.with("text", excerpt(&field.value)))
    })
}

/// A PDF's kerning may part a number's digits: `1 4 (natural armor)`.
fn mended(value: &str) -> String {
    pattern!(r"^(\d{1,2}) (\d{1,2})( \(|$)").replace(value, "$1$2$3").into_owned()
}

/// The name is the row before the size and type, or else the first.
fn title(block: &Block, fighter: &mut Fighter) -> Vec<Line> {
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
        let name = name.trim_start_matches("Name: ");
        fighter.name = Some(excerpt(name));
        lines[at].take(took("name"));
    }
    if let Some((at, kind)) = typed {
        fighter.creature_type = Some(kind);
        fighter.size = self::size(&prose(&block.title[at])).filter(|&size| size != Size::Medium);
        lines[at].take(took("type").with("type", <&str>::from(kind)));
    }
    lines
}

fn size(row: &str) -> Option<Size> {
    let russian = |size| match size {
        Size::Tiny => &["крошечн", "крохотн"],
        Size::Small => &["маленьк", "небольш"],
        Size::Medium => &["средн", "средн"],
        Size::Large => &["больш", "крупн"],
        Size::Huge => &["огромн", "огромн"],
        Size::Gargantuan => &["громадн", "исполинск"],
    };
    Size::iter()
        .find(|&size| russian(size).iter().chain([&size.into()]).any(|word| row.starts_with(word)))
}

/// One who walks slower than it swims, climbs or burrows is met where it can.
fn speed(value: &str, fighter: &mut Fighter, line: &mut Line) {
    let flight = pattern!(r"(?:fly|лет\S*|полет\S*) (\d+)");
    fighter.fly = number(flight, value).filter(|&feet| feet > 0);
    let others = flight.replace_all(value, "");
    let fastest = pattern!(r"\d+").find_iter(&others).filter_map(|feet| whole(feet.as_str())).max();
    fighter.speed = fastest.filter(|&feet| feet != defaults::SPEED);
    line.taken.extend(fastest.map(|feet| took("speed").with("value", feet)));
    line.taken.extend(fighter.fly.map(|feet| took("fly").with("value", feet)));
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
    row.replace("бестия", "исчадие").split(' ').find_map(|word| {
        CreatureType::iter()
            .find(|&kind| word.starts_with(<&str>::from(kind)) || word.starts_with(russian(kind)))
    })
}

fn armor_class(block: &Block, value: &str, line: &mut Line) -> Option<i64> {
    let with_spell = number(pattern!(r"(\d+) (?:with \[?mage armor|с доспех\S* мага)"), value);
    let printed = number(pattern!(r"^(\d+)"), value)?;
    let ac = with_spell.unwrap_or(printed);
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
    scores: [i64; 6],
    modifiers: [i64; 6],
    saves: [i64; 6],
}

pub(super) fn modifier(block: &Block, ability: Ability) -> Option<i64> {
    scores(block).map(|scores| scores.modifiers[ability as usize])
}

/// A table with each ability's figures after its name, in the usual order. Homebrewery's has
/// Intelligence second.
fn in_order(table: &str) -> Option<String> {
    let mut rows = [None; 6];
    for row in pattern!(r"([a-zа-я]+)([^a-zа-я]*\d)").captures_iter(table) {
        rows[save::ability(&row[1])? as usize] = row.get(2).map(|figures| figures.as_str());
    }
    rows.into_iter().collect()
}

/// Tables differ in their rows and columns, and are told apart by how many figures they have.
fn scores(block: &Block) -> Option<Scores> {
    let table = block.value(Label::Scores)?;
    let table = in_order(table).unwrap_or_else(|| table.to_owned());
    let figures = pattern!(r"(\( ?)?([-+] ?)?\d+").find_iter(&table);
    let figures: Vec<&str> = figures.map(|figure| figure.as_str()).collect();
    let is_score = |figure: &&str| figure.starts_with(|c: char| c.is_ascii_digit());
    let six = |figures: Vec<&str>| -> Option<[i64; 6]> {
        let values = figures.iter().map(|figure| whole(figure.trim_start_matches('(')));
        values.collect::<Option<Vec<_>>>()?.try_into().ok()
    };
    let every =
        |step, first| six(figures.iter().copied().skip(first).step_by(step).take(6).collect());
    let printed = six(figures.iter().copied().filter(is_score).take(6).collect());
    let (modifiers, saves) = match figures.len() {
        // The 2024 table has a score, a modifier and a save for each.
        18 if is_score(&figures[1]) => (every(1, 6)?, every(1, 12)),
        18 => (every(3, 1)?, every(3, 2)),
        6 if !figures.iter().any(is_score) => (every(1, 0)?, None),
        _ => {
            let scores = six(figures.iter().copied().filter(is_score).collect())?;
            (scores.map(rules::modifier), None)
        }
    };
    let printed = printed.filter(|scores| scores.map(rules::modifier) == modifiers);
    let scores = printed.unwrap_or(modifiers.map(|it| 10 + 2 * it));
    Some(Scores { scores, modifiers, saves: saves.unwrap_or(modifiers) })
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
