//! The traits, reactions and healing that a fight has a rule for.

use super::{
    Fight, Line,
    block::{Block, Entry, Section},
    defences,
    pattern::{group, number, prose},
    spells, took,
};
use crate::{
    creature::MAX_HEALS,
    dice::{DamageType, Dice},
    fighter::{Fighter, Heal, Regeneration},
};

pub(super) fn read(block: &Block, fight: Fight, fighter: &mut Fighter, lines: &mut [Line]) {
    for (entry, line) in block.entries.iter().zip(lines) {
        if entry.section == Section::Traits {
            for_any_fight(entry, fighter, line);
            defences::read_trait(entry, fight, fighter, line);
        }
        if fight == Fight::Encounter && entry.section != Section::Other {
            for_encounter(entry, fighter, line);
            spells::read(block, entry, fighter, line);
        }
    }
    spells::drop_if_idle(fighter);
}

pub(super) fn makes_weapons_magical(entry: &Entry) -> bool {
    let says_so =
        pattern!(r"weapon attacks are (considered )?magical|атаки оружием[^.]* магическими");
    entry.section == Section::Traits && says_so.is_match(&entry.text)
}

fn for_any_fight(entry: &Entry, fighter: &mut Fighter, line: &mut Line) {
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

fn for_encounter(entry: &Entry, fighter: &mut Fighter, line: &mut Line) {
    let (name, text) = (prose(&entry.name), entry.text.as_str());
    let traits = [
        ("pack_tactics", pattern!("^(pack tactics|тактика стаи|стайная тактика)$")),
        ("undead_fortitude", pattern!("^(undead fortitude|стойкость нежити)$")),
        ("evasion", pattern!("^(evasion|увертливость)$")),
        ("uncanny_dodge", pattern!("^(uncanny dodge|невероятное уклонение)$")),
        ("reckless", pattern!("^(reckless|reckless attack|безрассудство|безрассудная атака)$")),
        ("blood_frenzy", pattern!("^(blood frenzy|кровавое бешенство)$")),
        (
            "relentless",
            pattern!("^(relentless|relentless endurance|неумолимость|непоколебимая стойкость)$"),
        ),
        (
            "sneak_attack",
            pattern!("^(sneak attack|martial advantage|скрытая атака|воинское превосходство)$"),
        ),
    ];
    let dice = group(pattern!(r"(\d+[dк]\d+(?: ?\+ ?\d+)?)"), text)
        .and_then(|dice| dice.parse::<Dice>().ok());
    if let Some(&(known, _)) = traits.iter().find(|(_, pattern)| pattern.is_match(&name)) {
        if known == "sneak_attack" {
            let Some(dice) = dice else { return };
            fighter.first_hit = Some(dice.to_string());
        }
        fighter.traits.get_or_insert_default().push(known.to_owned());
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
