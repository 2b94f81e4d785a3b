//! Challenge ratings.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const NAMES: [&str; 34] = [
    "0", "1/8", "1/4", "1/2", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13",
    "14", "15", "16", "17", "18", "19", "20", "21", "22", "23", "24", "25", "26", "27", "28", "29",
    "30",
];

const XP: [u32; 34] = [
    10, 25, 50, 100, 200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900, 7_200, 8_400,
    10_000, 11_500, 13_000, 15_000, 18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000,
    75_000, 90_000, 105_000, 120_000, 135_000, 155_000,
];

/// A challenge rating: 0, 1/8, 1/4, 1/2, or 1 to 30.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Challenge(usize);

impl Challenge {
    /// Every rating, from the lowest.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..NAMES.len()).map(Self)
    }

    /// The rating, rounded down.
    pub fn whole(self) -> u8 {
        self.0.saturating_sub(3) as u8
    }

    /// The experience points that a creature of this rating is worth.
    pub fn xp(self) -> u32 {
        XP[self.0]
    }
}

impl FromStr for Challenge {
    type Err = strum::ParseError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let name = match text.trim() {
            "0.125" | "0,125" | "⅛" => "1/8",
            "0.25" | "0,25" | "¼" => "1/4",
            "0.5" | "0,5" | "½" => "1/2",
            name => name.trim_end_matches(".0"),
        };
        let index = NAMES.iter().position(|known| *known == name);
        index.map(Self).ok_or(strum::ParseError::VariantNotFound)
    }
}

impl fmt::Display for Challenge {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(NAMES[self.0])
    }
}

impl Serialize for Challenge {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Challenge {
    fn deserialize<D: Deserializer<'de>>(given: D) -> Result<Self, D::Error> {
        let text = String::deserialize(given)?;
        text.parse().map_err(|_| de::Error::unknown_variant(&text, &NAMES))
    }
}
