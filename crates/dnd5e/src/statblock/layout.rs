//! From rows to a block's parts: its title, the fields of its heading, and its named entries.

use oddsmith_core::Phrase;

use super::{
    markup::Row,
    pattern::{number, prose},
};

/// Names of traits, actions and spells that cannot change a fight without a map, one a line.
const NO_BEARING: &str = include_str!("no-bearing.txt");

#[derive(Debug, Default)]
pub(super) struct Block {
    /// The rows before the first field: the name, the size and type, and whatever else was copied.
    pub(super) title: Vec<String>,
    pub(super) fields: Vec<Field>,
    pub(super) entries: Vec<Entry>,
    pub(super) is_russian: bool,
}

#[derive(Debug)]
pub(super) struct Field {
    pub(super) label: Label,
    /// The label as it is written.
    pub(super) name: String,
    /// As [`prose`].
    pub(super) value: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Label {
    ArmorClass,
    HitPoints,
    Initiative,
    Scores,
    Saves,
    Vulnerabilities,
    Resistances,
    Immunities,
    Challenge,
    Gear,
    /// Speed, skills, senses and the like.
    Other,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Traits,
    Actions,
    BonusActions,
    Reactions,
    Legendary,
    /// Lair actions, mythic actions and lore.
    Other,
}

/// A trait or an action.
#[derive(Debug)]
pub(super) struct Entry {
    pub(super) section: Section,
    /// Without its brackets. Text that has no name, as under a section's heading, stands for it.
    pub(super) name: String,
    pub(super) is_named: bool,
    /// What is in brackets after the name, as [`prose`].
    note: String,
    /// As [`prose`].
    pub(super) text: String,
}

impl Block {
    pub(super) fn value(&self, label: Label) -> Option<&str> {
        self.fields.iter().find(|field| field.label == label).map(|field| field.value.as_str())
    }

    /// The words in the block's own language.
    pub(super) fn say(&self, english: &'static str, russian: &'static str) -> &'static str {
        if self.is_russian { russian } else { english }
    }
}

impl Entry {
    pub(super) fn recharge(&self) -> Option<i64> {
        number(pattern!(r"(?:recharge|перезар)\D{0,12}([2-6])"), &self.note)
    }

    /// What comes back after a rest comes once in a fight.
    pub(super) fn uses(&self) -> Option<i64> {
        let times = pattern!(r"(\d+) ?(?:/|per |в |раза? в ) ?(?:day|short|long|rest|день|сут)");
        let once = pattern!("rest|отдых").is_match(&self.note).then_some(1);
        number(times, &self.note).or(once)
    }

    pub(super) fn returns_after_short_rest(&self) -> bool {
        pattern!("short|коротк").is_match(&self.note)
    }

    /// In legendary actions.
    pub(super) fn cost(&self) -> i64 {
        number(pattern!(r"(\d) (?:action|действи)"), &self.note).unwrap_or(1)
    }

    pub(super) fn is_multiattack(&self) -> bool {
        let name =
            pattern!("^(multi[- ]?attack|multiple attacks|мульти[- ]?атака|множественная атака)");
        name.is_match(&prose(&self.name))
    }

    pub(super) fn has_no_bearing(&self) -> bool {
        has_no_bearing(&prose(&self.name))
    }
}

pub(super) fn has_no_bearing(name: &str) -> bool {
    pattern!("^(keen|острый|острое|острые|тонкий) (sight|smell|hear|sens|слух|нюх|зрен|чувс)")
        .is_match(name)
        || NO_BEARING.lines().any(|known| known == name)
}

pub(super) fn block(rows: &[Row]) -> Result<Block, Phrase> {
    /// No printed column is wider, so a longer row is a whole paragraph.
    const COLUMN: usize = 110;
    let letters = || rows.iter().flat_map(|row| row.text.chars()).filter(|c| c.is_alphabetic());
    let is_russian = 2 * letters().filter(char::is_ascii).count() < letters().count();
    let is_wrapped = rows.iter().all(|row| row.text.chars().count() <= COLUMN);
    let rows = parted(rows);
    let mut block = Block { is_russian, ..Block::default() };
    // `None` until the heading ends.
    let mut section: Option<Section> = None;
    let mut is_section_empty = true;
    let mut rows = rows.iter().peekable();
    while let Some(row) = rows.next() {
        let mut text = row.text.clone();
        if let Some(next) = section_heading(&text) {
            // A web page's tabs may say "Description" above the block.
            if next != Section::Other || !block.fields.is_empty() {
                (section, is_section_empty) = (Some(next), true);
            }
            continue;
        }
        if section.is_some() && is_armor_class(&text) && block.value(Label::ArmorClass).is_some() {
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
            if let Some(next) = rows.next_if(|next| is_open && next.text.contains(')')) {
                text = format!("{text} {}", next.text);
            }
        }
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
        let is_fresh = row.is_marked || row.after_blank || !is_wrapped;
        let start = start.filter(|start| {
            is_fresh || start.is_attack() || last.as_ref().is_none_or(|last| has_ended(&last.text))
        });
        match (start, last) {
            (Some(Start { name, note, text }), _) => {
                let (name, note, text) = (name.to_owned(), prose(note), sentences(text));
                block.entries.push(Entry { section, name, is_named: true, note, text });
            }
            (None, Some(last)) => {
                last.text = format!("{} {}", last.text, sentences(&text)).trim().into();
            }
            (None, None) => {
                let (note, name, text) = (String::new(), text.clone(), sentences(&text));
                block.entries.push(Entry { section, name, is_named: false, note, text });
            }
        }
        is_section_empty = false;
    }
    Ok(block)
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
    let entry = pattern!(
        r"([.)]|Actions|ACTIONS|Traits|Reactions) ((?:Bonus |Legendary )?Actions|ACTIONS|Traits|Reactions"
        r"|[A-Z][a-z']+(?: [A-Z][a-z']+){0,3}(?: \([^)]*\))?\. [A-Z])"
    );
    let is_run_together = rows.len() <= 3;
    let mut parted = Vec::new();
    for row in rows {
        let mut text = row.text.clone();
        if is_run_together {
            text = part.replace_all(&text, "\n$1").into_owned();
            // A section's heading ends one match and starts the next, so it takes two passes.
            for _ in 0..2 {
                text = entry.replace_all(&text, "$1\n$2").into_owned();
            }
        }
        if is_run_together || label(&text).is_some() {
            text = field.replace_all(&text, "\n$1").into_owned();
        }
        parted.extend(text.lines().map(|text| Row { text: text.to_owned(), ..*row }));
    }
    parted
}

fn section_heading(row: &str) -> Option<Section> {
    // Small capitals come out of a PDF as "A ctions".
    let squeezed = prose(row.split('(').next()?).replace([' ', ':', '.'], "");
    let is_capitalised = row.starts_with(char::is_uppercase) && !row.ends_with('.');
    Some(match squeezed.as_str() {
        _ if !is_capitalised => return None,
        "traits" | "specialtraits" | "особенности" | "черты" | "умения" | "способности" => {
            Section::Traits
        }
        "actions" | "attacks" | "действия" => Section::Actions,
        "bonusactions" | "бонусныедействия" | "бонусноедействие" => {
            Section::BonusActions
        }
        "reactions" | "реакции" | "реакция" | "ответныедействия" => {
            Section::Reactions
        }
        "legendaryactions" | "легендарныедействия" => Section::Legendary,
        "lairactions"
        | "mythicactions"
        | "villainactions"
        | "regionaleffects"
        | "description"
        | "действиялогова"
        | "мифическиедействия"
        | "региональныеэффекты"
        | "логово"
        | "описание" => Section::Other,
        _ => return None,
    })
}

/// The label that a row starts with, and how many characters it takes.
fn label(row: &str) -> Option<(Label, usize)> {
    let labels = [
        (Label::ArmorClass, pattern!(r"^(armou?r class|ac|класс (доспех|брон|защит)\S*|кд|кб|кз)")),
        (
            Label::HitPoints,
            pattern!(r"^(hit points|hp|хиты|хп|пз|(очки|пункты) здоровья|здоровье)"),
        ),
        (Label::Initiative, pattern!(r"^(initiative|инициатива)")),
        (Label::Saves, pattern!(r"^(saving throws|saves|спасброски|испытания)")),
        (
            Label::Vulnerabilities,
            pattern!(r"^((damage )?vulnerabilit(ies|y)|уязвимост[ьи]( к урону)?)"),
        ),
        (
            Label::Resistances,
            pattern!(r"^((damage )?resistances?|(сопротивлени[ея]|устойчивост[ьи])( (к )?урону)?)"),
        ),
        (
            Label::Immunities,
            pattern!(
                r"^((damage |condition )?immunit(ies|y)"
                r"|(иммунитеты?|невосприимчивост[ьи])( к (урону|состояни[юя]м?))?)"
            ),
        ),
        (
            Label::Challenge,
            pattern!(r"^(challenge( rating)?|cr|((уровень|класс|показатель) )?опасност[ьи]|по|ко)"),
        ),
        (Label::Gear, pattern!(r"^(gear|снаряжение)")),
        (
            Label::Other,
            pattern!(
                r"^(speed|skills|senses|languages?|proficiency( bonus)?|pb|habitat|environment|treasure"
                r"|source|скорость|навыки|чувства|восприятие|языки|бонус мастерства|бм|источник"
                r"|(место|среда) ?обитания|местность обитания|сокровища)"
            ),
        ),
    ];
    let start: String = row.to_lowercase().chars().take(40).collect();
    labels.into_iter().find_map(|(label, pattern)| {
        let end = pattern.find(&start)?.end();
        let is_whole_word = !start[end..].starts_with(char::is_alphabetic);
        // In lower case, "по" and "ко" are prepositions.
        let is_label =
            is_whole_word && (row.starts_with(char::is_uppercase) || label != Label::Challenge);
        is_label.then(|| (label, start[..end].chars().count()))
    })
}

fn is_armor_class(row: &str) -> bool {
    pattern!(r"^(Armou?r Class|AC|Класс [Дд]оспеха|КД)[:.]? \d+( \(| Init| Иниц|$)").is_match(row)
}

impl Block {
    fn add_to_heading(&mut self, row: &str) {
        let opens_scores = pattern!(
            r"^(mod|save|ability|score|stat|s ?tr|strength|мод|сил|сила|характеристики)([^a-zа-я]|$)"
        );
        let value = prose(row);
        if let Some((label, length)) = label(row) {
            let name: String = row.chars().take(length).collect();
            let value = prose(row[name.len()..].trim_start_matches([':', '.', ' ']));
            self.fields.push(Field { label, name, value });
        } else if !self.fields.is_empty()
            && self.value(Label::Scores).is_none()
            && opens_scores.is_match(&value)
        {
            let name = self.say("Ability scores", "Характеристики").to_owned();
            self.fields.push(Field { label: Label::Scores, name, value });
        } else if let Some(field) = self.fields.last_mut() {
            field.value = format!("{} {value}", field.value).trim().to_owned();
        } else {
            self.title.push(row.to_owned());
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
        r"|failure|saving throw$|(weapon|spell|melee|ranged) attack$|attack roll$"
        r"|^(попадание|промах|провал|успех|триггер|ответ|неограниченно|по желанию|заговоры)( или \S+)?$"
        r"|^(цель|если|она?|оно|это\S*|при|существо|половина|спасбросок|бросок|использован\S*) "
        r"|^(рукопашная|дальнобойная) .*атака"
    );
    let is_minor =
        |word: &str| pattern!("^(of|the|and|or|a|an|in|on|to|with|from|for|by|at)$").is_match(word);
    let words = || name.split(' ');
    let is_title =
        words().all(|word| !word.starts_with(|c: char| c.is_ascii_lowercase()) || is_minor(word));
    let is_short_lead = is_paragraph && !text.is_empty() && words().count() <= 3;
    let is_name = words().count() <= LONGEST && (is_title || is_short_lead || start.is_attack());
    (is_name && !is_rule.is_match(&prose(name))).then_some(start)
}

impl Start<'_> {
    fn is_attack(&self) -> bool {
        pattern!("^(Melee|Ranged|Рукопашная|Дальнобойная|Бросок)").is_match(self.text)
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
        self.is_attack() || !block.fields.is_empty() && !is_field && !is_scores && has_text
    }
}

/// Whether an entry's text can end here. A list of spells has no full stop.
fn has_ended(text: &str) -> bool {
    pattern!(r#"([.!]["')]?|ft;|фт;|damage|attacks|урона)$|(will|day|each|slots?|день|ячейк.|ячеек|заговоры)[^.]*:[^.]*$"#)
        .is_match(text)
}
