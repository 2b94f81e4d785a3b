//! A caster's lists of spells.

use serde_json::{Value, json};

use super::{
    Line,
    block::{Block, Entry, has_no_bearing},
    heading,
    pattern::{group, number, prose},
    records, save, took,
};
use crate::{
    ability::library,
    fighter::{Challenge, Edition, Fighter, InnateSpell, Spellcasting, spell_ids},
};

/// A spell's id and its Russian name on each line.
const RUSSIAN: &str = include_str!("spells-ru.txt");

/// How the spells of one list are paid for.
#[derive(Clone, Copy)]
enum Cost {
    Slots,
    /// So many a day, or any number.
    Uses(Option<i64>),
}

/// An entry that lists spells under their costs.
pub(super) fn read_lists(block: &Block, entry: &Entry, fighter: &mut Fighter, line: &mut Line) {
    let mut casting = fighter.spellcasting.clone().unwrap_or_default();
    let lists = lists(&entry.text, &mut casting);
    if lists.is_empty()
        || entry.has_no_bearing()
        || !pattern!("spellcast|заклинател|колдовств|накладыва").is_match(&entry.text)
    {
        return;
    }
    let mut names = Names::default();
    for (cost, list) in lists {
        for (spell, level) in names.read(list) {
            match cost {
                Cost::Slots => casting.spells.get_or_insert_default().push(spell),
                Cost::Uses(uses) => {
                    casting.innate.get_or_insert_default().push(InnateSpell { spell, uses, level });
                }
            }
        }
    }
    read_figures(block, &entry.text, fighter.cr, &mut casting);
    if fighter.edition == Some(Edition::Of2024) {
        names.others.retain(|name| !has_no_bearing(&format!("{name} (2024)")));
    }
    names.tell(line);
    // A later entry may cast "using the same spellcasting ability", so the figures are kept.
    fighter.spellcasting = Some(casting);
}

/// An entry that casts one of a few spells, or any of the creature's lists.
pub(super) fn read_cast(block: &Block, entry: &Entry, fighter: &mut Fighter, line: &mut Line) {
    let text = entry.text.as_str();
    let cast = pattern!(
        r"casts? (?:the )?(.*?)(?: spell\b| twice|,? (?:using|requiring|in response|on |from )|\.)"
    );
    let is_casting = pattern!(r"spellcast|^the [a-z -]+ casts (a cantrip|a spell)").is_match(text);
    let Some(list) = group(cast, text)
        .filter(|_| is_casting && !entry.is_multiattack() && !entry.has_no_bearing())
    else {
        return;
    };
    let (mut casting, mut names) =
        (fighter.spellcasting.clone().unwrap_or_default(), Names::default());
    let all: Vec<Value> = match list {
        "a" | "a cantrip" => {
            let slotted = casting.spells.iter().flatten().filter(|id| !library::is_reaction(id));
            let slotted =
                slotted.map(|id| (id, library::spell_level(id).filter(|&level| level > 0)));
            slotted
                .filter(|(_, slot)| list == "a" || slot.is_none())
                .map(|(id, slot)| json!({"spell": id, "cost": {"slot": slot}}))
                .collect()
        }
        _ => {
            let pool = entry.note.is_limited().then(|| records::id(entry));
            let times = text.contains(" twice,").then_some(2);
            let record = |(id, level)| json!({"spell": id, "level": level, "times": times, "cost": {"pool": pool}});
            names.read(list).into_iter().map(record).collect()
        }
    };
    if casting.dc.is_none() || text.contains("save dc") {
        read_figures(block, text, fighter.cr, &mut casting);
    }
    fighter.spellcasting = Some(casting);
    if list.starts_with("a ") || list == "a" {
        line.take(took("rule"));
    } else {
        names.tell(line);
    }
    if text.contains("can replace") {
        line.leave_out_parts(&[block.say("other spells", "другие заклинания")]);
    }
    if text.contains("doesn't end the spell") {
        line.leave_out_parts(&[block.say("other effects", "прочие эффекты")]);
    }
    for mut record in all {
        if entry.is_once_a_round() {
            (record["cost"]["uses"], record["cost"]["per"]) = (1.into(), "turn".into());
        }
        records::add(fighter, block, [entry; 2], record);
    }
}

/// Records for the spells that a Multiattack's `text` casts by the Spellcasting `entry`: those that it
/// names, or else all that need no slot.
pub(super) fn cast_by(entry: &Entry, text: &str, fighter: &Fighter) -> Vec<Value> {
    let innate = fighter.spellcasting.iter().flat_map(|casting| casting.innate.iter().flatten());
    let record = |it: &InnateSpell, level: Option<i64>| {
        let cost = it.uses.map(|uses| json!({"uses": uses, "pool": it.spell}));
        json!({"spell": it.spell, "level": level.or(it.level), "cost": cost})
    };
    if !pattern!("spellcasting").is_match(&prose(&entry.name)) {
        let is_its_own = |it: &&Value| {
            it["spell"].as_str().is_some_and(|id| entry.text.contains(&id.replace('-', " ")))
        };
        return fighter.abilities.iter().flatten().filter(is_its_own).cloned().collect();
    }
    match group(pattern!(r"to cast ([^.]*?)(?:\.|$| or \(b\))"), text)
        .map(|list| Names::default().read(list))
    {
        Some(named) => innate
            .filter_map(|it| {
                named.iter().find(|(id, _)| *id == it.spell).map(|(_, level)| record(it, *level))
            })
            .collect(),
        None => innate
            .filter(|it| !library::is_reaction(&it.spell))
            .map(|it| record(it, None))
            .collect(),
    }
}

/// The names in some lists of spells: those that are counted, and those that could matter and are not.
#[derive(Default)]
struct Names<'a> {
    counted: Vec<&'a str>,
    others: Vec<&'a str>,
}

impl<'a> Names<'a> {
    /// Each spell's id, with the level that it is cast at.
    fn read(&mut self, list: &'a str) -> Vec<(String, Option<i64>)> {
        let items = pattern!(r"(?:[^,(]|\([^)]*\)?)+").find_iter(list);
        let items = items.map(|item| item.as_str().split_once('(').unwrap_or((item.as_str(), "")));
        let mut spells = Vec::new();
        for (name, note) in
            items.flat_map(|(names, note)| names.split(" or ").map(move |name| (name, note)))
        {
            let name = name
                .trim_matches([' ', '-', ';', '*'])
                .trim_start_matches("or ")
                .trim_start_matches("and ");
            match spell(name) {
                Some(id) => {
                    spells.push((id, number(pattern!(r"level (\d)|(\d)\w\w.level"), note)));
                    self.counted.push(name);
                }
                None if name.is_empty() || has_no_bearing(name) => {}
                None if has_no_bearing(&format!("{name} ({note}")) => {}
                None => self.others.push(name),
            }
        }
        spells
    }

    fn tell(self, line: &mut Line) {
        if !self.counted.is_empty() {
            line.take(took("spells").with("spells", self.counted));
        } else if self.others.is_empty() {
            line.take(took("no_spells"));
        }
        if self.others != [prose(&line.name)] {
            line.leave_out_parts(&self.others);
        }
    }
}

/// The printed DC and bonus, or else those that the ability and the challenge rating make.
fn read_figures(block: &Block, text: &str, rating: Option<Challenge>, casting: &mut Spellcasting) {
    let rating = rating.and_then(|rating| rating.to_string().parse().ok()).unwrap_or(1).max(1);
    let ability = pattern!("(intelligence|wisdom|charisma|constitution|интеллект|мудрост|харизм)");
    let modifier =
        group(ability, text).and_then(|name| heading::modifier(block, save::ability(name)?));
    let printed = number(pattern!(r"save dc (\d+)|сл[^.\d]{0,40}(\d+)"), text);
    let proficiency = 2 + (rating - 1) / 4;
    if let Some(dc) = printed.or(modifier.map(|modifier| 8 + proficiency + modifier)) {
        let to_hit = number(pattern!(r"([-+]\d+) (?:to hit|к попаданию|к атак|к броск)"), text);
        (casting.dc, casting.to_hit) = (Some(dc), to_hit.or(Some(dc - 8)));
    }
    casting.modifier = modifier.or(casting.modifier);
    let level = number(pattern!(r"(\d+)\w\w[- ]?level spellcaster|заклинател\S* (\d+)"), text);
    casting.level = Some(level.unwrap_or(rating).clamp(casting.level.unwrap_or(1), 20));
}

/// Drops the figures of a caster that has no spell to fight with.
pub(super) fn drop_if_idle(fighter: &mut Fighter) {
    let casts = fighter.abilities.iter().flatten().any(|record| record["spell"].is_string());
    fighter
        .spellcasting
        .take_if(|casting| !casts && casting.spells.is_none() && casting.innate.is_none());
}

/// Each list of spells with its cost. The slots that the headings give go into `casting`.
fn lists<'a>(text: &'a str, casting: &mut Spellcasting) -> Vec<(Cost, &'a str)> {
    let heading = pattern!(
        r"(?:cantrips|заговоры)[^:]{0,20}:|(?:at will|неограниченно|по желанию):"
        r"|(?P<uses>\d+) ?(?:/|в) ?(?:day|день)[^:]{0,12}:"
        r"|(?P<level>[1-9])\S{0,3}[- ](?:level|уровень|круг) \((?P<slots>\d+)[^:]{0,25}:"
    );
    let headings: Vec<_> = heading.captures_iter(text).collect();
    let spans: Vec<_> = headings.iter().filter_map(|heading| heading.get(0)).collect();
    let mut lists = Vec::new();
    for (i, heading) in headings.iter().enumerate() {
        let figure =
            |name| heading.name(name).and_then(|figure| figure.as_str().parse::<i64>().ok());
        if let Some((level, slots)) = figure("level").zip(figure("slots")) {
            let level = level as usize;
            let all = casting.slots.get_or_insert_default();
            all.resize(all.len().max(level), 0);
            all[level - 1] = slots;
        }
        let cost = match figure("uses") {
            Some(uses) => Cost::Uses(Some(uses)),
            None if pattern!("^(at will|неогр|по жел)").is_match(spans[i].as_str()) => {
                Cost::Uses(None)
            }
            None => Cost::Slots,
        };
        let list = &text[spans[i].end()..spans.get(i + 1).map_or(text.len(), |next| next.start())];
        // A footnote may follow the last list.
        let end = pattern!(r"\.| the \S+ casts").find(list).map_or(list.len(), |end| end.start());
        lists.push((cost, &list[..end]));
    }
    lists
}

/// By its English name, with or without its inventor's, or by its Russian one.
fn spell(name: &str) -> Option<String> {
    // Russian sites give both: "огненный шар fireball".
    let (english, russian): (Vec<&str>, Vec<&str>) =
        name.split(' ').partition(|word| word.is_ascii());
    let id = |words: &[&str]| {
        Some(words.join("-").replace('\'', "").replace('/', "-"))
            .filter(|id| spell_ids().any(|known| known == id))
    };
    let is_inventor = english.first().is_some_and(|word| word.ends_with("'s"));
    let translated = || {
        let mut names = RUSSIAN.lines().filter_map(|line| line.split_once(' '));
        Some(names.find(|(_, name)| *name == russian.join(" "))?.0.to_owned())
    };
    id(&english).or_else(|| is_inventor.then(|| id(&english[1..]))?).or_else(translated)
}
