//! A caster's lists of spells.

use super::{
    Line,
    block::{Block, Entry, Section, has_no_bearing},
    heading,
    pattern::{group, number, prose},
    save, took,
};
use crate::fighter::{Challenge, Fighter, InnateSpell, Spellcasting, spell_ids};

/// A spell's id and its Russian name on each line.
const RUSSIAN: &str = include_str!("spells-ru.txt");

/// How the spells of one list are paid for.
#[derive(Clone, Copy)]
enum Cost {
    Slots,
    AtWill,
    Uses(i64),
}

pub(super) fn read(block: &Block, entry: &Entry, fighter: &mut Fighter, line: &mut Line) {
    let text = entry.text.as_str();
    if entry.section == Section::Legendary
        || entry.is_multiattack()
        || entry.has_no_bearing()
        || !pattern!("spellcast|заклинател|колдовств|накладыва").is_match(text)
    {
        return;
    }
    let mut casting = fighter.spellcasting.clone().unwrap_or_default();
    let (mut counted, mut others) = (Vec::new(), Vec::new());
    let lists = lists(entry, &mut casting);
    let items = pattern!(r"(?:[^,(]|\([^)]*\)?)+");
    for &(cost, list) in &lists {
        let items = items
            .find_iter(list)
            .map(|item| item.as_str().split_once('(').unwrap_or((item.as_str(), "")));
        for (name, note) in
            items.flat_map(|(names, note)| names.split(" or ").map(move |name| (name, note)))
        {
            let name = name.trim_matches([' ', '-', ';']);
            let name = name.trim_start_matches("or ").trim_start_matches("and ");
            let level = number(pattern!(r"level (\d)|(\d)\w\w.level"), note);
            match (spell(name), cost) {
                (Some(spell), Cost::Slots) => casting.spells.get_or_insert_default().push(spell),
                (Some(spell), Cost::AtWill) => {
                    casting.innate.get_or_insert_default().push(InnateSpell {
                        spell,
                        uses: None,
                        level,
                    });
                }
                (Some(spell), Cost::Uses(uses)) => {
                    casting.innate.get_or_insert_default().push(InnateSpell {
                        spell,
                        uses: Some(uses),
                        level,
                    });
                }
                (None, _) if name.is_empty() || has_no_bearing(name) => continue,
                (None, _) => {
                    others.push(name);
                    continue;
                }
            }
            counted.push(name);
        }
    }
    read_figures(block, text, fighter.cr, &mut casting);
    if !counted.is_empty() {
        line.take(took("spells").with("spells", counted));
    } else if others.is_empty() && !lists.is_empty() {
        line.take(took("no_spells"));
    }
    if others != [prose(&entry.name)] {
        line.leave_out_parts(&others);
    }
    // A later entry may cast "using the same spellcasting ability", so the figures are kept.
    fighter.spellcasting = Some(casting);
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
    fighter.spellcasting.take_if(|casting| casting.spells.is_none() && casting.innate.is_none());
}

/// Each list of spells with its cost. The slots that the headings give go into `casting`.
fn lists<'a>(entry: &'a Entry, casting: &mut Spellcasting) -> Vec<(Cost, &'a str)> {
    let text = entry.text.as_str();
    let heading = pattern!(
        r"(?:cantrips|заговоры)[^:]{0,20}:|(?:at will|неограниченно|по желанию):"
        r"|(?P<uses>\d+) ?(?:/|в) ?(?:day|день)[^:]{0,12}:"
        r"|(?P<level>[1-9])\S{0,3}[- ](?:level|уровень|круг) \((?P<slots>\d+)[^:]{0,25}:"
    );
    let headings: Vec<_> = heading.captures_iter(text).collect();
    if headings.is_empty() {
        let cast =
            pattern!(r"casts? (?:the )?(.*?)(?: spell|,? (?:using|requiring|in response|on )|\.)");
        let cost =
            entry.note.uses.or(entry.note.recharge.map(|_| 1)).map_or(Cost::AtWill, Cost::Uses);
        let named = group(cast, text).filter(|list| !matches!(*list, "a" | "spell"));
        return named.map(|list| (cost, list)).into_iter().collect();
    }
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
            Some(uses) => Cost::Uses(uses),
            None if pattern!("^(at will|неогр|по жел)").is_match(spans[i].as_str()) => {
                Cost::AtWill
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
