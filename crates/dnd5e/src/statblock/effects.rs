//! What an attack or an action does besides damage, by the words that give it away.

use regex_lite::Regex;

use super::{Fight, block::Block};
use crate::{
    dice::DamageType,
    fighter::{Condition, Until},
};

/// How an encounter treats an effect. A duel counts none of them.
#[derive(Clone, Copy, PartialEq)]
enum Rule {
    Imposes(Condition),
    /// Without a map it changes nothing.
    Movement,
    None,
}

struct Effect {
    english: &'static str,
    russian: &'static str,
    rule: Rule,
    pattern: &'static Regex,
}

/// Of the conditions, the gravest come first.
fn effects() -> impl Iterator<Item = Effect> {
    use Condition::*;
    use Rule::{Imposes, Movement, None};
    [
        ("swallowed", "проглатывание", None, pattern!("swallow|engulfed|проглоч|поглощен")),
        ("grapple", "захват", Movement, pattern!("grapple|схвачен|захвачен")),
        (
            "unconscious",
            "без сознания",
            Imposes(Unconscious),
            pattern!("unconscious|сознани|бессознат"),
        ),
        ("paralyzed", "паралич", Imposes(Paralyzed), pattern!("paraly[zs]ed|парали")),
        ("stunned", "ошеломление", Imposes(Stunned), pattern!("stunned|ошеломл")),
        (
            "incapacitated",
            "недееспособность",
            Imposes(Incapacitated),
            pattern!("incapacitated|недееспособ"),
        ),
        ("restrained", "опутывание", Imposes(Restrained), pattern!("restrained|опут[аы]")),
        ("blinded", "ослепление", Imposes(Blinded), pattern!("blinded|ослеп")),
        ("frightened", "испуг", Imposes(Frightened), pattern!("frightened|испуг|напуган")),
        ("poisoned", "отравление", Imposes(Poisoned), pattern!("poisoned|отравл")),
        (
            "prone",
            "сбивание с ног",
            Imposes(Prone),
            pattern!("prone|с ног|ничком|опрокинут|распластан"),
        ),
        (
            "moves the target",
            "перемещение цели",
            Movement,
            pattern!("pull(ed|s)|push(ed|es)|flung|толк|тянут"),
        ),
        ("slows", "замедление", Movement, pattern!("speed (is|decreases)|скорость")),
        ("deafened", "глухота", Movement, pattern!("deafened|оглох|глухот")),
        ("charmed", "очарование", None, pattern!("charmed|possessed|очарован")),
        ("petrified", "окаменение", None, pattern!("petrified|окамен")),
        ("exhaustion", "истощение", None, pattern!("exhaustion|истощен")),
        ("attaches", "прикрепление", None, pattern!("attaches|adhesive|прикрепл")),
        ("disease", "болезнь", None, pattern!("disease|болезн")),
        ("curse", "проклятие", None, pattern!("cursed|проклят")),
        (
            "ongoing damage",
            "длительный урон",
            None,
            pattern!(
                r"(damage|hit points) at the (start|end) of each|ongoing|burning|урон[^.]* в начале кажд"
            ),
        ),
        (
            "lowers hit point maximum",
            "снижение максимума хитов",
            None,
            pattern!("point maximum|максимум\\S* хитов"),
        ),
        ("lowers Strength", "снижение Силы", None, pattern!("strength score|значение силы")),
        ("heals", "лечение", None, pattern!("regains hit points|восстанавливает")),
        ("corrodes armor", "порча доспеха", None, pattern!("penalty to (the )?ac|штраф")),
        (
            "triple dice on a critical hit",
            "тройные кости при крите",
            None,
            pattern!("dice three times|трижды"),
        ),
        (
            "instant death",
            "мгновенная смерть",
            None,
            pattern!("or die|fewer, it (dies|drops)|иначе умрет"),
        ),
        (
            "weaker at half hit points",
            "слабее при половине хитов",
            None,
            pattern!("half (of )?its hit points|swarm is bloodied|половин\\S* хитов"),
        ),
        ("charge", "разбег", None, pattern!(r"moved \d+\+? f|по прямой")),
        (
            "advantage or disadvantage",
            "преимущество или помеха",
            None,
            pattern!("advantage|преимуществ|помех"),
        ),
        ("lasting wall", "стена", None, pattern!("the wall lasts")),
    ]
    .into_iter()
    .map(|(english, russian, rule, pattern)| Effect { english, russian, rule, pattern })
}

pub(super) fn has_any(text: &str) -> bool {
    effects().any(|effect| effect.pattern.is_match(text))
}

/// The conditions that a text names, the gravest first.
pub(super) fn conditions(text: &str) -> Vec<Condition> {
    let named = |effect: Effect| match effect.rule {
        Rule::Imposes(condition) if effect.pattern.is_match(text) => Some(condition),
        _ => None,
    };
    effects().filter_map(named).collect()
}

/// The condition that `clause` imposes, and how long the `whole` of the text from it on has it last.
pub(super) fn condition(clause: &str, whole: &str) -> Option<(Condition, Until)> {
    let is_beyond_rules = pattern!(
        r"swallow|engulf|possess|charmed|cursed|attache|moved \d|fewer|advantage|instead|reduce[sd]"
        r"|проглоч|очарован|по прямой|вместо"
    );
    let condition = *conditions(clause).first().filter(|_| !is_beyond_rules.is_match(clause))?;
    let until = if pattern!(r"^[^.]*(until the (start|end) of|до (начала|конца))").is_match(whole)
    {
        Until::Rounds(1)
    } else if pattern!("takes (any )?damage|получит урон[, ]*или").is_match(whole) {
        // No rule wakes a creature that is hurt.
        return None;
    } else if pattern!("repeat|escape|check|destroyed|повтор|высвобо").is_match(whole)
    {
        Until::Save
    } else if pattern!("1 minute|1 минут").is_match(clause) {
        Until::Rounds(10)
    } else {
        Until::End
    };
    Some((condition, if condition == Condition::Prone { Until::Save } else { until }))
}

/// Short names for what `text` does and the fight does not count. `counted` is its own condition.
pub(super) fn left_out(
    block: &Block,
    text: &str,
    counted: Option<Condition>,
    fight: Fight,
) -> Vec<&'static str> {
    const MOST: usize = 3;
    // None of this can matter while the target stands.
    let aftermath = pattern!(
        r"stable|flammable object that|being underwater|magically returns|to 0 hit points by|is killed by"
        r"|is slain|rises|is immune to|can't take this action again|стабилиз|иммунитет"
    );
    let standing = text.split_inclusive('.').take_while(|part| !part.contains("becomes stable"));
    let text: String = standing.filter(|part| !aftermath.is_match(part)).collect();
    let found: Vec<Effect> = effects().filter(|effect| effect.pattern.is_match(&text)).collect();
    let is_known =
        pattern!(r"^[^a-zа-я]*$|sav(e|ing)|succe|fail|following effect|спасброс|провал|успе");
    let is_understood =
        |sentence: &str| is_known.is_match(sentence) && is_plain_outcome(block, sentence);
    if found.is_empty() && !text.split('.').all(is_understood) {
        return vec![block.say("other effects", "прочие эффекты")];
    }
    let is_counted = |effect: &Effect| match effect.rule {
        Rule::Imposes(condition) => counted == Some(condition),
        rule => rule == Rule::Movement && fight == Fight::Encounter,
    };
    let left = found.iter().filter(|effect| !is_counted(effect));
    left.map(|effect| block.say(effect.english, effect.russian)).take(MOST).collect()
}

/// Whether every word of a sentence is one that only says what damage a saving throw decides.
fn is_plain_outcome(block: &Block, sentence: &str) -> bool {
    const WORDS: &str = "a an the and or plus of on to in it its they their that this each any all \
        creature creatures target targets area takes take taking suffer suffers deals damage points \
        extra additional half halves halved as much no none only one for if must make makes making \
        dc save saves saving throw fail fails failed failure success successful succeed succeeds \
        otherwise instead against magic magical following effect effects d hit strength dexterity \
        constitution intelligence wisdom charisma str dex con int wis cha";
    let russian = pattern!(
        "^([а-я]{1,3}|цель|цели|иначе|если|только|должн.*|существ.*|получ.*|урон.*|половин.*|вдвое|меньше|спасброс.*"
        "|провал.*|успе.*|преусп.*|соверш.*|эт.*|случае|поле.*|энерги.*|сил.*|ловк.*|телосл.*|интел.*|мудр.*|хариз.*)$"
    );
    let is_plain = |word: &str| {
        WORDS.split_whitespace().any(|known| known == word)
            || russian.is_match(word)
            || DamageType::from_word(word).is_some()
            || block.calls_itself(word)
    };
    sentence.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).all(is_plain)
}

/// Whether the words that say whom an attack or an action is aimed at ask something of its use.
pub(super) fn has_proviso(aim: &str) -> bool {
    let aim = &pattern!("if (it|the target) can (see|hear)").replace_all(aim, "");
    pattern!(
        r"\b(if|only|while|when|unless|provided|requires|pb|your)\b|(^| )(если|только|пока|когда) "
    )
    .is_match(aim)
}

/// Whether the text's target must already be held, down or willing.
pub(super) fn needs_helpless_target(text: &str) -> bool {
    let helpless = pattern!(
        r"(prone|willing|frightened|incapacitated|restrained|unconscious|sleeping|grappled|charmed|paralyzed|stunned|surprised|swallowed) (creature|target|humanoid)"
        r"|(grappled|charmed) by|is grappling|has (grappled|restrained)|(creature|target) (that is|that's|who is) (prone|grappled|restrained|incapacitated|unconscious)|has the (prone|grappled)|has 0 hit|jumps at|against which"
        r"|схваченн|сбит\S* с ног|лежащ|согласн|очарованн|испуганн"
    );
    helpless.is_match(text) && !pattern!("not grappled|isn't grappled|не схвачен").is_match(text)
}
