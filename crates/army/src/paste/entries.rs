//! Which numbers of a text belong to which name.

use oddsmith_core::{Phrase, field::excerpt};

use super::{
    tokens::{Part, Token, tokens},
    vocabulary::{Meaning, Vocabulary},
};

/// One name, with what the text says of it.
#[derive(Clone, Default)]
pub(super) struct Entry<'a> {
    pub(super) text: String,
    /// `None` if it has no words.
    pub(super) name: Option<Meaning<'a>>,
    /// The numbers that a word marks as levels.
    pub(super) levels: Vec<String>,
    /// Its other numbers, as they were typed.
    pub(super) numbers: Vec<&'a str>,
    /// Whether the first of those stands before the name.
    pub(super) opens_with_number: bool,
}

impl Entry<'_> {
    pub(super) fn is_troops(&self) -> bool {
        self.name.is_some_and(|name| name.is_troops())
    }

    fn is_number(&self) -> bool {
        self.name.is_none() && !self.numbers.is_empty()
    }

    /// Whether it is a name or a number alone, as a copied table has its cells.
    fn is_cell(&self) -> bool {
        self.name.is_none() || self.numbers.is_empty()
    }

    fn take(&mut self, other: &Self) {
        self.text = format!("{} {}", self.text, other.text);
        self.levels.extend(other.levels.iter().cloned());
        self.numbers.extend(&other.numbers);
    }
}

/// Refuses counts that could belong to more than one unit.
pub(super) fn entries<'a>(
    text: &'a str,
    vocabulary: &Vocabulary<'a>,
) -> Result<Vec<Entry<'a>>, Phrase> {
    let lines = text.split(['\n', '\r', ';']).map(without_list_mark);
    let lines = lines.filter(|line| line.contains(char::is_alphanumeric));
    let mut lines: Vec<_> = lines.map(|line| (line, tokens(line))).collect();
    drop_numbering(&mut lines);
    let parted: Vec<Entry> =
        lines.iter().flat_map(|(line, tokens)| part(line, tokens, vocabulary)).collect();
    let mut entries = Vec::new();
    for block in parted.chunk_by(|a, b| a.is_cell() && b.is_cell()) {
        entries.extend(pair(block)?);
    }
    Ok(entries)
}

/// Without the `2.`, `2)` or `#2` of a numbered list.
fn without_list_mark(line: &str) -> &str {
    let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let number = line.trim_start_matches(['#', '№', '(', '[']);
    let rest = number.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_mark = match rest.strip_prefix(['.', ')', ']']) {
        Some(after) if !after.starts_with(|c: char| c.is_ascii_digit()) => after,
        _ if line.starts_with(['#', '№']) => rest,
        _ => return line,
    };
    let is_numbered = (1..=3).contains(&(number.len() - rest.len()));
    if is_numbered && after_mark.contains(char::is_alphabetic) { after_mark.trim() } else { line }
}

/// Takes off the bare 1, 2, 3 that open lines which have another number.
fn drop_numbering(lines: &mut [(&str, Vec<Token>)]) {
    let opening = |tokens: &[Token]| {
        let count = |has: fn(&Token) -> bool| tokens.iter().filter(|it| has(it)).count();
        let (names, numbers) = (count(|it| it.name().is_some()), count(|it| it.number().is_some()));
        let first = tokens.first()?.number().filter(|_| names == 1 && numbers > 1)?;
        Some(first.parse::<usize>().ok())
    };
    let mut openings = lines.iter().filter_map(|(_, tokens)| opening(tokens)).zip(1..);
    if openings.all(|(number, place)| number == Some(place)) {
        for (_, tokens) in lines.iter_mut().filter(|(_, tokens)| opening(tokens).is_some()) {
            tokens.remove(0);
        }
    }
}

/// An entry for each name of a line, or for each number of one that has no names.
fn part<'a>(line: &str, tokens: &[Token<'a>], vocabulary: &Vocabulary<'a>) -> Vec<Entry<'a>> {
    let look_up = |(at, token): (usize, &Token)| Some((at, vocabulary.look_up(token.name()?)));
    let names: Vec<(usize, Meaning)> = tokens.iter().enumerate().filter_map(look_up).collect();
    let is_number = |at: &usize| tokens[*at].number().is_some();
    let mut cuts = vec![0];
    match names.as_slice() {
        [] => cuts.extend((0..tokens.len()).filter(is_number).skip(1)),
        [(first, opening), .., (last, _)] if names.iter().any(|(_, name)| name.is_troops()) => {
            let counts_lead = !(*last..tokens.len()).any(|at| is_number(&at))
                && ((0..*first).any(|at| is_number(&at)) || !opening.is_troops());
            cuts.extend(names.array_windows().map(|&[(earlier, _), (later, _)]| {
                let mut between = (earlier..later).filter(is_number);
                if counts_lead { between.next() } else { between.next_back().map(|at| at + 1) }
                    .unwrap_or(later)
            }));
        }
        _ => {}
    }
    cuts.push(tokens.len());
    let start = |at: usize| tokens.get(at).map_or(line.len(), |token| token.start);
    let entry = |&[from, to]: &[usize; 2]| {
        let text = &line[if from == 0 { 0 } else { start(from) }..start(to)];
        let name = names.iter().find(|(at, _)| (from..to).contains(at));
        let level = |token: &Token| match &token.part {
            Part::Level(level) => Some(level.clone()),
            _ => None,
        };
        Entry {
            text: text.replace('\t', " ").trim_end_matches([' ', ',']).to_owned(),
            name: name.map(|(_, name)| *name),
            levels: tokens[from..to].iter().filter_map(level).collect(),
            numbers: tokens[from..to].iter().filter_map(Token::number).collect(),
            opens_with_number: name.is_some_and(|&(at, _)| (from..at).any(|at| is_number(&at))),
        }
    };
    cuts.array_windows().map(entry).collect()
}

/// Gives the names of a copied table their numbers, which stand all above them or all below.
fn pair<'a>(block: &[Entry<'a>]) -> Result<Vec<Entry<'a>>, Phrase> {
    let mut cells: Vec<Entry> = Vec::new();
    for cell in block {
        match cells.last_mut() {
            Some(last) if last.is_troops() && cell.name.is_none() && !cell.is_number() => {
                last.take(cell);
            }
            _ => cells.push(cell.clone()),
        }
    }
    let first_unit = cells.iter().find(|cell| cell.is_troops());
    let Some(first_unit) = first_unit.filter(|_| cells.iter().any(Entry::is_number)) else {
        return Ok(cells);
    };
    let unclear = || Phrase::new("army.paste.whose").with("line", excerpt(&first_unit.text));
    let is_title = |run: &[Entry]| !run.iter().any(|it| it.is_troops() || it.is_number());
    let runs: Vec<&[Entry]> = cells.chunk_by(|a, b| a.is_number() == b.is_number()).collect();
    let (title, runs): (&[Entry], _) = match runs.as_slice() {
        even if even.len() % 2 == 0 => (&[], even),
        [first, rest @ ..] if is_title(first) && !is_title(rest[rest.len() - 1]) => (first, rest),
        [rest @ .., last] if is_title(last) && !is_title(rest[0]) => (last, rest),
        _ => return Err(unclear()),
    };
    let mut entries = title.to_vec();
    for &[upper, lower] in runs.as_chunks().0 {
        let are_above = upper[0].is_number();
        let (numbers, mut names) =
            if are_above { (upper, lower.to_vec()) } else { (lower, upper.to_vec()) };
        if let ([.., name], [level, count], false) = (names.as_mut_slice(), numbers, are_above)
            && is_title(&upper[..upper.len() - 1])
            && level.text.len() == 1
        {
            name.take(level);
            name.take(count);
        } else {
            let spare = names.len().checked_sub(numbers.len()).ok_or_else(unclear)?;
            let far = if are_above { numbers.len()..names.len() } else { 0..spare };
            if numbers.len() > 1 && !is_title(&names[far]) {
                return Err(unclear());
            }
            let near = names.iter_mut().skip(if are_above { 0 } else { spare });
            near.zip(numbers).for_each(|(name, number)| name.take(number));
        }
        entries.extend(names);
    }
    Ok(entries)
}
