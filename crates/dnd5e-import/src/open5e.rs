//! Open5e's monsters, in both versions of its API.

use oddsmith_core::Sort;
use serde_json::Value;

use crate::{
    Creature,
    abilities::{LONG, six},
    block::{self, Block, Section},
    loose::{Loose, join},
};

/// The first version's lists of entries.
const LISTS: [(&str, Section); 7] = [
    ("special_abilities", Section::Traits),
    ("actions", Section::Actions),
    ("bonus_actions", Section::BonusActions),
    ("reactions", Section::Reactions),
    ("legendary_actions", Section::Legendary),
    ("mythic_actions", Section::Mythic),
    ("lair_actions", Section::Lair),
];

/// The 5e SRD API has these keys too, but its saves and limits are elsewhere.
pub(crate) fn is_monster(value: &Value) -> bool {
    let has = |key| value.get(key).is_some();
    has("armor_class") && (has("strength") || has("ability_scores")) && !has("proficiencies")
}

pub(crate) fn monster(monster: &Value) -> Creature {
    let named = |key: &str| monster[key]["name"].or(&monster[key]).text();
    let speed = &unpacked(monster, "speed");
    let armor = monster["armor_desc"].or(&monster["armor_detail"]);
    let score = |at: usize| monster["ability_scores"][LONG[at]].or(&monster[LONG[at]]).int();
    let save = |at: usize| {
        monster["saving_throws"][LONG[at]].or(&monster[format!("{}_save", LONG[at])]).int()
    };
    let ranges = block::senses(|sense| monster[format!("{sense}_range")].int());
    let rating =
        (monster["challenge_rating"].or(&monster["challenge_rating_decimal"])).or(&monster["cr"]);
    let mut block = Block {
        name: monster["name"].text(),
        size_and_type: format!("{} {}", block::size(&named("size")), named("type")),
        ac: block::with_remark(monster["armor_class"].int(), armor.str()),
        hp: block::with_remark(monster["hit_points"].int(), monster["hit_dice"].str()),
        // Where the book prints none, it is 0 and not Dexterity.
        initiative: monster["initiative_bonus"].int().filter(|&bonus| bonus != 0),
        speed: block::speed(|way| speed[way].int(), speed["hover"].is_on()) + speed.str(),
        scores: six(score),
        saves: block::saves(save),
        skills: block::skills(monster["skill_bonuses"].or(&unpacked(monster, "skills"))),
        vulnerabilities: defence(monster, "damage_vulnerabilities"),
        resistances: defence(monster, "damage_resistances"),
        immunities: defence(monster, "damage_immunities"),
        condition_immunities: defence(monster, "condition_immunities"),
        senses: monster["senses"].text() + &ranges,
        challenge: block::challenge(rating),
        ..Block::default()
    };
    block.add(Section::Legendary, "", "", monster["legendary_desc"].str());
    for (key, section) in [("traits", Section::Traits)].into_iter().chain(LISTS) {
        let entries = unpacked(monster, key);
        let mut entries: Vec<&Value> = entries.list().iter().collect();
        entries.order_by_key(|entry| entry["order_in_statblock"].or(&entry["order"]).int());
        entries.into_iter().for_each(|entry| add(&mut block, section, entry));
    }
    if block.rows.iter().filter(|(section, _)| *section == Section::Legendary).count() == 1 {
        block.rows.retain(|(section, row)| *section != Section::Legendary || row.starts_with('*'));
    }
    block.creature()
}

/// The project's own data files hold a list as text, under another key.
fn unpacked(monster: &Value, key: &str) -> Value {
    let packed = serde_json::from_str(monster[format!("{key}_json")].str());
    packed.unwrap_or_else(|_| monster[key].clone())
}

fn defence(monster: &Value, key: &str) -> String {
    let owner = monster["resistances_and_immunities"].or(monster);
    let printed = owner[format!("{key}_display")].or(&owner[key]);
    let names = printed.list().iter().map(|entry| entry["name"].or(entry).text());
    printed.text() + &join(names, ", ")
}

/// The second version's `attacks` often have the wrong type and no bonus, so only prose is read.
fn add(block: &mut Block, listed_in: Section, entry: &Value) {
    let section = match entry["action_type"].str() {
        "BONUS_ACTION" => Section::BonusActions,
        "REACTION" => Section::Reactions,
        "LEGENDARY_ACTION" => Section::Legendary,
        "MYTHIC_ACTION" => Section::Mythic,
        "LAIR_ACTION" => Section::Lair,
        _ => listed_in,
    };
    let cost = entry["legendary_action_cost"].or(&entry["legendary_cost"]).int();
    let limits = &entry["usage_limits"];
    let limit = match (limits["type"].str(), limits["param"].int(), cost) {
        ("RECHARGE_ON_ROLL" | "RECHARGE", Some(lowest), _) => format!("Recharge {lowest}"),
        ("PER_DAY", Some(uses), _) => format!("{uses}/Day"),
        ("RECHARGE_AFTER_REST", ..) => "Recharges after a Short or Long Rest".to_owned(),
        (.., Some(cost @ 2..)) if section == Section::Legendary => format!("Costs {cost} Actions"),
        _ => String::new(),
    };
    // One book's commas have become spaces.
    let text = pattern!(r"([a-z)]|ft\.)  ([a-z])").replace_all(entry["desc"].str(), "$1, $2");
    block.add(section, entry["name"].str(), &limit, &text);
}
