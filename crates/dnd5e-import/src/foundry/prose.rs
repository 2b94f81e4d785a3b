//! An item's description as the words that Foundry shows: without HTML, and with its
//! `[[enrichers]]` filled in from the item's activities.

use regex_lite::Captures;

use super::{activity::Activity, formula};
use crate::{
    abilities::{self, LONG},
    loose::{Loose, capitalised},
};

/// Far longer than the reader takes.
const MAX_LENGTH: usize = 50_000;

/// Of the item whose `activities` these are.
pub(super) fn description(activities: &[Activity]) -> String {
    let html = activities[0].item.system.at("description.value").str();
    let text = without_html(&html[..html.floor_char_boundary(MAX_LENGTH)]);
    let link = pattern!(r"[@&]\w+\[([^\]]*)\](?:\{([^}]*)\})?");
    let text = link.replace_all(&text, |link: &Captures| match link.get(2) {
        Some(label) => label.as_str().to_owned(),
        None if link[0].starts_with('&') => {
            pattern!(r" \w+=\S+|^\w+=").replace_all(&link[1], "").into()
        }
        None => link_name(&link[1]),
    });
    let enricher = pattern!(r"\[\[(/?[a-z]*) ?((?:[^\[\]]|\[[^\]]*\])*)\]\](?:\{([^}]*)\})?");
    let text = enricher.replace_all(&text, |found: &Captures| {
        let label = found.get(3).map(|label| label.as_str().to_owned());
        let shown = Enricher { arguments: &found[2], activities }.shown(&found[1]);
        // A lookup's label is only for when it finds nothing.
        let words = if &found[1] == "lookup" { shown.or(label) } else { label.or(shown) };
        words.unwrap_or_default()
    });
    // The oldest packs print an attack as "Attack:+5 to hit,, 5 ft., one target".
    let text = pattern!(r"(Attack:) ?([-+]\d+ to hit),+ *").replace_all(&text, "$1 $2, ");
    let text = pattern!(r"hit, (\d+/\d+ ft)").replace_all(&text, "hit, range $1");
    pattern!(r"hit, (\d+ ft)").replace_all(&text, "hit, reach $1").replace("ft..", "ft.")
}

fn without_html(html: &str) -> String {
    // What follows a secret section is a shorter telling for the players.
    let secret =
        pattern!(r#"(?s)^<section[^>]*class="secret"[^>]*>(.*?)</section>"#).captures(html);
    let html = secret.as_ref().map_or(html, |secret| &secret[1]).replace(['\n', '\r'], " ");
    let text = pattern!(r"<br ?/?>|</(p|div|li|tr|h\d)>").replace_all(&html, "\n");
    let text = pattern!(r"<[^<>]*>").replace_all(&text, "");
    let entities = [
        ("&amp;", "&"),
        ("&nbsp;", " "),
        ("&rsquo;", "'"),
        ("&#39;", "'"),
        ("&quot;", "\""),
        ("&ndash;", "-"),
        ("&minus;", "-"),
        ("&mdash;", "—"),
    ];
    entities.iter().fold(text.into_owned(), |text, (entity, letter)| text.replace(entity, letter))
}

/// The official packs' ids spell a spell's name, as `phbsplFireball00`, as far as they have room.
fn link_name(address: &str) -> String {
    let name = pattern!(r"\.phbspl([A-Za-z]+)0*$").captures(address);
    name.map(|name| pattern!("([a-z])([A-Z])").replace_all(&name[1], "$1 $2").into())
        .unwrap_or_default()
}

struct Enricher<'a> {
    arguments: &'a str,
    activities: &'a [Activity<'a>],
}

impl<'a> Enricher<'a> {
    fn shown(&self, command: &str) -> Option<String> {
        let is_extended = self.arguments.contains("extended");
        match command {
            "lookup" => self.lookup(),
            "/item" => Some(self.item()),
            "/attack" => match (self.formula(), self.activity(|it| it.is_attack())) {
                (bonus, attack) if bonus.is_empty() && is_extended => Some(attack.attack_line()),
                (bonus, attack) if bonus.is_empty() => Some(format!("{:+}", attack.to_hit())),
                (bonus, attack) => Some(format!("{:+}", attack.actor.value(&bonus)?)),
            },
            "/damage" if is_extended => Some(format!("Hit: {} damage", self.damage()?)),
            "/damage" | "/heal" | "/healing" => self.damage(),
            "/save" | "/concentration" => self.test("saving throw"),
            "/check" | "/skill" => self.test("check"),
            "/r" | "/roll" | "/gmr" | "/br" | "" => {
                Some(pattern!(r"\[[^\]]*\]|#.*").replace_all(self.arguments, "").trim().to_owned())
            }
            _ => None,
        }
    }

    fn option(&self, key: &str) -> Option<&'a str> {
        let options = pattern!(r#"(\w+)=("[^"]*"|\S+)"#).captures_iter(self.arguments);
        let found = options.into_iter().find(|option| &option[1] == key)?;
        Some(found.get(2)?.as_str().trim_matches('"'))
    }

    /// The arguments that are not options.
    fn words(&self) -> impl Iterator<Item = &'a str> {
        let arguments = pattern!(r#"\w+="[^"]*"|\S+"#).find_iter(self.arguments);
        arguments.map(|word| word.as_str()).filter(|word| !word.contains('='))
    }

    fn formula(&self) -> String {
        let terms: Vec<&str> = self.words().filter(|word| !is_plain(word)).collect();
        self.option("formula").map_or_else(|| terms.join(" "), str::to_owned)
    }

    /// The one that it names, or else the first that suits it.
    fn activity(&self, suits: impl Fn(&Activity) -> bool) -> Activity<'a> {
        let named = self.option("activity");
        let mut all = self.activities.iter().copied();
        (all.clone().find(|it| Some(it.given["_id"].str()) == named))
            .or_else(|| all.clone().find(|it| it.is_attack() && suits(it)))
            .or_else(|| all.find(suits))
            .unwrap_or(self.activities[0])
    }

    fn item(&self) -> String {
        let wanted = self.words().collect::<Vec<_>>().join(" ");
        let id = wanted.rsplit('.').next().unwrap_or_default();
        let mut items = self.activities[0].actor.items.iter();
        match items.find(|item| item.id() == id) {
            Some(item) => item.name().to_owned(),
            None if wanted.contains('.') => "unknown".to_owned(),
            None => wanted,
        }
    }

    fn damage(&self) -> Option<String> {
        let (activity, formula) = (self.activity(|it| it.damage().is_some()), self.formula());
        if formula.is_empty() {
            return activity.damage();
        }
        let is_type = |word: &&str| is_plain(word) && !matches!(*word, "average" | "extended");
        let kind = self.option("type").or_else(|| self.words().find(is_type));
        let kind = kind.filter(|kind| !matches!(*kind, "healing" | "temphp" | "temp"));
        let dice = formula::printed(&formula, &|name| activity.reference(name))?;
        Some(format!("{dice} {}", kind.unwrap_or_default()))
    }

    /// As "DC 13 Constitution", and what it is if the format is long.
    fn test(&self, what: &str) -> Option<String> {
        let activity = self.activity(|it| it.save().is_some());
        let named =
            self.option("ability").into_iter().chain(self.words()).find_map(abilities::index);
        let dc = self.option("dc").map_or_else(|| self.formula(), str::to_owned);
        let dc = if dc.is_empty() { activity.dc() } else { activity.actor.value(&dc)? };
        let ability = named.or(activity.save()).map_or("", |at| LONG[at]);
        let what = if self.arguments.contains("long") { what } else { "" };
        Some(format!("DC {dc} {} {what}", capitalised(ability)).trim_end().to_owned())
    }

    fn lookup(&self) -> Option<String> {
        let path = self.words().next()?.trim_start_matches('@');
        let activity = self.activity(|it| it.save().is_some());
        let (actor, item) = (activity.actor, activity.item);
        let words = match path {
            "name" if self.arguments.contains("lowercase") => actor.name.to_lowercase(),
            "name" => actor.name.to_owned(),
            "item.name" => item.name().to_owned(),
            "save.dc.value" => activity.dc().to_string(),
            "target.affects.labels.statblock" | "labels.description.affects" => activity.affected(),
            "target.template.labels.statblock" | "labels.description.template" => {
                activity.area()?
            }
            "labels.description.range" => {
                format!("{} feet", activity.given.at("range.value").int()?)
            }
            "attributes.spell.abilityLabel" => capitalised(LONG[actor.spell_ability()?]),
            "target.template.type" if activity.given.at(path) == "radius" => "Emanation".to_owned(),
            _ => match actor.reference(path) {
                Some(number) => number.to_string(),
                None => (activity.given.at(path))
                    .or(item.system.at(path.trim_start_matches("item.")))
                    .joined(", "),
            },
        };
        Some(words).filter(|words| !words.is_empty())
    }
}

/// Whether an argument is a word, and no part of a formula.
fn is_plain(word: &str) -> bool {
    word.chars().all(|letter| letter.is_ascii_alphabetic())
}
