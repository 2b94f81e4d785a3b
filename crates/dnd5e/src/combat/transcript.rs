//! A fight in words, roll by roll.

use oddsmith_core::Phrase;

use crate::{fighter::GreatWeapon, rules::Pool};

/// A transcript ends once it has this many lines.
const MAX_LINES: usize = 500;

/// Whether a fight is written down. With `()` it is not, and the compiler leaves the words out.
pub(crate) trait Log {
    fn transcript(&mut self) -> Option<&mut Transcript>;
}

impl Log for () {
    #[inline(always)]
    fn transcript(&mut self) -> Option<&mut Transcript> {
        None
    }
}

impl Log for Transcript {
    fn transcript(&mut self) -> Option<&mut Transcript> {
        (!self.is_cut()).then_some(self)
    }
}

#[derive(Default)]
pub(crate) struct Transcript {
    pub(crate) lines: Vec<Line>,
    /// The faces rolled since the last pool was written down.
    faces: Vec<i32>,
    /// The last test of a d20, such as `d20 [14] + 5 = 19`.
    pub(super) test: String,
    /// The dice of the last damage or healing, such as `2d6 [3, 5] + 4`.
    pub(super) dice: String,
}

pub(crate) struct Line {
    pub(crate) round: u32,
    /// The side of the creature that the line is about.
    pub(crate) side: usize,
    /// The creature whose hit points the line may have changed.
    pub(crate) target: Option<usize>,
    pub(crate) text: Phrase,
    /// Every creature's hit points afterwards.
    pub(crate) hp: Vec<i32>,
}

impl Transcript {
    /// Whether the fight went on past the last line.
    pub(crate) fn is_cut(&self) -> bool {
        self.lines.len() >= MAX_LINES
    }

    pub(super) fn face(&mut self, face: i32) {
        self.faces.push(face);
    }

    pub(super) fn begin_test(&mut self, bonus: i32) {
        self.test = format!("d20 {:?}", std::mem::take(&mut self.faces));
        if bonus != 0 {
            self.test += &signed(bonus);
        }
    }

    pub(super) fn add_to_test(&mut self, pool: &Pool) {
        let term = self.term(pool);
        self.test += &term;
    }

    pub(super) fn end_test(&mut self, total: i32) {
        self.test += &format!(" = {total}");
    }

    pub(super) fn begin_dice(&mut self) {
        self.dice.clear();
    }

    pub(super) fn add_to_dice(&mut self, pool: &Pool) {
        let term = self.term(pool);
        self.dice += &term;
    }

    /// The dice as they fell, and their `sum` if less or more than that was `taken`.
    pub(super) fn dice(&self, sum: i32, taken: i32) -> String {
        let dice = self.dice.trim_start_matches([' ', '+']);
        match dice {
            "" => "0".to_owned(),
            _ if sum == taken => dice.to_owned(),
            _ => format!("{dice} = {sum}"),
        }
    }

    fn term(&mut self, pool: &Pool) -> String {
        let (count, faces) = (signed(pool.count), std::mem::take(&mut self.faces));
        let faces = shown(pool, &faces);
        match (pool.sides, pool.factor) {
            (None, _) if pool.count == 0 => String::new(),
            (None, _) => count,
            (Some(sides), 1) => format!("{count}d{sides} {faces}"),
            (Some(sides), factor) => format!("{count}d{sides} {faces} × {factor}"),
        }
    }
}

/// A pool's faces. A die that was replaced shows as `1→5`, and several tries as `max([…], […])`.
fn shown(pool: &Pool, faces: &[i32]) -> String {
    let (mut faces, mut dice) = (faces.iter(), Vec::new());
    while let Some(face) = faces.next() {
        dice.push(match (face, pool.great_weapon) {
            (1 | 2, Some(GreatWeapon::Reroll)) => {
                format!("{face}→{}", faces.next().unwrap_or(face))
            }
            (1 | 2, Some(GreatWeapon::AtLeastThree)) => format!("{face}→3"),
            _ => face.to_string(),
        });
    }
    let tries = dice.chunks(pool.count.unsigned_abs().max(1) as usize);
    let tries: Vec<String> = tries.map(|dice| format!("[{}]", dice.join(", "))).collect();
    if tries.len() > 1 { format!("max({})", tries.join(", ")) } else { tries.concat() }
}

fn signed(amount: i32) -> String {
    format!(" {} {}", if amount < 0 { '−' } else { '+' }, amount.abs())
}
