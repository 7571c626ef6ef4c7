//! The versions of the protocol.

use crate::json::JsonStr;
use crate::phrases::Phrases;

/// A version of the protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Revision {
    /// The first.
    V2024_11_05,
    /// Adds audio, and is the only one with batches.
    V2025_03_26,
    /// Adds links to resources.
    V2025_06_18,
    /// The last that opens with `initialize`.
    V2025_11_25,
    /// Stateless: each request names its version.
    V2026_07_28,
}

pub(super) const DATES: &Phrases = phrases! {
    Revision::V2024_11_05 => "2024-11-05",
    Revision::V2025_03_26 => "2025-03-26",
    Revision::V2025_06_18 => "2025-06-18",
    Revision::V2025_11_25 => "2025-11-25",
    Revision::V2026_07_28 => "2026-07-28",
};

impl Revision {
    /// Every revision that is served, oldest first.
    pub const ALL: &'static [Self] =
        &[Self::V2024_11_05, Self::V2025_03_26, Self::V2025_06_18, Self::V2025_11_25, Self::V2026_07_28];

    /// The revision with this date.
    pub fn find<'a>(date: impl Into<JsonStr<'a>>) -> Option<Self> {
        Self::ALL.get(DATES.find(&date.into(), 0..Self::ALL.len())?).copied()
    }

    /// The date that names it.
    pub const fn as_str(self) -> &'static str {
        DATES.get(self as usize)
    }

    /// Whether it does without `initialize`.
    #[inline]
    pub const fn is_stateless(self) -> bool {
        matches!(self, Self::V2026_07_28)
    }
}
