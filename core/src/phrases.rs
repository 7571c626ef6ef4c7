//! Text for each variant of an enum, at two bytes a variant. A `match` takes eight, and a copy for each caller.

use crate::json::scan;

/// Texts laid end to end.
pub(crate) struct Phrases {
    pub text: &'static str,
    /// Where each one ends.
    pub ends: &'static [u16],
}

impl Phrases {
    shared! {
        /// The text for the variant with this discriminant.
        pub const fn get(&self, index: usize) -> &'static str {
            match self.ends.split_at_checked(index + 1) {
                Some(([.., start, end], _)) => scan::slice(self.text, *start as usize, *end as usize),
                Some(([end], _)) => scan::slice(self.text, 0, *end as usize),
                _ => "",
            }
        }
    }

    /// The discriminant, among these, of the variant whose text is `text`.
    #[cfg(feature = "mcp")]
    #[inline(never)]
    pub fn find(&self, text: &crate::json::JsonStr<'_>, mut among: core::ops::Range<usize>) -> Option<usize> {
        among.find(|&index| *text == self.get(index))
    }
}

/// Takes each variant's discriminant and the length of its text.
pub(crate) const fn ends<const N: usize>(variants: [(usize, usize); N]) -> [u16; N] {
    let (mut ends, mut end, mut index) = ([0; N], 0, 0);
    while index < N {
        assert!(variants[index].0 == index, "list the variants in their order");
        end += variants[index].1 as u16;
        ends[index] = end;
        index += 1;
    }
    ends
}

/// A `&'static Phrases`, written like a `match` that has every variant in order.
macro_rules! phrases {
    ($($variant:path => $text:literal,)*) => {
        const {
            _ = |variant| match variant { $($variant)|* => {} };
            &$crate::phrases::Phrases {
                text: concat!($($text),*),
                ends: &const { $crate::phrases::ends([$(($variant as usize, $text.len())),*]) },
            }
        }
    };
}
