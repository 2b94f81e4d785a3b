//! Other books' wordings and common misprints, put into the SRD's words.
//!
//! The rest of the reader then has one wording of each rule to know. All text here is [`prose`].
//!
//! [`prose`]: super::pattern::prose

use super::pattern::rewritten;

/// A trait's or an action's text.
pub(super) fn entry(text: &str) -> String {
    let misprints = [
        // A scan takes a 1 for an l.
        (pattern!(r"\bld(\d|l)"), "1d$1"),
        (pattern!(r"(\d)dl(\d)"), "${1}d1$2"),
        (pattern!(r"(\d \(\d+d\d+(?: ?[-+] ?\d+)?) ([a-z]+ damage[^)])"), "$1) $2"),
        (pattern!(r"(hit: \d+) (\d+d\d+(?: ?[-+] ?\d+)?\))"), "$1 ($2"),
        (pattern!(r"attack: (\d+ to hit)"), "attack: +$1"),
        // A PDF's kerning parts a number's digits.
        (pattern!(r"(\+ ?[12]|\bdc [123]) (\d)( to hit| [a-z]+ sav|,| к попаданию)"), "$1$2$3"),
        (pattern!(r"(\dd[12]|\(\d+d\d+ ?\+ ?\d) (\d)( ?[-+)])"), "$1$2$3"),
        (pattern!(r"(hit: \d|\(\d) (\d)( \(\d+d|d\d)"), "$1$2$3"),
        (pattern!(r" ([,.]( |$))"), "$1"),
    ];
    let damage = [
        (pattern!(r"\bhp\b"), "hit points"),
        (pattern!(r"damage \((\d+ \([^)]*\)[a-z ]*)\)"), "damage, or $1"),
        (pattern!(r"([a-z]+ damage),? or (\d+ \([^)]*\)) (if|when|with|in) "), "$1, or $2 $1 $3 "),
        (
            pattern!(
                r"damage,? and (?:the target|it) takes (?:an extra |an additional )?"
                r"(\d+ \([^)]*\) [a-z]+ damage\.)"
            ),
            "damage plus $1",
        ),
        (
            pattern!(
                r"hit: (the target is grappled(?: \([^)]*\))?),? and takes (\d[^.,]*damage)\."
            ),
            "hit: $2, and $1.",
        ),
        (pattern!(r",? (?:plus|and) (\d+ \([^)]*\) ongoing)"), ". it takes $1"),
        (pattern!(r"(plus \d[^.,]*damage) to "), "$1 against "),
        (pattern!(r",? и еще "), " плюс "),
        (pattern!(r"чистой силой"), "силой"),
        (pattern!(r"атаки на расстоянии"), "дальнобойной атаки"),
    ];
    // The damage may stand before its saving throw.
    let saves = [
        (pattern!(r"saving throw against dc"), "saving throw dc"),
        (
            pattern!(
                r"^(\d+d\d+[^.,(]*),? \(?(dc \d+ [a-z]+)(?: save| saving throw)?,? (?:for )?half\)?"
            ),
            "$2 save, $1, half on a success",
        ),
        (
            pattern!(
                r"(?:,? or half [^.]*?a successful|[;,.] a successful) (dc \d+ [a-z]+) sav(?:ing throw|e)"
                r"(?: halves[^.]*|(\.|$))"
            ),
            " ($1 half)$2",
        ),
        (
            pattern!(
                r"(?:(?: takes?|:| ?target) (\d+ \([^)]*\)(?: [a-z]+)+?(?: and \d+ \([^)]*\)(?: [a-z]+)+?)?)"
                r"|,? (?:plus|and|\+) (\d+ \([^)]*\)(?: [a-z]+)+?))"
                r"((?: and [a-z][^.(]*)?) \((dc \d+ [a-z]+) half[^)]*\)"
            ),
            ", making a $4 saving throw, taking $1$2$3 on a failed save, or half as much damage",
        ),
    ];
    let text = rewritten(&rewritten(text, &misprints), &damage);
    // An attack's own damage is behind no saving throw.
    match pattern!(r"hit: \d+ \([^)]*\)").find(&text).map(|own| text.split_at(own.end())) {
        Some((own, rest)) => own.to_owned() + &rewritten(rest, &saves),
        None => rewritten(&text, &saves),
    }
}

/// A Multiattack's text, with each way to vary the turn as a sentence of its own.
pub(super) fn multiattack(text: &str) -> String {
    let counts = [
        (pattern!(r"([a-z]) \+\d ([a-z])"), "$1 $2"),
        (pattern!(r"\ba single\b"), "one"),
        (pattern!(r"\ba pair of\b"), "two"),
        (pattern!(r"([a-z]+) [x×] ?(\d+)"), "$2 $1"),
        (pattern!(r"each one"), "each"),
        (pattern!(r"with both (?:of )?(?:its )?([a-z]+s)\b"), "with two $1"),
        (pattern!(r",? (?:other than|but (?:can't|cannot) use|but not|except)\b"), ", neither "),
        (pattern!(r"melee or ranged |ranged or melee "), ""),
        (
            pattern!(
                r"\b(?:one|an?) ((?:[a-z]+ ){0,2}attack) for each of (?:its|his|her|their) (two|three|four|five|six|seven|eight|nine|ten|\d+) [a-z]+"
            ),
            "$2 ${1}s",
        ),
        (
            pattern!(
                r"(?:once|one attack) with each of (?:its|his|her|their) (two|three|four|five|six|seven|eight|nine|ten|\d+) "
            ),
            "$1 attacks with ",
        ),
        (pattern!(r"attacks[:,] one with each "), "attacks with "),
        (pattern!(r"attacks\. ((?:one|two|three) with)"), "attacks: $1"),
        (pattern!(r"attacks \(((?:one|two|three) [^)]*)\)"), "attacks: $1"),
    ];
    let conditions = [
        (
            pattern!(
                r",? ?(if (it can|available|able|possible|it is available)|если (может|возможно)),?"
            ),
            "",
        ),
        (pattern!(r"\b(?:while|when) (in [a-z ]+ form)"), "$1"),
        (pattern!(r",? and,? if "), ". if "),
        (pattern!(r"\. if the \S+ is grappling a creature, the \S+ can also use"), " and uses"),
        (pattern!(r", or it makes [a-z ]+ if it used hasten this turn"), ""),
        (
            pattern!(r",? and (?:one|an?) [a-z ]+ against [a-z ]*(grappl|prone|restrained)"),
            ". if $1",
        ),
    ];
    let variations = [
        (
            pattern!(r", (one|two|any|each) of which (?:can|may) be replaced (?:by|with) "),
            ". it can replace $1 with ",
        ),
        (pattern!(r", replacing |,? (?:and|but) (?:\S+ )?can replace "), ". it can replace "),
        (pattern!(r" to cast [^.]*?(\.|$| or \(b\))"), "$1"),
        (pattern!(r"(when|while) (its [a-z ]+ is available|flying), "), ""),
        (pattern!(r"replace both( attacks)? with (?:an?|one) "), "replace two with one "),
        (
            pattern!(
                r"(, (?:each of which|only one|neither|none of which|but |no more than|но |только одн|из которых|причем))"
            ),
            ".$1",
        ),
    ];
    rewritten(&rewritten(&rewritten(text, &counts), &conditions), &variations)
}
