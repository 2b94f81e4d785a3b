//! Names for what an attack or an action does besides damage, by the words that give it away.

use regex_lite::Regex;

use super::block::Block;
use crate::{dice::DamageType, fighter::Condition};

/// What kind of effect it is.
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
        ("grapple", "захват", Imposes(Grappled), pattern!("grapple|схвачен|захвачен")),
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
        ("charmed", "очарование", Imposes(Charmed), pattern!("charmed|possessed|очарован")),
        ("petrified", "окаменение", Imposes(Petrified), pattern!("petrified|окамен")),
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

/// Short names for what is in the `rest` of a text, of which all that is counted was taken out.
pub(super) fn left_out(block: &Block, rest: &str, is_partly_understood: bool) -> Vec<&'static str> {
    const MOST: usize = 3;
    let found =
        effects().filter(|effect| effect.rule != Rule::Movement && effect.pattern.is_match(rest));
    let found: Vec<_> =
        found.map(|effect| block.say(effect.english, effect.russian)).take(MOST).collect();
    // A Russian word has too many forms to list.
    let is_known = block.is_russian && is_partly_understood || is_plain_outcome(block, rest);
    match found.is_empty() {
        true if rest.contains('<') => vec![block.say("further damage", "дополнительный урон")],
        true if !is_known => vec![block.say("other effects", "прочие эффекты")],
        _ => found,
    }
}

/// Whether every word is one that only says what damage a saving throw decides, or joins effects.
fn is_plain_outcome(block: &Block, text: &str) -> bool {
    const WORDS: &str = "a an the and or plus of on to in it its they their that this these each any all \
        creature creatures target targets area takes take taking suffer suffers deals damage points \
        extra additional half halves halved as much no none only one for if must make makes making \
        dc save saves saving throw fail fails failed failure success successful succeed succeeds \
        otherwise instead against magic magical magically following effect effects d hit strength \
        dexterity constitution intelligence wisdom charisma str dex con int wis cha is be become becomes \
        fall falls also addition subjected first last lasts can those has have then";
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
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).all(is_plain)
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
