//! The words that designers head their columns with, in English and Russian.

use oddsmith_core::names;

use super::columns::Role;

/// The headings of each role that has one column, as [`Heading::gist`] leaves them.
const ROLES: &[(Role, &str)] = &[
    (Role::Name, "name title displayname название имя наименование"),
    (Role::Slot, "slot slots equipslot equipmentslot gearslot слот слоты ячейка"),
    (Role::Worn, "worn equipped надето надет надета"),
    (Role::Weight, "weight mass wt wgt вес масса"),
    (Role::Inventory, "inventory cells inventorycells инвентарь ячейки ячейкиинвентаря"),
    (Role::Share, "share frequency доля частота"),
    (Role::Penetration, "penetration pen ap пробитие пробивание"),
    (Role::PenetrationPct, "penetrationpct penetrationpercent"),
];

/// Other names of limbs and types of damage. Those on one line mean the same.
const SYNONYMS: &[&str] = &[
    "pierce piercing колотый колющий",
    "cut cutting режущий резаный",
    "chop chopping рубящий рубленый",
    "blunt ударный дробящий",
    "bullet пулевой",
    "tear tearing рваный",
    "head голова",
    "chest грудь",
    "abdomen belly stomach живот",
    "rightarm armright rarm праваярука рукаправая прука",
    "leftarm armleft larm леваярука рукалевая лрука",
    "rightleg legright rleg праваянога ногаправая пнога",
    "leftleg legleft lleg леваянога ногалевая лнога",
    "physical phys физический физ физика",
    "magic magical магический магия",
    "fire огонь огненный огня",
    "cold холод холода",
    "lightning ltng молния молнии",
    "poison яд яда",
];

/// Words that say what a row is. Alone they head the names, unless a column is called "name".
const THINGS: &str = "piece item weapon предмет предмета оружие оружия";
/// Words that may head the names, if no column has a plainer heading.
pub(super) const NAMES: &str = "armor armour equipment gear label apparel доспех броня";
/// Words that may head the slots, the likeliest first.
pub(super) const SLOTS: &str = "position pos part bodypart equip equiptype wornon place placement layer \
    позиция часть частьтела место слой type category kind тип категория вид";
/// Words that may head the weights.
pub(super) const WEIGHTS: &str = "kg kgs lb lbs кг load equipload encumbrance burden нагрузка";
/// Words that mark a column as a resistance.
const DEFENCE: &str = "resistance resistances resist res defense defence def protection prot negation \
    absorption absorb reduction armor armour vs against dr сопротивление сопр защита броня от";
const COVER: &str = "coverage cover покрытие перекрытие";
/// Other words that add nothing to a heading, as in "вес, кг".
const PADDING: &str = "damage dmg kg lb lbs base to урон урону кг";

/// Common types of damage, for a table whose game is not known.
pub(super) const DAMAGE: &str = "physical strike slash slashing pierce thrust stab cut chop blunt bash \
    crush crushing bludgeoning impact sharp bullet ballistic tear rending bite scratch melee ranged \
    explosion explosive kinetic energy laser plasma magic arcane fire heat burn cold frost ice \
    lightning shock electric thunder holy dark shadow chaos nature water earth acid poison toxic \
    bleed radiation";
/// Common parts of a body. As the values of a column, they and [`GARMENTS`] mark it as the slots.
pub(super) const BODY: &str = "head face eyes neck torso body chest back abdomen waist shoulders arm arms \
    hand hands leg legs foot feet tail wings rightarm leftarm rightleg leftleg торс тело руки ноги";
pub(super) const GARMENTS: &str = "helm helms helmet helmets hat hats hood headgear mask cuirass shirt coat \
    jacket cloak vest gauntlets gloves bracers belt greaves leggings trousers pants boots shoes ring \
    shield шлем шлемы нагрудник кираса куртка перчатки наручи поножи штаны сапоги обувь";
/// Values that grade armour, and so are no slots.
pub(super) const GRADES: &str =
    "light medium heavy cloth leather mail plate clothing легкая средняя тяжелая";
/// Common figures that stop no damage.
pub(super) const FIGURES: &str = "price cost value gold sell buy poise warmth durability level tier \
    rarity stamina speed noise encumbrance hp health цена стоимость тепло прочность уровень";
/// Numbers that only tell rows apart.
pub(super) const IDS: &str = "id no nr index row code номер код";

pub(super) fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// A heading, or a name that headings are matched to.
pub(super) struct Heading {
    /// In lower case, and parted at spaces, punctuation and capitals.
    words: Vec<String>,
    /// The words that tell, run together: `Fire_Resistance (%)` gives `fire`.
    pub(super) gist: String,
    /// The same words as a name of their own.
    pub(super) name: String,
}

impl Heading {
    pub(super) fn new(text: &str) -> Self {
        const LONGEST: usize = 80;
        let text: String = text.chars().take(LONGEST).collect();
        let is_telling = |word: &String| {
            ![DEFENCE, COVER, PADDING, THINGS].iter().any(|list| is_among(word, list))
        };
        let telling = |text| Vec::from_iter(words(text).into_iter().filter(is_telling));
        // What stands in brackets is a unit, unless it is all that tells.
        let (outside, inside) = text.split_once(['(', '[']).unwrap_or((&text, ""));
        let choices = [telling(outside), telling(inside), words(&text)];
        let telling = choices.into_iter().find(|words| !words.is_empty()).unwrap_or_default();
        Self { words: words(&text), gist: telling.concat(), name: telling.join(" ") }
    }

    /// Whether the two have the same words, with none left out.
    pub(super) fn equals(&self, other: &Self) -> bool {
        !self.words.is_empty() && self.words.concat() == other.words.concat()
    }

    pub(super) fn means(&self, other: &Self) -> bool {
        let has_both = |line: &&str| is_among(&self.gist, line) && is_among(&other.gist, line);
        !self.gist.is_empty() && (self.gist == other.gist || SYNONYMS.iter().any(has_both))
    }

    /// Whether it is `other` in another form, as `Slashing` and `Phy` are of `slash` and `physical`.
    pub(super) fn resembles(&self, other: &Self) -> bool {
        const ENDINGS: [&str; 8] = ["ing", "ed", "al", "ity", "es", "s", "e", "ic"];
        let stems = |word: &'_ str| -> Vec<String> {
            let stems = ENDINGS.iter().filter_map(|ending| word.strip_suffix(ending));
            stems.chain([word]).filter(|stem| stem.len() > 2).map(str::to_owned).collect()
        };
        let is_short_for = |a: &str, b: &str| a.chars().count() > 2 && b.starts_with(a);
        let others = stems(&other.gist);
        is_short_for(&self.gist, &other.gist)
            || stems(&self.gist).iter().any(|stem| others.contains(stem))
    }

    /// Whether it is one slip of the fingers away from `other`.
    pub(super) fn misspells(&self, other: &Self) -> bool {
        /// Real words that a catalogue may well have, a letter away from a heading.
        const INNOCENT: &str = "heat heal year wear gear fear height cat gold hold old hire tire";
        let synonyms = SYNONYMS.iter().filter(|line| is_among(&other.gist, line));
        let mut spellings = synonyms.flat_map(|line| line.split(' ')).chain([other.gist.as_str()]);
        ![INNOCENT, DAMAGE, BODY, FIGURES].iter().any(|list| is_among(&self.gist, list))
            && self.gist.chars().count() > 2
            && spellings.any(|spelling| strsim::osa_distance(&self.gist, spelling) == 1)
    }

    pub(super) fn role(&self) -> Option<Role> {
        ROLES.iter().find(|(_, list)| is_among(&self.gist, list)).map(|(role, _)| *role)
    }

    pub(super) fn is_in(&self, list: &str) -> bool {
        let mut synonyms = SYNONYMS.iter().filter(|line| is_among(&self.gist, line));
        is_among(&self.gist, list)
            || synonyms.any(|line| line.split(' ').any(|word| is_among(word, list)))
    }

    pub(super) fn has_word(&self, list: &str) -> bool {
        self.words.iter().any(|word| is_among(word, list))
    }

    pub(super) fn is_thing(&self) -> bool {
        is_among(&self.gist, THINGS)
    }

    pub(super) fn speaks_of_defence(&self) -> bool {
        self.has_word(DEFENCE)
    }

    /// Whether it is such a word and no more, as the heading of a total is.
    pub(super) fn is_defence_alone(&self) -> bool {
        self.words.iter().all(|word| is_among(word, DEFENCE) || is_among(word, PADDING))
    }

    pub(super) fn speaks_of_cover(&self) -> bool {
        self.has_word(COVER) && !is_among(&self.gist, COVER)
    }

    /// Whether a header is likelier to have it than a row of pieces is.
    pub(super) fn is_familiar(&self) -> bool {
        self.role().is_some()
            || self.is_thing()
            || [SLOTS, DAMAGE, FIGURES, IDS].iter().any(|list| self.is_in(list))
    }
}

fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in text.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    let folded = names::fold(&spaced);
    let words = folded.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}
