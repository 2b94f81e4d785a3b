//! Numbers as people type and paste them.

use oddsmith_engine::numbers::{
    Kind::{Decimal, Fraction, Whole},
    parse,
};
use proptest::{prelude::*, sample::select};

use crate::common::seeded;

#[test]
fn every_usual_spelling_is_read() {
    for (text, kind, want) in [
        ("1,5", Decimal, 1.5),
        ("1.5", Decimal, 1.5),
        (".5", Decimal, 0.5),
        ("5.", Decimal, 5.0),
        ("007", Whole, 7.0),
        ("0,125", Decimal, 0.125),
        ("1.125", Decimal, 1.125),
        ("1 000,5", Decimal, 1_000.5),
        ("1,000.5", Decimal, 1_000.5),
        ("1.000,5", Decimal, 1_000.5),
        ("25%", Decimal, 25.0),
        ("25 %", Fraction, 0.25),
        ("1,125", Fraction, 1.125),
        ("1 000", Whole, 1_000.0),
        ("1\u{a0}000\u{202f}000", Whole, 1e6),
        ("1,000", Whole, 1_000.0),
        ("1,000,000", Whole, 1e6),
        ("1e6", Whole, 1e6),
        ("5.0", Whole, 5.0),
        (" +3 ", Whole, 3.0),
        ("−2", Whole, -2.0),
    ] {
        assert_eq!(parse(text, kind), Ok(want), "{text}");
    }
}

#[test]
fn nothing_is_guessed() {
    let refusal = |text, kind| parse(text, kind).unwrap_err().code;
    assert_eq!(refusal("1,000", Decimal), "refusal.ambiguous_number");
    assert_eq!(refusal("1.000", Whole), "refusal.ambiguous_number");
    assert_eq!(refusal("1,5", Whole), "refusal.not_whole");
    for text in ["", "-", ".", "%", "1 2", "1,2,3", "--1", "1e", "1e999", "NaN", "inf", "0x10"] {
        assert_eq!(refusal(text, Decimal), "refusal.not_a_number", "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(3_000))]

    #[test]
    fn any_text_is_refused_or_finite(
        text in prop_oneof![".{0,12}", "[-+−0-9., e%']{0,9}"],
        kind in select(vec![Whole, Decimal, Fraction]),
    ) {
        if let Ok(number) = parse(&text, kind) {
            prop_assert!(number.is_finite() && (kind != Whole || number.fract() == 0.0));
        }
    }

    #[test]
    fn a_number_as_a_program_writes_it_is_read_exactly(number in -1e12..1e12_f64, whole: i32) {
        prop_assert_eq!(parse(&number.to_string(), Decimal), Ok(number));
        prop_assert_eq!(parse(&whole.to_string(), Whole), Ok(whole.into()));
    }

    #[test]
    fn any_digits_are_rounded_as_the_standard_library_does(
        text in r"-?0{0,3}[0-9]{0,25}\.[0-9]{1,25}(e[-+]?[0-9]{1,3})?",
    ) {
        let want = text.parse().ok().filter(|number: &f64| number.is_finite());
        prop_assert_eq!(parse(&text, Decimal).ok(), want);
    }
}
