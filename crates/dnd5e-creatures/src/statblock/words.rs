//! The words of a sentence that says which attacks a creature makes.

use super::{
    attack::Reach,
    pattern::{prose, whole},
};
use crate::dice::Dice;

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Word {
    Count(usize),
    /// "twice", which may stand before its attack or after it.
    Times(usize),
    /// The entries that go by these words.
    Name(Vec<usize>),
    Reach(Reach),
    Attack,
    Verb,
    With,
    And,
    Or,
    Comma,
    Colon,
    Other,
}

/// The names by which a sentence may call a creature's actions.
#[derive(Clone)]
pub(super) struct Names {
    /// Each action's place among the block's entries, and the stems of its name.
    actions: Vec<(usize, Vec<String>)>,
    /// The stems of the creature's own name, which is no action's.
    creature: Vec<String>,
}

impl Names {
    pub(super) fn new<'a>(creature: &str, actions: impl Iterator<Item = (usize, &'a str)>) -> Self {
        let stems = |name| {
            let name = prose(name);
            name.split(|c: char| !c.is_alphabetic())
                .filter(|word| !word.is_empty())
                .map(stem)
                .collect()
        };
        Self {
            actions: actions.map(|(at, name)| (at, stems(name))).collect(),
            creature: stems(creature),
        }
    }

    pub(super) fn words(&self, sentence: &str) -> Vec<Word> {
        let sentence = pattern!(r"\([^)]*\)").replace_all(sentence, "");
        let lexemes =
            pattern!(r"\d+[dк]\d+(?: ?\+ ?\d+)?|\d+|[a-zа-я]+|[:,;]").find_iter(&sentence);
        let lexemes: Vec<&str> = lexemes.map(|lexeme| lexeme.as_str()).collect();
        let stems: Vec<String> = lexemes.iter().map(|lexeme| stem(lexeme)).collect();
        let mut words = Vec::new();
        let mut at = 0;
        while at < lexemes.len() {
            let next = lexemes.get(at + 1).copied().unwrap_or_default();
            let whole_name = self.whole_name(&stems[at..]);
            let (word, length) = match (whole_name, grammar(lexemes[at], next)) {
                (Some((entries, length @ 2..)), _) | (Some((entries, length)), None) => {
                    (Word::Name(entries), length)
                }
                // In "with a longsword" the article counts nothing.
                (_, Some(Word::Count(_)))
                    if matches!(lexemes[at], "a" | "an") && words.last() == Some(&Word::With) =>
                {
                    at += 1;
                    continue;
                }
                (_, Some(word)) => (word, 1),
                (None, None) if is_filler(lexemes[at]) => {
                    at += 1;
                    continue;
                }
                (None, None) if self.is_own_name(&lexemes[..=at]) => (Word::Other, 1),
                (None, None) => (self.part_of_name(&stems[at]).map_or(Word::Other, Word::Name), 1),
            };
            words.push(word);
            at += length;
        }
        // Each comma of "Claw, Gore, or Tail" is an "or".
        for at in (0..words.len()).rev() {
            if let [Word::Name(_), comma @ Word::Comma, Word::Name(_), Word::Or, ..]
            | [Word::Name(_), comma @ Word::Comma, Word::Name(_), Word::Comma, Word::Or, ..] =
                &mut words[at..]
            {
                *comma = Word::Or;
            }
        }
        words
    }

    /// The actions with the longest name that the stems start with, and its length.
    fn whole_name(&self, stems: &[String]) -> Option<(Vec<usize>, usize)> {
        let named =
            || self.actions.iter().filter(|(_, name)| !name.is_empty() && stems.starts_with(name));
        let length = named().map(|(_, name)| name.len()).max()?;
        Some((
            named().filter(|(_, name)| name.len() == length).map(|(at, _)| *at).collect(),
            length,
        ))
    }

    /// Whether the last word calls the creature itself, as "claw" does in "the claw beast".
    fn is_own_name(&self, words: &[&str]) -> bool {
        let name =
            words.iter().rev().take_while(|word| self.creature.contains(&stem(word))).count();
        name > 0
            && words[..words.len() - name]
                .last()
                .is_none_or(|word| *word == "the" || !word.is_ascii())
    }

    /// As "fist" for Rotting Fist, "sword" for Longsword, or "sting" for Stinger.
    fn part_of_name(&self, stem: &String) -> Option<Vec<usize>> {
        let is_part = |own: &String| {
            own == stem
                || stem.len() > 2
                    && stem.is_ascii()
                    && (own.ends_with(stem) || own.strip_suffix("er") == Some(stem))
        };
        let named = self.actions.iter().filter(|(_, name)| name.iter().any(is_part));
        let entries: Vec<usize> = named.map(|(at, _)| *at).collect();
        (!entries.is_empty() && stem.len() > 1).then_some(entries)
    }
}

fn grammar(word: &str, next: &str) -> Option<Word> {
    if let Some(count) = count(word) {
        return Some(match next {
            "times" | "раз" | "раза" => Word::Times(count),
            "feet" | "ft" | "футов" | "фт" | "creature" | "target" => Word::Other,
            _ => Word::Count(count),
        });
    }
    Some(match word {
        "a" | "an" => Word::Count(1),
        "once" => Word::Times(1),
        "twice" | "дважды" => Word::Times(2),
        "thrice" | "трижды" => Word::Times(3),
        "четырежды" => Word::Times(4),
        "melee" => Word::Reach(Reach::Melee),
        "ranged" => Word::Reach(Reach::Ranged),
        "attack" | "attacks" | "атака" | "атаку" | "атаки" | "атак" | "атакует" | "атаковать" => {
            Word::Attack
        }
        "make" | "makes" | "use" | "uses" | "cast" | "casts" => Word::Verb,
        "with" | "using" | "используя" => Word::With,
        "and" | "then" | "plus" | "и" | "затем" | "также" => Word::And,
        "or" | "или" | "либо" => Word::Or,
        "," | ";" => Word::Comma,
        ":" => Word::Colon,
        _ if pattern!("^(соверш|дела|использ|примен|провод|нанос)").is_match(word) => {
            Word::Verb
        }
        _ if pattern!("^(рукопашн|ближн)").is_match(word) => Word::Reach(Reach::Melee),
        _ if pattern!("^(дальнобойн|дальн)").is_match(word) => {
            Word::Reach(Reach::Ranged)
        }
        _ => return None,
    })
}

/// A number of attacks. Dice count as their average.
fn count(word: &str) -> Option<usize> {
    const MOST: i64 = 50;
    let is_dice = word.starts_with(|c: char| c.is_ascii_digit());
    let count = if is_dice { word.parse::<Dice>().ok()?.mean() as i64 } else { whole(word)? };
    (1..=MOST).contains(&count).then_some(count as usize)
}

fn is_filler(word: &str) -> bool {
    pattern!(
        "^(the|it|its|his|her|their|he|she|s|of|to|in|can|either|other|more|additional|weapon|weapons|each|any"
        "|в|с|со|на|по|бою|раза?|оружием|может|сво[а-я]+|его|ее)$"
    )
    .is_match(word)
}

/// What the forms of a word share: claw and claws, коготь and когтями.
fn stem(word: &str) -> String {
    if word.is_ascii() {
        let word = word.replace("teeth", "tooth").replace("feet", "foot");
        return pattern!("(ves|fe|ff?|ies|y|e?s|e)$").replace(&word, "").into_owned();
    }
    let word = pattern!("(ого|его|ов|ев)$").replace(word, "");
    let word = pattern!("^(..+?)[аеиоуыэюяйьмх]*$").replace(&word, "$1");
    // A vowel before the last consonant may come and go.
    pattern!("(.)[ое](.)$").replace(&word, "$1$2").into_owned()
}
