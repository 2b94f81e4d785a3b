//! What the brackets after an entry's name say: how often it can be used, and when.

use super::{
    block::Section,
    pattern::{group, number, whole},
};

#[derive(Debug, Default)]
pub(super) struct Note {
    pub(super) recharge: Option<i64>,
    /// What comes back after a rest comes once in a fight.
    pub(super) uses: Option<i64>,
    pub(super) returns_after_short_rest: bool,
    /// The level of the slot that it is cast with.
    pub(super) spell_level: Option<i64>,
    /// Whether it can only be used at half of the creature's hit points or fewer.
    pub(super) is_bloodied: bool,
    /// In legendary actions.
    pub(super) cost: Option<i64>,
    /// The 2 of "Claw (x2)".
    pub(super) times: Option<i64>,
    /// Where it belongs, if the note says so.
    pub(super) section: Option<Section>,
    /// The clauses that were not understood.
    pub(super) unknown: Vec<String>,
}

impl Note {
    /// The `note`, and a limit that the `text` of an action states in its place.
    pub(super) fn read(note: &str, text: &str, section: Section) -> Self {
        let mut read = Self::default();
        let stated = matches!(section, Section::Actions | Section::BonusActions)
            .then(|| stated_limit(text))
            .flatten();
        let clauses = note.split([';', ',', '(', ')']).chain(stated).map(str::trim);
        for clause in clauses.filter(|clause| !clause.is_empty()) {
            if !read.take(clause) {
                read.unknown.push(clause.to_owned());
            }
        }
        if read.recharge.is_some() {
            read.unknown.retain(|clause| !pattern!("^(recharge|перезар)").is_match(clause));
        }
        read
    }

    /// Whether it cannot be counted on in every turn.
    pub(super) fn is_limited(&self) -> bool {
        let sounds_like_limit = pattern!(
            r"\d|\b(once|twice|per|uses?|charges?|recharges?|slots?|costs?|only|if|when|while|after|limited|special|mounted)\b"
            r"|раз|заряд|ячей|только|если|когда|пока|после|верхом"
        );
        self.recharge.or(self.uses).or(self.spell_level).is_some()
            || self.is_bloodied
            || self.unknown.iter().any(|clause| sounds_like_limit.is_match(clause))
    }

    /// Takes what a clause says, and tells whether it was understood.
    fn take(&mut self, clause: &str) -> bool {
        let recharge = pattern!(
            r"(?:recharge|перезар)\D{0,12}([2-6])(?: ?(?:-|or|to|или) ?6|\+)?(?: on a d6)?$|^([2-5]) ?(?:- ?6|\+)$"
        );
        let level = pattern!(
            r"^(?:([1-9])(?:st|nd|rd|th)[- ]level|level ([1-9])|([1-9])\S{0,3} (?:уров|круг)\S*)(?: spell| slot)?$"
        );
        let says_nothing = pattern!(
            r"^(\+\d|[vsm]|[всм]|melee|ranged|thrown|versatile|(one|two|[12])[- ]hand(ed|s)|magical|magic|silvered"
            r"|at will|cantrip|action|concentration|psionics|mythic trait|requires [a-z ]+|(1 ?/ ?|once per |1 в )(turn|round|ход|раунд)"
            r"|неограниченно|заговор|действие)$|\bforms?\b|облик|форм|in lair|в логове|see below"
        );
        if let Some(lowest) = number(recharge, clause) {
            self.recharge = Some(lowest);
        } else if let Some(level) = number(level, clause) {
            self.spell_level = Some(level);
        } else if let Some(cost) = number(pattern!(r"(\d) (?:action|действи)"), clause) {
            self.cost = Some(cost);
        } else if let Some(times) =
            number(pattern!(r"^[x×х] ?([1-9])$|^([1-9]) ?(?:[x×х]|attacks)$"), clause)
        {
            self.times = Some(times);
        } else if let Some(uses) = uses(clause) {
            self.uses = self.uses.or(Some(uses));
            self.returns_after_short_rest |=
                pattern!("short|коротк|encounter|combat|fight|battle").is_match(clause);
        } else if pattern!("bloodied|окровавлен").is_match(clause) {
            self.is_bloodied = true;
        } else if pattern!("^(as a |1 )?(reaction|реакци)").is_match(clause) {
            self.section = Some(Section::Reactions);
        } else if pattern!("^(as a |1 )?(bonus( action)?$|бонусн)").is_match(clause) {
            self.section = Some(Section::BonusActions);
        } else if pattern!("^(legendary action|легендарное действие)$").is_match(clause)
        {
            self.section = Some(Section::Legendary);
        } else {
            return says_nothing.is_match(clause);
        }
        true
    }
}

/// How many uses a clause gives for one fight.
fn uses(clause: &str) -> Option<i64> {
    const MOST: i64 = 20;
    let counted = pattern!(
        r"(\w+|дважды|трижды)(?: ?x| times?| uses?)? ?(?:/|per |a |each |в |раза? (?:в|за) ) ?"
        r"(?:day|short|long|rest|encounter|combat|fight|battle|hour|week|sr\b|lr\b|день|сут|бой|отдых|коротк)"
        r"|^\d+ ?/ ?(\d+)$|^(\w+) (?:uses?|charges?|использовани\S*|заряд\S*)$|^(once|twice)$"
    );
    let count = group(counted, clause).and_then(|count| match count {
        "once" => Some(1),
        "twice" | "дважды" => Some(2),
        "thrice" | "трижды" => Some(3),
        _ => whole(count.trim_end_matches('x')),
    });
    let once = pattern!(r"\brest\b|отдых|^daily$|^раз в").is_match(clause).then_some(1);
    count.or(once).map(|count| count.min(MOST))
}

/// The words in which an action's own text limits it, or says when it is taken.
fn stated_limit(text: &str) -> Option<&str> {
    let limit = pattern!(
        r"(?:^|\. )\(?((?:recharge|перезарядка)[^.)]*|\d ?/ ?[a-zа-я ]+)[.)]|has a (recharge of[^.]*)|^(as a (?:reaction|bonus action)),"
        r"|\b(recharges (?:on|after|when)[^.]*)"
        r"|(?:usable |only )((?:once|twice|\d ?/ ?)[a-z ]*(?:day|rest|encounter|combat))|(must wait[^.]*(?:again|rounds))"
        r"|(?:^|usable |use (?:this|it) (?:\w+ )??(?:only )?|be used (?:only )?|do (?:this|so) (?:only )?)((?:once|twice|\w+ times)[^.,]*)"
        r"|(?:can't|cannot) (?:use|do) (?:this|it|so)[a-z ]* (again[^.]*)"
        r"|\b((?:expends|spends) [^.,]*(?:slot|charge|point)s?)"
    );
    group(limit, text)
        .filter(|words| !pattern!("^once (the|a|an|it) ").is_match(words) || words.contains(" day"))
}
