//! The turns that a Multiattack, or a legendary action, allows.

use oddsmith_core::Sort;

use super::{
    attack::{AttackRoll, Reach},
    block::Block,
    pattern::{group, number},
    wording,
    words::{Names, Word},
};

/// The attacks of a turn in order, each as its place among the block's entries.
pub(super) type Turn = Vec<usize>;

/// The attacks that can be made on any turn, each with its place among the block's entries.
pub(super) struct Arsenal<'a> {
    pub(super) attacks: Vec<(usize, &'a AttackRoll)>,
    pub(super) names: Names,
}

#[derive(Default)]
pub(super) struct Options {
    pub(super) turns: Vec<Turn>,
    /// Other entries that it uses in the same turn: one of each list, so many times.
    pub(super) with_actions: Vec<(Vec<usize>, usize)>,
    /// Entries that it uses so many times as a whole turn.
    pub(super) repeated: Vec<(usize, usize)>,
    pub(super) swaps: Vec<Swap>,
    /// The same for attacks that it may mix, as in "using Bow or Sword in any combination".
    pub(super) mixes: Vec<Swap>,
    /// The name of an attack that follows a hit.
    pub(super) after_hit: Option<String>,
    pub(super) left_out: Vec<&'static str>,
}

/// Entries that may stand in for so many attacks.
pub(super) struct Swap {
    /// Any attack, if none is named.
    pub(super) old: Vec<usize>,
    pub(super) count: usize,
    pub(super) new: Vec<usize>,
    /// Whether it can be done more than once a turn.
    pub(super) is_any: bool,
}

/// So many attacks, each with any of the named weapons.
#[derive(Debug, Clone, Default)]
struct Group {
    /// `None` in "uses its bite".
    count: Option<usize>,
    names: Vec<usize>,
    reach: Option<Reach>,
    is_attack: bool,
    /// It has a word that may be a weapon's, and is no entry's name.
    has_unknown_word: bool,
}

/// Groups that are all made in one turn.
type Way = Vec<Group>;

impl Arsenal<'_> {
    pub(super) fn mean(&self, turn: &[usize]) -> f64 {
        let attack = |entry: &usize| self.attacks.iter().find(|(at, _)| at == entry);
        turn.iter().filter_map(attack).map(|(_, attack)| attack.mean()).sum()
    }

    /// The best of some turns against a typical foe; of equals, the first.
    pub(super) fn best(&self, turns: impl IntoIterator<Item = Turn>) -> Option<Turn> {
        let better = |best: Turn, turn: Turn| {
            if self.mean(&turn) > self.mean(&best) + 1e-9 { turn } else { best }
        };
        turns.into_iter().reduce(better)
    }

    fn best_of(&self, entries: impl Iterator<Item = usize>) -> Option<usize> {
        let usable = entries.filter(|entry| self.attacks.iter().any(|(at, _)| at == entry));
        self.best(usable.map(|entry| vec![entry])).map(|turn| turn[0])
    }

    /// The entries that go by this name.
    pub(super) fn named(&self, name: &str) -> Vec<usize> {
        names(&self.names.words(name))
    }

    fn all(&self) -> impl Iterator<Item = usize> {
        self.attacks.iter().map(|(at, _)| *at)
    }

    /// The [`options`](Self::options) of a Multiattack, which name whatever of it was not understood.
    pub(super) fn multiattack(&self, block: &Block, text: &str) -> Options {
        let mut options = self.options(block, text);
        if !options.left_out.is_empty() {
            return options;
        }
        let text = wording::multiattack(&with_heads(block, text));
        let stated = number(pattern!(r"(?:makes?|совершает) (\S+) (?:attacks|атак)"), &text);
        let made = options.turns.iter().map(Vec::len).max().unwrap_or(0);
        let lacking = (stated.unwrap_or(0).clamp(0, 20) as usize).saturating_sub(made);
        let weakest = self.all().min_by(|a, b| self.mean(&[*a]).total_cmp(&self.mean(&[*b])));
        if let Some(weakest) = weakest.filter(|_| lacking > 0 && options.with_actions.is_empty()) {
            let mut turn = self.best(options.turns.iter().cloned()).unwrap_or_default();
            turn.extend(std::iter::repeat_n(weakest, lacking));
            options.turns.push(turn);
            options.left_out.push(block.say("weapon guessed", "оружие угадано"));
        } else if !text.split('.').all(|sentence| self.understands(sentence.trim())) {
            options.left_out.push(block.say("other effects", "прочие эффекты"));
        }
        options
    }

    /// Whether every word of a sentence, from its verb on, has a part in its turns.
    fn understands(&self, sentence: &str) -> bool {
        let is_variation = pattern!(
            "replace|in place of|instead of|substitute|вместо|замен|^, (neither|none|only one|no more|но |только|из котор)"
        );
        let says_nothing = pattern!(
            r"\b(up to|in any (combination|order)|as it has heads|different|also|alternatively|(?:melee|ranged) spell|spell attacks?|if .* drawn|a total of)\b"
            r"|в любо[йм] \S+|сколько у \S+ голов|разным\S*|различн\S*|из них"
        );
        let words = self.names.words(&says_nothing.replace_all(sentence, ""));
        let is_subject = |word: &&Word| {
            matches!(word, Word::Other | Word::Comma | Word::And | Word::Or | Word::Name(_))
        };
        let mut rest = words.iter().skip_while(is_subject);
        let tells = |word: &Word| matches!(word, Word::Name(_) | Word::Attack);
        words.is_empty()
            // Another form's weapons are not in the block.
            || pattern!(r"\bform\b|облик").is_match(sentence)
            || is_variation.is_match(sentence)
            || pattern!("^if (that attack hits|both attacks hit)").is_match(sentence)
            || words.iter().any(tells) && rest.all(|word| *word != Word::Other)
    }

    pub(super) fn options(&self, block: &Block, text: &str) -> Options {
        let mut options = Options::default();
        let text = wording::multiattack(&with_heads(block, text));
        let (mut ways, mut swaps, mut limited): (Vec<Way>, Vec<&str>, Vec<usize>) =
            Default::default();
        // How many of the `limited` attacks a turn may have.
        let mut allowed = 1;
        let mut conditional =
            || options.left_out.push(block.say("conditional attacks", "атаки при условии"));
        for sentence in text.split('.').map(str::trim) {
            if let Some(name) = group(
                pattern!(
                    r"^if that attack hits, .* can make one ([a-z ]+) attack against the same"
                ),
                sentence,
            ) {
                options.after_hit = Some(name.to_owned());
            } else if pattern!("^if both attacks hit.*uses its engulf").is_match(sentence) {
                // Engulf's own record says when it is used.
            } else if pattern!("replace|in place of|instead of|substitute|вместо|замен")
                .is_match(sentence)
            {
                swaps.push(sentence);
            } else if pattern!("^, .*(only on|no more than on|только од)").is_match(sentence)
            {
                limited = names(&self.names.words(sentence));
            } else if pattern!("^, (neither|none of which)").is_match(sentence) {
                (limited, allowed) = (names(&self.names.words(sentence)), 0);
            } else if let Some(each) =
                group(pattern!(r"^[^,]*(?:once|one attack) with each (.*)"), sentence)
            {
                let (named, is_all) = (names(&self.names.words(each)), each.contains("weapon"));
                let own = self.all().filter(|at| is_all || named.contains(at));
                ways.push(own.map(|at| Group { names: vec![at], ..Group::default() }).collect());
                if ways.last().is_some_and(|way| way.len() < 2) {
                    conditional();
                }
            } else if pattern!("^(if|when|while|если|когда|пока) ").is_match(sentence)
                && !pattern!("drawn|обнаж|вынут").is_match(sentence)
            {
                conditional();
            } else {
                let certain =
                    group(pattern!(r"^(.*)(?:, or|, and|, или) .*(?: if|если) "), sentence);
                certain.inspect(|_| conditional());
                let sentence = certain.unwrap_or(sentence);
                // What stands before the comma of "If it has a shortsword drawn," is no attack.
                let more = self
                    .ways(group(pattern!("^(?:if|если) [^,]*,(.*)"), sentence).unwrap_or(sentence));
                let continues = pattern!(r"^(\S+ ){0,9}(then|also|затем|также|потом) |^затем")
                    .is_match(sentence)
                    && !pattern!("^(alternatively|or|или|либо)").is_match(sentence);
                ways = match continues && !ways.is_empty() && !more.is_empty() {
                    true => ways
                        .iter()
                        .flat_map(|way| more.iter().map(move |then| [&way[..], then].concat()))
                        .take(64)
                        .collect(),
                    false => [ways, more].concat(),
                };
            }
        }
        let is_attack = |entry: &usize| self.all().any(|at| at == *entry);
        let most = ways.iter().map(|way| self.mean(&self.turn(way, false))).fold(0.0, f64::max);
        for way in &ways {
            let others = way
                .iter()
                .filter(|group| !group.names.is_empty() && !group.names.iter().any(is_attack));
            let others = others.map(|group| (group.names.clone(), group.count.unwrap_or(1)));
            match self.turn(way, false) {
                turn if turn.is_empty() && most > 0.0 => {
                    options.repeated.extend(others.map(|(names, times)| (names[0], times)));
                }
                turn if self.mean(&turn) >= most => options.with_actions.extend(others),
                _ => {}
            }
        }
        options.with_actions.dedup();

        // A way whose weapon is not in the block is another form's, unless it is the only kind.
        let is_guess =
            |way: &Way| way.iter().any(|group| group.names.is_empty() && group.has_unknown_word);
        let is_sure = |way: &Way| !is_guess(way) && !self.turn(way, false).is_empty();
        if ways.iter().any(is_sure) {
            ways.retain(|way| !is_guess(way));
        } else if ways.iter().any(is_guess) {
            options.left_out.push(block.say("weapon guessed", "оружие угадано"));
        }
        let weapons = |group: &Group| match group.names.is_empty() {
            true => self
                .attacks
                .iter()
                .filter(|(at, it)| it.has(group.reach) && !limited.contains(at))
                .map(|it| it.0)
                .collect(),
            false => group.names.clone(),
        };
        let mixed = ways.iter().flatten().filter(|group| group.count > Some(1)).map(weapons);
        let mix = |old: &[usize], new: &[usize], is_any| Swap {
            old: old.into(),
            count: 1,
            new: new.into(),
            is_any,
        };
        options.mixes = mixed.map(|weapons: Vec<_>| mix(&weapons, &weapons, true)).collect();
        if allowed > 0 && !limited.is_empty() {
            options.mixes.push(mix(&self.all().collect::<Vec<_>>(), &limited, false));
        }
        let all_differ = pattern!("different weapon|разным|различн").is_match(&text);
        options.turns = ways.iter().map(|way| self.turn(way, all_differ)).collect();
        let reach = ways.iter().flatten().find_map(|group| group.reach);
        let spare =
            self.attacks.iter().filter(|(at, attack)| !limited.contains(at) && attack.has(reach));
        if let Some(spare) = self.best_of(spare.map(|(at, _)| *at)) {
            for turn in &mut options.turns {
                turn.iter_mut()
                    .filter(|entry| limited.contains(entry))
                    .skip(allowed)
                    .for_each(|entry| *entry = spare);
            }
        }
        for sentence in swaps {
            self.swap(block, sentence, &mut options);
        }
        if pattern!(r"(can't|cannot) [^.]*(both|two)[^.]* same target|не может [^.]*обе[^.]* одн")
            .is_match(&text)
        {
            options.turns = options.turns.concat().into_iter().map(|entry| vec![entry]).collect();
            options.left_out.push(block.say("attack on a second target", "атака по второй цели"));
        }
        if pattern!(r"\d[dк]\d+(\+\d+)? (\S+ ){0,4}(attacks|атак)").is_match(&text)
            && !options.turns.is_empty()
        {
            options.left_out.push(block.say("counted at its average", "взято среднее число атак"));
        }
        options.turns.retain(|turn| !turn.is_empty());
        options
    }

    /// The alternatives that one sentence gives.
    fn ways(&self, sentence: &str) -> Vec<Way> {
        let words = self.names.words(sentence);
        let is_mixed = pattern!("combination|комбинац|сочетани").is_match(sentence);
        let mut ways: Vec<Way> = vec![Vec::new()];
        // The "three" of "three attacks: one with…".
        let mut total = None;
        // The words since the last count or name.
        let mut since: Vec<&Word> = Vec::new();
        for word in without_subject(&words) {
            let has = |link: Word| since.contains(&&link);
            let way = ways.last_mut().expect("there is always a way");
            let (count, names) = match (word, way.last_mut()) {
                (&Word::Times(times), Some(last @ Group { count: None, .. }))
                    if !has(Word::And) && !has(Word::Or) =>
                {
                    last.count = Some(times);
                    continue;
                }
                (&Word::Count(count) | &Word::Times(count), _) => (Some(count), Vec::new()),
                (Word::Name(names), Some(last)) if last.takes_name(&since, is_mixed) => {
                    if last.names.is_empty() || !since.is_empty() {
                        last.names.extend(names);
                    }
                    since.clear();
                    continue;
                }
                (Word::Name(names), _) => (None, names.clone()),
                (word, last) => {
                    let is_own =
                        !has(Word::And) && !has(Word::Or) && !has(Word::Comma) && !has(Word::Colon);
                    match (word, last.filter(|_| is_own)) {
                        (&Word::Reach(reach), Some(last)) => last.reach = Some(reach),
                        (Word::Attack | Word::With, Some(last)) => last.is_attack = true,
                        (Word::Other, Some(last)) => last.has_unknown_word = true,
                        _ => {}
                    }
                    since.push(word);
                    continue;
                }
            };
            let is_part = !has(Word::And) && !has(Word::Or) && total.is_none() || has(Word::Colon);
            if is_part && let Some(sum) = way.pop_if(|last| last.names.is_empty() && last.is_attack)
            {
                total = sum.count;
            }
            // "attacks twice" has its word before its count.
            let is_attack =
                total.is_some() || since.last() == Some(&&Word::Attack) && way.is_empty();
            let group = Group { count, names, is_attack, ..Group::default() };
            if has(Word::Or) && !way.is_empty() {
                ways.push(vec![group]);
            } else {
                way.push(group);
            }
            since.clear();
        }
        for way in &mut ways {
            way.retain(|group| group.is_attack || !group.names.is_empty());
        }
        ways.retain(|way| !way.is_empty());
        total.inspect(|&total| make_up(&mut ways, total));
        ways
    }

    /// The best that can be made of a way.
    fn turn(&self, way: &Way, all_differ: bool) -> Turn {
        let mut turn = Turn::new();
        for group in way {
            let is_named_elsewhere =
                |entry: &usize| way.iter().any(|other| other.names.contains(entry));
            let suits = |(at, attack): &&(usize, &AttackRoll)| match group.names.is_empty() {
                true => {
                    attack.has(group.reach) && !(group.has_unknown_word && is_named_elsewhere(at))
                }
                false => group.names.contains(at),
            };
            for _ in 0..group.count.unwrap_or(1) {
                let choices = self.attacks.iter().filter(suits).map(|(at, _)| *at);
                let best =
                    self.best_of(choices.filter(|entry| !(all_differ && turn.contains(entry))));
                turn.extend(best);
            }
        }
        turn
    }

    /// Adds the turns that "It can replace one attack with a bite" allows.
    fn swap(&self, block: &Block, sentence: &str, options: &mut Options) {
        let sides = pattern!(
            r"(?:replace|замен\S*)(?P<old>.*?) (?:with|на) (?P<new>.*)"
            r"|^вместо (?P<old2>.*?)(?:может|соверш|использ)(?P<new2>.*)"
            r"|(?P<new3>.*)(?:in place of|instead of|вместо| for )(?P<old3>.*)"
            r"|замен\S*(?P<old4>.*?атак\S*)(?P<new4>.*)"
        );
        let Some(sides) = sides.captures(sentence) else { return };
        let side = |keys: [&str; 4]| {
            keys.iter().find_map(|key| sides.name(key)).map_or("", |side| side.as_str())
        };
        let (old_text, new) =
            (side(["old", "old2", "old3", "old4"]), side(["new", "new2", "new3", "new4"]));
        let (old, new) = (self.names.words(old_text), self.names.words(new));
        let count = |words: &[Word]| {
            words
                .iter()
                .find_map(|word| if let Word::Count(count) = word { Some(*count) } else { None })
        };
        let is_any = pattern!(r"\b(any|each|all|both)\b|любую|любой|любые|кажд").is_match(old_text)
            || sentence.contains("each of which");
        let (old_names, replaced) = (names(&old), count(&old).unwrap_or(1));
        if names(&new).is_empty() {
            return options
                .left_out
                .push(block.say("an attack replaced by an action", "замена атаки действием"));
        }
        options.swaps.push(Swap {
            old: old_names.clone(),
            count: replaced,
            new: names(&new),
            is_any,
        });
        let Some(attack) = self.best_of(names(&new).into_iter()) else { return };
        let swapped = options.turns.iter().filter_map(|turn| {
            let mut places: Vec<usize> = (0..turn.len())
                .filter(|&i| old_names.is_empty() || old_names.contains(&turn[i]))
                .collect();
            places.order_by(|&a, &b| self.mean(&turn[a..=a]).total_cmp(&self.mean(&turn[b..=b])));
            places.retain(|&i| turn[i] != attack);
            if is_any {
                places.retain(|&i| self.mean(&turn[i..=i]) < self.mean(&[attack]));
            }
            let places = if is_any { &places[..] } else { places.get(..replaced)? };
            let added = if is_any { places.len() } else { count(&new).unwrap_or(replaced) };
            let kept = (0..turn.len()).filter(|i| !places.contains(i)).map(|i| turn[i]);
            Some(kept.chain(std::iter::repeat_n(attack, added)).collect())
        });
        let swapped = self.best(swapped);
        options.turns.extend(swapped);
    }
}

impl Group {
    /// Whether a name after the words `since` is one of this group's weapons.
    fn takes_name(&self, since: &[&Word], is_mixed: bool) -> bool {
        let has = |link: Word| since.contains(&&link);
        if self.names.is_empty() {
            return !(has(Word::Colon) || has(Word::And) || has(Word::Or) && has(Word::Verb));
        }
        !has(Word::Verb) && (is_mixed || has(Word::Or) || !has(Word::And) && !has(Word::Comma))
    }
}

/// The words from the verb on. In "bites twice" and "Bite and Claw", the names are no subject.
fn without_subject(words: &[Word]) -> &[Word] {
    let subject = words.iter().take_while(|word| matches!(word, Word::Name(_) | Word::Other));
    match words.split_at(subject.count()) {
        (_, [Word::Times(_) | Word::And, ..]) => words,
        (_, predicate) => predicate,
    }
}

/// Brings each way up to the number of attacks that its sentence opens with.
fn make_up(ways: &mut [Way], total: usize) {
    let size = |way: &[Group]| way.iter().map(|group| group.count.unwrap_or(1)).sum::<usize>();
    let Some((first, others)) = ways.split_first_mut() else { return };
    if let [only @ Group { count: None, .. }] = &mut first[..] {
        only.count = Some(total);
    }
    // In "one bite and one claw or one tail", the tail stands for the claw alone.
    let shared = &first[..first.len() - 1];
    for way in
        others.iter_mut().filter(|way| size(shared) + size(way) == total && way[0].reach.is_none())
    {
        *way = [shared, way].concat();
    }
}

fn names(words: &[Word]) -> Vec<usize> {
    words
        .iter()
        .flat_map(|word| if let Word::Name(entries) = word { &entries[..] } else { &[] })
        .copied()
        .collect()
}

/// A hydra makes "as many bite attacks as it has heads", which a trait counts.
fn with_heads(block: &Block, text: &str) -> String {
    let heads = pattern!(r"has (\S+) heads|(\S+) голов[ ы.,]");
    match block.entries.iter().find_map(|entry| number(heads, &entry.text)) {
        Some(heads) => pattern!("as many|столько").replace(text, heads.to_string()).into_owned(),
        None => text.to_owned(),
    }
}
