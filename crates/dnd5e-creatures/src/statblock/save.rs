//! A saving throw in a sentence, and what follows from it.

use super::pattern::{number, sentence, whole};
use crate::{
    dice::{self, Dice},
    fighter::{Ability, Action, Area, OnSave},
};

/// The first saving throw of a text.
pub(super) struct Save<'a> {
    /// Who makes it: the text up to the outcome of a failure.
    pub(super) targeting: &'a str,
    /// The text from that outcome on.
    pub(super) outcome: &'a str,
    /// With its damage alone.
    pub(super) action: Action,
    pub(super) damage: Option<Dice>,
}

/// By its name or abbreviation, in any case of Russian.
pub(super) fn ability(word: &str) -> Option<Ability> {
    Some(match word.chars().take(3).collect::<String>().as_str() {
        "str" | "сил" => Ability::Str,
        "dex" | "лов" | "лвк" => Ability::Dex,
        "con" | "тел" | "вын" => Ability::Con,
        "int" | "инт" => Ability::Int,
        "wis" | "муд" | "мдр" => Ability::Wis,
        "cha" | "хар" => Ability::Cha,
        _ => return None,
    })
}

pub(super) fn read(text: &str) -> Option<Save<'_>> {
    let roll = pattern!(
        r"dc ?(\d+) ([a-z]+)(?: or [a-z]+)? sav(?:ing throw|e)"
        r"|([a-z]+) sav(?:ing throw|e)[:,]? \(?dc ?(\d+)"
        r"|(?:спасброс|испытани)\S* (?:по |на )?([а-я]+)[^.\d]{0,25}(?:сл|кс|dc)\.? ?(\d+)"
    );
    let roll = roll.captures(text)?;
    let groups = || roll.iter().skip(1).flatten().map(|group| group.as_str());
    let (save, dc) = (groups().find_map(ability)?, groups().find_map(whole)?);
    let end = roll.get(0)?.end();
    let (targeting, outcome) = text.split_at(end + failure(&text[end..]));

    // "If it has 100 hit points or fewer, it dies. It otherwise takes…"
    let otherwise = pattern!(r"^[^.]*\.[^.]*otherwise").find(outcome);
    let clause = sentence(&outcome[otherwise.map_or(0, |found| found.end())..]);
    let is_later = pattern!(
        r"at the (start|end) of each|for every|every \d|regain|maximum|в начале кажд|максимум"
    );
    let damage = dice::find(clause).filter(|found| {
        let next: String = found.after.chars().take(24).collect();
        // "Its Strength is reduced by 1d4" is no damage.
        let amount = &clause[found.before.len()..clause.len() - found.after.len()];
        (found.dice.first_kind().is_some() || pattern!("damage|урон").is_match(amount))
            && !is_later.is_match(found.before)
            && !pattern!("^(at the|for every|every|в начале|в конце|за кажд)").is_match(&next)
    });
    let damage = damage.map(|found| found.dice);
    let is_halved = pattern!(
        r"half (as much|on|upon|if|when|with|damage|dmg|the [a-z ]*damage|that|of (the|that|this) )|(:|for|save|takes) half\b"
        r"|(success|save|throw) halves|(damage( is)?|,) halved|1/2 |половин|вдвое"
    );
    let mut action = Action {
        save,
        dc,
        magical: pattern!("magic|маги").is_match(targeting)
            || pattern!("magically|this magic").is_match(sentence(outcome)),
        ..Action::default()
    };
    if let Some(damage) = &damage {
        action.damage = damage.to_string();
        action.on_save = if is_halved.is_match(outcome) { OnSave::Half } else { OnSave::None };
    }
    Some(Save { targeting, outcome, action, damage })
}

/// Damage that needs no roll and allows no saving throw, as that of darts which always hit.
pub(super) fn unerring(text: &str) -> Option<Save<'_>> {
    let hits = pattern!(
        r"(?:each ([a-z]+)|(?:the|a) \S+) (?:automatically |always )?hits(?: automatically)?"
        r"(?: (?:a|one|its|the) (?:creature|target)[^.,]*?)?(?:,? and deals|,? dealing| for) "
    );
    let hit = hits.captures(text)?;
    let (targeting, rest) = text.split_at(hit.get(0)?.end());
    let found = dice::find(rest).filter(|found| found.before.is_empty())?;
    let count = match hit.get(1) {
        Some(_) => number(
            pattern!(
                r"\b(two|three|four|five|six|seven|eight|nine|ten|\d) (?:\S+ ){0,2}?[a-z]+s\b"
            ),
            targeting,
        )?,
        None if pattern!("automatically|always").is_match(&hit[0]) => 1,
        None => return None,
    };
    let damage = found.dice.repeated(count.try_into().ok()?)?;
    let action = Action { automatic: true, damage: damage.to_string(), ..Action::default() };
    Some(Save { targeting, outcome: found.after, action, damage: Some(damage) })
}

/// Where the outcome of a failure starts, in the text after a saving throw's name.
fn failure(text: &str) -> usize {
    let in_same_sentence = pattern!(
        r"^[^.:]*?(?:,? or (?:take|be|suffer|fall|drop|die|have|its|lose|gain|contract)|taking|takes|иначе|получ|или )"
    );
    let label = pattern!(r"(first )?failure:|провал:|неудача:");
    let later = pattern!(r"[^.]*(fail|провал)");
    let is_2024 = label.find(text).filter(|label| text[..label.start()].matches('.').count() <= 2);
    match is_2024 {
        Some(label) => label.start(),
        None if in_same_sentence.is_match(text) => 0,
        None => {
            let sentences = later.find_iter(text);
            let mut failures =
                sentences.filter(|found| !pattern!("success|chooses").is_match(found.as_str()));
            failures.next().map_or(0, |found| found.start())
        }
    }
}

/// How many foes the text's area catches.
pub(super) fn targets(text: &str) -> i64 {
    let areas = [
        (
            Area::Cone,
            pattern!(
                r"(\d+)[- ]*(?:foot|feet|ft|')[- ]*cone|(\d+)-?\S* ?конус|конус\S* \D{0,12}(\d+)"
            ),
        ),
        (
            Area::Line,
            pattern!(
                r"(\d+)[- ]*(?:foot|feet|ft)[- ]*(?:long|line)|(\d+)-?\S* ?лини|лини\S* \D{0,12}(\d+)"
            ),
        ),
        (Area::Cube, pattern!(r"(\d+)[- ]*(?:foot|feet|ft)[- ]*cube|(\d+)-?\S* ?куб")),
        (
            Area::Sphere,
            pattern!(
                r"(\d+)[- ]*(?:foot|feet|ft)[- ]*(?:radius|emanation)|радиус\S* (\d+)|(\d+)-?\S* ?эманац"
            ),
        ),
        (
            Area::Sphere,
            pattern!(
                r"(?:each|every|all|one or more|все|кажд\S*) [^.]*?(?:within|в пределах) (\d+)"
            ),
        ),
    ];
    let caught = areas.iter().find_map(|(area, pattern)| {
        Some(i64::from(area.targets(number(pattern, text)?.try_into().ok()?)))
    });
    let chosen = number(
        pattern!(r"(?:up to|creates|до) (\S+) (?:creatures|targets|bolts|существ|целей)"),
        text,
    );
    let is_close = pattern!(r"each creature (whose space|in the [a-z ']*space|grappled by)");
    chosen.or(caught).unwrap_or(1 + i64::from(is_close.is_match(text))).clamp(1, 200)
}

/// How many feet the text's effect reaches, if it says.
pub(super) fn range(text: &str) -> Option<i64> {
    let feet = pattern!(r"(\d+)[- ]*(?:foot|feet|ft|фут|фт)");
    let all = feet.captures_iter(text).filter_map(|found| whole(&found[1]));
    let in_its_space = pattern!(r"'s (destination )?space|whose space").is_match(text).then_some(5);
    let by_touch = pattern!(r"\b(kisses|touches)\b|целует|касается").is_match(text).then_some(5);
    in_its_space.or(all.max()).or(by_touch).map(|feet| feet.min(10_000))
}
