//! The monsters in the XML of Fight Club 5e and Game Master 5e.

use oddsmith_core::Phrase;
use serde_json::Value;

use crate::{
    Contents, Creature, Format,
    abilities::{self, DEX, SHORT, six},
    block::{self, Block, Section},
    foreign,
    loose::{Loose, join},
    xml::{self, Element},
};

/// A stat block may be pasted as HTML, which is not this.
pub(crate) fn is_xml(text: &str) -> bool {
    let start = pattern!(
        r"^\s*<(\?xml|(compendium|monster|campaign|data|pc|characters?|root|elements|svg)[\s>])"
    );
    start.is_match(text)
}

pub(crate) fn open(text: &str) -> Result<Contents, Phrase> {
    let document = xml::parse(text)?;
    let mut creatures = Vec::new();
    find(&document, &mut creatures);
    if creatures.is_empty() {
        return Err(foreign::in_xml(document.children.first().map_or("", |root| &root.name)));
    }
    Ok(Contents { format: Format::FightClub, creatures })
}

/// An encounter's `monster` may be only a name.
fn find(element: &Element, found: &mut Vec<Creature>) {
    for child in &element.children {
        match child.name.as_str() {
            "monster" | "npc" if child.all("name").next().is_some() && child.children.len() > 2 => {
                found.push(monster(child));
            }
            _ => find(child, found),
        }
    }
}

fn monster(given: &Element) -> Creature {
    let text = |name: &str| given.text_of(name).to_owned();
    let number = |name: &str| Value::from(text(name)).int();
    let scores = six(|at| number(SHORT[at]));
    let mut block = Block {
        name: text("name"),
        size_and_type: format!("{} {}", block::size(&text("size")), text("type")),
        ac: text("ac"),
        hp: text("hp"),
        initiative: number("init").filter(|&bonus| {
            bonus != 0 && scores.is_none_or(|scores| bonus != abilities::modifier(scores[DEX]))
        }),
        speed: text("speed").trim_start_matches("walk ").to_owned(),
        scores,
        saves: text("save"),
        skills: text("skill"),
        vulnerabilities: text("vulnerable"),
        resistances: text("resist"),
        immunities: text("immune"),
        condition_immunities: text("conditionImmune"),
        senses: text("senses"),
        // The app writes 1/8, 1/4 and 1/2 as they are, and 0 as "00".
        challenge: block::challenge(&text("cr").into()),
        ..Block::default()
    };
    // Lair actions follow the legendary ones, under a heading that is an entry itself.
    let mut legendary = Some(Section::Legendary);
    for entry in &given.children {
        let name = entry.text_of("name");
        let heading = pattern!(r"(?i)^(legendary|mythic|lair) actions|^(regional) effects");
        let heading = heading.find(name).map(|found| found.as_str().to_lowercase());
        let section = match entry.name.as_str() {
            "trait" if name != "Source" && name != "Proficiency Bonus" => Some(Section::Traits),
            "action" => Some(Section::Actions),
            "bonus" => Some(Section::BonusActions),
            "reaction" => Some(Section::Reactions),
            "mythic" => Some(Section::Mythic),
            "lair" => Some(Section::Lair),
            "legendary" => {
                legendary = match (heading.as_deref(), entry.category.as_str()) {
                    (Some("regional effects"), _) => None,
                    (Some("lair actions"), _) => Some(Section::Lair),
                    (Some("mythic actions"), _) | (_, "mythic") => Some(Section::Mythic),
                    (_, "lair") => legendary.and(Some(Section::Lair)),
                    _ => legendary,
                };
                legendary
            }
            _ => None,
        };
        let Some(section) = section else { continue };
        let name = if heading.is_some() && entry.name == "legendary" { "" } else { name };
        let rows = entry.all("text").flat_map(|text| text.text.lines());
        let rows = rows.filter(|row| !row.trim_start().starts_with("Source:"));
        block.add(section, name, &limit(entry), &join(rows.map(str::to_owned), "\n"));
    }
    if !block.lists_spells() && !text("spells").is_empty() {
        block.left_out.push("Spellcasting".to_owned());
    }
    block.creature()
}

fn limit(entry: &Element) -> String {
    let limit = entry.text_of("recharge").to_lowercase();
    match limit.as_str() {
        "short" => "Recharges after a Short or Long Rest".to_owned(),
        "long" => "1/Day".to_owned(),
        "d2" | "d3" | "d4" | "d5" | "d6" => limit.replace('d', "Recharge "),
        _ => limit,
    }
}
