//! What the fields and sections of a stat block are called.

use super::{
    block::{Label, Section},
    pattern::prose,
};

pub(super) fn section_heading(row: &str) -> Option<Section> {
    // Small capitals come out of a PDF as "A ctions" or "aCtiOns".
    let squeezed = prose(row.split('(').next()?).replace([' ', ':', '.'], "");
    let is_capitalised = row.contains(char::is_uppercase) && !row.ends_with('.');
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
        "lairactions" | "действиялогова" => Section::Lair,
        "mythicactions" | "мифическиедействия" => Section::Mythic,
        "villainactions"
        | "regionaleffects"
        | "description"
        | "региональныеэффекты"
        | "логово"
        | "описание" => Section::Other,
        _ => return None,
    })
}

/// The label that a row starts with, and how many characters it takes.
pub(super) fn label(row: &str) -> Option<(Label, usize)> {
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
            pattern!(r"^((damage )?vulnerabilit(ies|y)|vulnerable|уязвимост[ьи]( к урону)?)"),
        ),
        (
            Label::Resistances,
            pattern!(
                r"^((damage )?resistan(ces?|t)|(сопротивлени[ея]|устойчивост[ьи])( (к )?урону)?)"
            ),
        ),
        (
            Label::ConditionImmunities,
            pattern!(
                r"^(condition immunit(ies|y)|(иммунитеты?|невосприимчивост[ьи]) к состояни[юя]м?)"
            ),
        ),
        (
            Label::Immunities,
            pattern!(
                r"^((damage )?immunit(ies|y)|immune|(иммунитеты?|невосприимчивост[ьи])( к урону)?)"
            ),
        ),
        (
            Label::Challenge,
            pattern!(r"^(challenge( rating)?|cr|((уровень|класс|показатель) )?опасност[ьи]|по|ко)"),
        ),
        (Label::Speed, pattern!(r"^(speed|скорость)")),
        (Label::Senses, pattern!(r"^(senses|чувства|восприятие)")),
        (Label::Gear, pattern!(r"^(gear|снаряжение)")),
        (
            Label::Other,
            pattern!(
                r"^(skills|stealth|languages?|proficiency( bonus)?|pb|habitat|environment|treasure"
                r"|source|навыки|языки|бонус мастерства|бм|источник"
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
