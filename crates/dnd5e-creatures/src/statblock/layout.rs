//! From rows to a [`Block`]: where its heading ends, and where each entry starts.

use oddsmith_core::{Phrase, field::excerpt};

use super::{
    block::{Block, Entry, Field, Label, Section},
    labels::{label, section_heading},
    markup::Row,
    note::Note,
    pattern::{prose, rewritten},
    wording,
};

/// With these, the reader's work stays small. The SRDs have no more than half of either.
const MAX_ENTRIES: usize = 80;
const MAX_ENTRY_LENGTH: usize = 5_000;

pub(super) fn block(rows: &[Row]) -> Result<Block, Phrase> {
    /// No printed column is wider, so a longer row is a whole paragraph.
    const COLUMN: usize = 110;
    let letters = || rows.iter().flat_map(|row| row.text.chars()).filter(|c| c.is_alphabetic());
    let is_russian = 2 * letters().filter(char::is_ascii).count() < letters().count();
    let running_on = rows.iter().filter(|row| row.text.starts_with(char::is_lowercase)).count();
    let long = rows.iter().filter(|row| row.text.chars().count() > COLUMN).count();
    // Mending a broken word makes one long row of two.
    let is_wrapped = long == 0 || running_on > long;
    let is_spaced_out =
        rows.iter().any(|row| row.after_blank && row.text.starts_with(char::is_lowercase));
    let rows = parted(rows);
    let mut block = Block { is_russian, ..Block::default() };
    // `None` until the heading ends.
    let mut section: Option<Section> = None;
    let mut is_section_empty = true;
    // The brackets after each entry's name, which are read once its text is whole.
    let mut notes = Vec::new();
    let mut rows = rows.iter().peekable();
    while let Some(row) = rows.next() {
        let mut text = row.text.clone();
        if let Some(next) = section_heading(&text) {
            // A web page's tabs may say "Description" above the block.
            if next != Section::Other || block.has_begun() {
                (section, is_section_empty) = (Some(next), true);
            }
            continue;
        }
        if section.is_some() && opens_block(&text) && block.has_begun() {
            return Err(Phrase::new("refusal.statblock_several"));
        }
        // Web pages put these below the last action.
        if section.is_some()
            && pattern!("^(Habitat|Treasure|Environment|Source|Monster Tags):").is_match(&text)
        {
            block.add_to_heading(&text);
            continue;
        }
        // A name's brackets may run over the end of the row.
        if section.is_some() || block.value(Label::Challenge).is_some() {
            let is_open = text.matches('(').count() > text.matches(')').count();
            let has_rest = |next: &&Row| {
                is_open && next.text.contains(')')
                    || pattern!(r"^\([^)]*\)\. ").is_match(&next.text)
            };
            if let Some(next) = rows.next_if(has_rest) {
                text = format!("{text} {}", next.text);
            }
        }
        let text = with_note_in_brackets(&text);
        let start = entry_start(&text, row.is_marked || !is_wrapped);
        if section.is_none() {
            let next = rows.peek().map_or("", |next| &next.text);
            if !start.as_ref().is_some_and(|start| start.ends_heading(&block, &text, next)) {
                block.add_to_heading(&text);
                continue;
            }
        }
        let section = *section.get_or_insert(Section::Traits);
        let last = block.entries.last_mut().filter(|_| !is_section_empty);
        let is_fresh = row.is_marked || row.after_blank && !is_spaced_out || !is_wrapped;
        let start = start.filter(|start| {
            is_fresh
                || start.is_attack()
                || last.as_ref().is_none_or(|last| start.may_follow(&last.text))
        });
        match (start, last) {
            (Some(Start { name, note, text }), _) => {
                notes.push(prose(note));
                let (name, note, text) = (name.to_owned(), Note::default(), sentences(text));
                block.entries.push(Entry {
                    section,
                    name,
                    is_named: true,
                    is_mythic: false,
                    note,
                    text,
                });
            }
            // A lair's actions are a list, and seldom have names.
            (None, Some(_))
                if section == Section::Lair && (is_fresh || text.starts_with(['-', '•'])) =>
            {
                notes.push(String::new());
                let number = block.entries.iter().filter(|it| it.section == section).count();
                let name = format!("{} {number}", block.say("Lair Action", "Действие логова"));
                let (note, text) =
                    (Note::default(), sentences(text.trim_start_matches(['-', '•', ' '])));
                block.entries.push(Entry {
                    section,
                    name,
                    is_named: true,
                    is_mythic: false,
                    note,
                    text,
                });
            }
            (None, Some(last)) => {
                last.text = format!("{} {}", last.text, sentences(&text)).trim().into();
            }
            (None, None) => {
                notes.push(String::new());
                let (note, name, text) = (Note::default(), text.clone(), sentences(&text));
                block.entries.push(Entry {
                    section,
                    name,
                    is_named: false,
                    is_mythic: false,
                    note,
                    text,
                });
            }
        }
        is_section_empty = false;
        check_size(&block.entries)?;
    }
    for (entry, note) in block.entries.iter_mut().zip(notes) {
        entry.note = Note::read(&note, &entry.text, entry.section);
        entry.section = entry.note.section.unwrap_or(entry.section);
        entry.text = wording::entry(&entry.text);
        if entry.section == Section::Mythic {
            (entry.section, entry.is_mythic) = (Section::Legendary, true);
        }
    }
    block.find_own_words();
    Ok(block)
}

fn check_size(entries: &[Entry]) -> Result<(), Phrase> {
    if entries.len() > MAX_ENTRIES {
        return Err(Phrase::new("refusal.statblock_entries").with("max", MAX_ENTRIES));
    }
    match entries.last().filter(|last| last.text.chars().count() > MAX_ENTRY_LENGTH) {
        Some(long) => Err(Phrase::new("refusal.statblock_long_entry")
            .with("name", excerpt(&long.name))
            .with("max", MAX_ENTRY_LENGTH)),
        None => Ok(()),
    }
}

/// A name's limit or count as books print it, wherever else it may stand: `Breath [Recharge 6].`
fn with_note_in_brackets(row: &str) -> String {
    let rules = [
        (pattern!(r"\{@recharge ([2-6])\}"), "(Recharge $1)"),
        (pattern!(r"\{@recharge\}"), "(Recharge 6)"),
        (pattern!(r"\(?⚃ ?⚄ ?⚅\)?"), "(Recharge 4)"),
        (pattern!(r"\(?⚄ ?⚅\)?"), "(Recharge 5)"),
        (pattern!(r"\(?⚅\)?"), "(Recharge 6)"),
        (
            pattern!(
                r"^([A-ZА-ЯЁ][^.:()\[\d]{0,60}) \[([^\]]*(?:\d|[Rr]echarge|ction|[Rr]est|[Oo]nce)[^\]]*)\]([.:]|$)"
            ),
            "$1 ($2)$3",
        ),
        (
            pattern!(
                r"^([A-ZА-ЯЁ][^.:()\d ]*(?: [^.:()\d ]+){0,3}?),?(?: -)? ((?:[Rr]echarge|[Пп]ерезарядка) [2-6](?: ?- ?6)?"
                r"|\d/(?:[Dd]ay|[Ee]ncounter|день)|[x×] ?\d)([.:] [A-ZА-ЯЁ])"
            ),
            "$1 ($2)$3",
        ),
        (pattern!(r"^(\d ?[x×]) ([A-Z][A-Za-z ]{0,30})([.:] )"), "$2 ($1)$3"),
    ];
    rewritten(row, &rules)
}

/// A row as [`prose`], without the brackets of links. A last "ft." may end its sentence.
fn sentences(row: &str) -> String {
    let text = prose(&row.replace(['[', ']'], ""));
    if row.ends_with('.') && !text.ends_with('.') { text + ";" } else { text }
}

/// Parts what a copy has run together: fields that share a row, or a whole block on one.
fn parted(rows: &[Row]) -> Vec<Row> {
    let field = pattern!(
        r" ((?:Armor Class|AC|Hit Points|HP|Speed|Initiative|Challenge|CR|Proficiency Bonus"
        r"|Хиты|ПЗ|Скорость|Инициатива|Бонус мастерства)[:.]? [-+\d])"
    );
    let part = pattern!(
        r" ((?:Tiny|Small|Medium|Large|Huge|Gargantuan) \w+(?: \([^)]*\))?, |STR |MOD SAVE MOD SAVE MOD"
        r"|Saving Throws [A-Z]\w\w \+|Skills |Senses |Languages |(?:Damage |Condition )?"
        r"(?:Vulnerabilities|Resistances|Immunities) )"
    );
    let heading = pattern!(
        r"(?:^| )((?:Bonus |Legendary )?Actions|(?:BONUS |LEGENDARY )?ACTIONS|Traits|Reactions|REACTIONS) ([A-Z])"
    );
    let entry = pattern!(
        r"([.)]) ([A-Z][a-z'-]+(?: (?:of|the|or|and|[A-Z][a-z'-]+)){0,4}(?: \([^)]*\))?\. [A-Z])"
    );
    let is_run_together = rows.len() <= 3;
    let rating = pattern!(r",? \(?((?:CR|Challenge|CHALLENGE) [\d/]+)\)?( [A-Z][a-z]+)?$");
    let mut parted = Vec::new();
    for (at, row) in rows.iter().enumerate() {
        let mut text = row.text.clone();
        if at < 2 {
            text = rating.replace(&text, "\n$1").into_owned();
        }
        if is_run_together {
            text = rewritten(&text, &[(part, "\n$1"), (heading, "\n$1\n$2"), (entry, "$1\n$2")]);
        }
        if is_run_together || label(&text).is_some() {
            text = field.replace_all(&text, "\n$1").into_owned();
        }
        parted.extend(text.lines().map(|text| Row { text: text.to_owned(), ..*row }));
    }
    parted
}

fn opens_block(row: &str) -> bool {
    pattern!(r"^(Armou?r Class|AC|Hit Points|Класс [Дд]оспеха|КД|КБ)[:.]? \d+( \(| Init| Иниц|$)")
        .is_match(row)
}

impl Block {
    /// Whether the title is over. Some books have the challenge rating in it.
    fn has_begun(&self) -> bool {
        self.fields.iter().any(|field| field.label != Label::Challenge)
    }

    fn add_to_heading(&mut self, row: &str) {
        let opens_scores = pattern!(
            r"^(mod|save|ability|score|stat|s ?tr|strength|мод|сил|сила|характеристики)([^a-zа-я]|$)"
        );
        let value = prose(row);
        if let Some((label, length)) = label(row) {
            let name: String = row.chars().take(length).collect();
            let value = prose(row[name.len()..].trim_start_matches([':', '.', ' ']));
            self.fields.push(Field { label, name, value });
        } else if !self.has_begun() && row.contains(char::is_alphabetic) {
            self.title.push(row.to_owned());
        } else if self.value(Label::Scores).is_none() && opens_scores.is_match(&value) {
            let name = self.say("Ability scores", "Характеристики").to_owned();
            self.fields.push(Field { label: Label::Scores, name, value });
        } else if let Some(field) = self.fields.last_mut() {
            field.value = format!("{} {value}", field.value).trim().to_owned();
        }
    }
}

/// A row that may be an entry's first.
struct Start<'a> {
    name: &'a str,
    note: &'a str,
    text: &'a str,
}

/// With `is_paragraph`, the row is known not to start in the middle of an entry's sentence.
fn entry_start(row: &str, is_paragraph: bool) -> Option<Start<'_>> {
    /// The longest name, in words.
    const LONGEST: usize = 6;
    let parts = pattern!(
        r"^((?:\+\d )?[A-ZА-ЯЁ](?:[^.:!?()\d]|\+\d){0,60}?) ?((?:\([^)]*\) ?)*)(?:[.:!]+ ?(.*))?$"
    );
    let parts = parts.captures(row)?;
    let [name, note, text] = [1, 2, 3].map(|i| parts.get(i).map_or("", |part| part.as_str()));
    let start = Start { name, note, text };
    let is_rule = pattern!(
        r"^(hit|miss|hit or miss|success|trigger|response|at will|cantrips|legendary action uses)$"
        r"|failure|saving throw$| damage$|(weapon|spell|melee|ranged) attack$|attack roll$"
        r"|^(попадание|промах|провал|успех|триггер|ответ|неограниченно|по желанию|заговоры)( или \S+)?$"
        r"|^(цель|если|она?|оно|это\S*|при|существо|половина|спасбросок|бросок) |^использован\S* легендарн"
        r"|^(рукопашная|дальнобойная) .*атака"
    );
    let is_minor =
        |word: &str| pattern!("^(of|the|and|or|a|an|in|on|to|with|from|for|by|at)$").is_match(word);
    let words = || name.split(' ');
    let is_title =
        words().all(|word| !word.starts_with(|c: char| c.is_ascii_lowercase()) || is_minor(word));
    let is_short_lead = is_paragraph && !text.is_empty() && words().count() <= 3;
    let is_name = words().count() <= LONGEST && (is_title || is_short_lead || start.is_attack());
    // A column may break in "Saving Throw: DC 12" and in "Attack Roll: +4".
    let is_broken_label = pattern!(r"^(Throw: DC|Roll: [-+])").is_match(row);
    (is_name && !is_broken_label && !is_rule.is_match(&prose(name))).then_some(start)
}

impl Start<'_> {
    fn is_attack(&self) -> bool {
        pattern!("^(Melee|Ranged|Рукопашная|Дальнобойная|Бросок)").is_match(self.text)
    }

    /// Whether an entry with this `text` so far can end here.
    fn may_follow(&self, text: &str) -> bool {
        /// No list of spells is longer.
        const ENDING: usize = 400;
        let text = &text[text.floor_char_boundary(text.len().saturating_sub(ENDING))..];
        let has_ended =
            pattern!(r#"([.!]["')]?|ft;|фт;|damage|attacks|урона|(following|below)[^.]*:)$"#);
        // A list of spells has no full stop, and a row of it may look like a name.
        let is_list =
            pattern!(r"(will|day|each|slots?|день|ячейк.|ячеек|заговоры)[^.]*:[^.]*[^.,]$");
        has_ended.is_match(text) || !self.text.is_empty() && is_list.is_match(text)
    }

    /// Whether it is the first trait, and not a field or the rest of one.
    fn ends_heading(&self, block: &Block, row: &str, next: &str) -> bool {
        let is_field = label(row)
            .is_some_and(|(_, length)| length >= self.name.chars().count() || self.text.is_empty());
        let is_scores = pattern!("(?i)^(str|dex|con|int|wis|cha|Сил|Лов|Тел|Инт|Мдр|Хар)")
            .is_match(self.name)
            && !self.text.starts_with(char::is_alphabetic);
        let has_text = match self.text {
            // A name may have a row to itself.
            "" => {
                block.value(Label::Challenge).is_some() && label(next).is_none() && !next.is_empty()
            }
            text => text.starts_with(char::is_alphabetic),
        };
        self.is_attack() || block.has_begun() && !is_field && !is_scores && has_text
    }
}
