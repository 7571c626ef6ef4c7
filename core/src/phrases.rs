//! Text for each variant of an enum, at two bytes a variant. A `match` takes eight, and a copy for each caller.

use crate::json::scan;

/// Texts laid end to end.
pub(crate) struct Phrases {
    pub text: &'static str,
    /// Where each one ends.
    pub ends: &'static [u16],
}

impl Phrases {
    #[inline]
    const fn span(&self, index: usize) -> (usize, usize) {
        match self.ends.split_at_checked(index + 1) {
            Some(([.., start, end], _)) => (*start as usize, *end as usize),
            Some(([end], _)) => (0, *end as usize),
            _ => (0, 0),
        }
    }

    shared! {
        /// The text for the variant with this discriminant.
        pub const fn get(&self, index: usize) -> &'static str {
            let (start, end) = self.span(index);
            scan::slice(self.text, start, end)
        }

        /// The discriminant, among these, of the variant whose text is `text`.
        #[cfg(feature = "mcp")]
        pub fn find(&self, text: &crate::json::JsonStr<'_>, mut among: core::ops::Range<usize>) -> Option<usize> {
            among.find(|&index| {
                let (start, end) = self.span(index);
                let may_match = crate::SMALL || text.is_escaped() || text.raw().len() == end - start;
                may_match && *text == self.get(index)
            })
        }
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
