//! The traits, reactions and healing that a fight has a rule for.

use super::{
    Line,
    block::{Block, Entry, Section},
    defences, effects,
    pattern::{group, number, prose},
    phrasebook::{ENTRIES, Meaning, canonical},
    records, spells, took,
};
use crate::{
    creature::MAX_HEALS,
    dice::{DamageType, Dice},
    fighter::{Fighter, Heal, Regeneration},
};

pub(super) fn read(block: &Block, fighter: &mut Fighter, lines: &mut [Line]) {
    let entries =
        || block.entries.iter().enumerate().filter(|(_, entry)| entry.section != Section::Other);
    for (at, entry) in entries() {
        let line = &mut lines[at];
        if let Some(meaning) =
            ENTRIES.first(&format!("{}: {}", prose(&entry.name), canonical(block, &entry.text)))
        {
            known(block, entry, meaning, fighter, line);
            continue;
        }
        if entry.section == Section::Traits {
            figures(entry, fighter, line);
            defences::read_trait(entry, fighter, line);
        }
        short_forms(entry, fighter, line);
        spells::read_lists(block, entry, fighter, line);
    }
    // These may cast from the lists.
    for (at, entry) in entries() {
        if lines[at].is_unread() {
            spells::read_cast(block, entry, fighter, &mut lines[at]);
        }
    }
}

/// An entry that the phrasebook has whole.
fn known(
    block: &Block,
    entry: &Entry,
    mut meaning: Meaning,
    fighter: &mut Fighter,
    line: &mut Line,
) {
    line.has_no_bearing = meaning.is_empty();
    line.taken.extend((!meaning.is_empty()).then(|| took("rule")));
    for id in meaning.list("traits") {
        fighter.traits.get_or_insert_default().extend(id.as_str().map(str::to_owned));
    }
    for record in meaning.list("abilities") {
        records::add(fighter, block, [entry; 2], record);
    }
    fighter.magic_resistance =
        fighter.magic_resistance.or(meaning.flag("magic_resistance").then_some(true));
    line.leave_out_parts(&effects::left_out(block, &meaning.rest, false));
}

pub(super) fn makes_weapons_magical(entry: &Entry) -> bool {
    let says_so =
        pattern!(r"weapon attacks are (considered )?magical|атаки оружием[^.]* магическими");
    entry.section == Section::Traits && says_so.is_match(&entry.text)
}

fn figures(entry: &Entry, fighter: &mut Fighter, line: &mut Line) {
    let (name, text) = (prose(&entry.name), entry.text.as_str());
    let resists_magic = pattern!(
        r"advantage on (all )?sav(es|ing throws) against (all other )?spells and|преимуществом спасброски от заклинаний и"
    );
    if pattern!("^(magic resistance|сопротивление магии)$").is_match(&name) {
        fighter.magic_resistance = Some(true);
        line.take(took("rule"));
    } else if resists_magic.is_match(text) {
        fighter.magic_resistance = Some(true);
        line.take(took("magic_resistance"));
        line.leave_out();
    } else if pattern!("^(legendary resistance|легендарн\\S* (сопротивлени|устойчивост))")
        .is_match(&name)
    {
        fighter.legendary_resistance = entry.note.uses;
        line.taken.extend(entry.note.uses.map(|uses| took("uses").with("count", uses)));
    } else if let Some(regeneration) = regeneration(&name, text) {
        line.take(took("regeneration").with("value", regeneration.hp));
        fighter.regeneration = Some(regeneration);
    } else if makes_weapons_magical(entry) {
        line.take(took("magic_weapons"));
    } else if pattern!(r"\((already )?included (in|below)|\((уже )?(учтен|включен)").is_match(text)
    {
        line.take(took("included"));
    }
}

fn regeneration(name: &str, text: &str) -> Option<Regeneration> {
    let amount =
        pattern!(r"regains (\d+) hit points at the (?:start|beginning)|восстанавливает (\d+) хит");
    let hp = number(amount, text).filter(|_| pattern!("regenerat|регенерац").is_match(name))?;
    let stop = pattern!(
        r"(?:takes|taken) ([^.]*)(?:function|work)|unless ([^.]*)|получ[аи]\S* ([^.]*)(?:не действ|не работ|не сраб)"
    );
    let words = group(stop, text).unwrap_or_default().split(|c: char| !c.is_alphabetic());
    Some(Regeneration {
        hp: Some(hp),
        stopped_by: super::listed(words.filter_map(DamageType::from_word).collect()),
        from_zero: pattern!("dies only if|умирает,? только").is_match(text).then_some(true),
    })
}

/// What a fighter has a key of its own for.
fn short_forms(entry: &Entry, fighter: &mut Fighter, line: &mut Line) {
    let (name, text) = (prose(&entry.name), entry.text.as_str());
    let dice = group(pattern!(r"(\d+[dк]\d+(?: ?\+ ?\d+)?)"), text)
        .and_then(|dice| dice.parse::<Dice>().ok());
    let is_sneak_attack =
        pattern!("^(sneak attack|martial advantage|скрытая атака|воинское превосходство)$");
    if let Some(dice) = dice.as_ref().filter(|_| is_sneak_attack.is_match(&name)) {
        fighter.first_hit = Some(dice.to_string());
        fighter.traits.get_or_insert_default().push("sneak_attack".to_owned());
        line.take(took("rule"));
    } else if entry.section == Section::Reactions
        && let Some(bonus) = number(
            pattern!(
                r"adds (\d+) to (?:its|his|her|their) ac|increases \S+ ac by (\d+)|добавляет (\d+) к (?:своему )?кд"
            ),
            text,
        )
    {
        fighter.parry = Some(bonus);
        line.take(took("parry").with("value", bonus));
    } else if pattern!("healing touch|(целительное|исцеляющее) касание").is_match(&name)
        && let Some((dice, uses)) = dice.zip(entry.note.uses)
        && fighter.heals.as_ref().is_none_or(|heals| heals.len() < MAX_HEALS)
    {
        line.take(took("heal").with("dice", dice.to_string()));
        let heal =
            Heal { name: Some(line.name.clone()), hp: dice.to_string(), uses, ..Heal::default() };
        fighter.heals.get_or_insert_default().push(heal);
    }
}
