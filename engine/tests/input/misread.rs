//! Text that was once taken for something else.

use crate::common::solve;

#[test]
fn nothing_is_misread() {
    oddsmith_testkit::check_cases(include_str!("../cases/misread.jsonl"), solve);
}
