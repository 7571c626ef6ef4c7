//! The constraints that meet on one value, from its field, its newtypes and its Rust type.

use super::rule::{Numeral, Test};
use super::{Check, Kind, Object, Rule, Shape};
use crate::constant::equal;
use crate::error::Comparison;

const MOST: usize = 16;

#[derive(Clone, Copy)]
pub(crate) struct Layers {
    tests: [Option<&'static Test>; MOST],
    pub len: usize,
}

/// Two constraints with one keyword, neither of which implies the other.
pub(crate) struct Clash(pub &'static Test);

impl Layers {
    pub const NONE: Self = Self { tests: [None; MOST], len: 0 };

    #[inline]
    pub const fn get(&self, index: usize) -> Option<&'static Test> {
        if index < self.len { self.tests[index] } else { None }
    }

    /// Adds the checks of `rule`, keeping the tighter of any two with one keyword. A clash keeps the earlier.
    #[inline]
    pub const fn add(&mut self, rule: &Rule<'static>) -> Option<Clash> {
        let (mut checks, mut clash) = (rule.checks, None);
        while let [Check(new), rest @ ..] = checks {
            checks = rest;
            let (rank, mut index) = (new.rank(), self.len);
            // Kept in the order of `KEYWORDS`.
            while index > 0
                && let Some(old) = self.tests[index - 1]
                && old.rank() >= rank
            {
                index -= 1;
            }
            match self.tests[index] {
                None => (self.tests[index], self.len) = (Some(new), index + 1),
                Some(old) if old.rank() > rank => {
                    let mut free = self.len;
                    while free > index {
                        (self.tests[free], free) = (self.tests[free - 1], free - 1);
                    }
                    (self.tests[index], self.len) = (Some(new), self.len + 1);
                }
                Some(old) if old.implies(new) => {}
                Some(old) if new.implies(old) => self.tests[index] = Some(new),
                Some(_) => clash = Some(Clash(new)),
            }
        }
        clash
    }

    /// Adds the constraints of `shape`, of its newtypes, and of the map that is flattened into it.
    #[inline]
    pub const fn gather(&mut self, shape: &Shape) {
        self.add(shape.rule);
        let (about, inner) = match shape.kind {
            Kind::Named(link) => (&link.get().about, link.get().shape),
            Kind::Tuple([only]) => (&only.about, only.shape),
            Kind::Object(Object { mut fields, .. }) => loop {
                let [field, rest @ ..] = fields else { return };
                if field.is_flattened() && field.shape.open_part().is_some() {
                    break (&field.about, field.shape);
                }
                fields = rest;
            },
            _ => return,
        };
        self.add(about.rule);
        self.gather(inner);
    }

    #[inline]
    pub const fn with_rank(&self, rank: u8) -> Option<&'static Test> {
        let mut index = 0;
        while let Some(test) = self.get(index) {
            if test.rank() == rank {
                return Some(test);
            }
            index += 1;
        }
        None
    }

    /// The layers that each item starts with.
    #[inline]
    pub const fn items(&self) -> Self {
        let mut items = Self::NONE;
        if let Some(Test::Items(rule)) = self.with_rank(Test::ITEMS) {
            items.add(rule);
        }
        items
    }
}

/// Each keyword, and the attribute that sets it, in the order they are rendered.
const KEYWORDS: [(&str, &str); MOST] = [
    ("enum", "enum_values"),
    ("format", "format"),
    ("minimum", "min"),
    ("exclusiveMinimum", "exclusive_min"),
    ("maximum", "max"),
    ("exclusiveMaximum", "exclusive_max"),
    ("multipleOf", "multiple_of"),
    ("minLength", "min_length"),
    ("maxLength", "max_length"),
    ("pattern", "pattern"),
    ("minItems", "min_items"),
    ("maxItems", "max_items"),
    ("uniqueItems", "unique_items"),
    ("minProperties", "min_keys"),
    ("maxProperties", "max_keys"),
    ("items", "items"),
];

impl Test {
    pub const ITEMS: u8 = 15;

    /// The index of this test's keyword.
    #[inline]
    pub const fn rank(&self) -> u8 {
        use crate::error::Unit;
        match self {
            Self::Values(..) => 0,
            Self::Format(_) | Self::OtherFormat(_) => 1,
            Self::Bound(Comparison::AtLeast, _) => 2,
            Self::Bound(Comparison::Above, _) => 3,
            Self::Bound(Comparison::AtMost, _) => 4,
            Self::Bound(..) => 5,
            Self::MultipleOf(..) => 6,
            Self::Size(Comparison::AtLeast, _, Unit::Characters) => 7,
            Self::Size(_, _, Unit::Characters) => 8,
            Self::Pattern(_) => 9,
            Self::Size(Comparison::AtLeast, _, Unit::Items) => 10,
            Self::Size(_, _, Unit::Items) => 11,
            Self::Unique(_) => 12,
            Self::Size(Comparison::AtLeast, ..) => 13,
            Self::Size(..) => 14,
            Self::Items(_) => Self::ITEMS,
        }
    }

    #[inline]
    pub const fn keyword(&self) -> &'static str {
        KEYWORDS[self.rank() as usize].0
    }

    #[inline]
    pub const fn attribute(&self) -> &'static str {
        KEYWORDS[self.rank() as usize].1
    }

    /// Whether whatever passes this test passes `other`, which has the same keyword.
    #[inline]
    const fn implies(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Bound(Comparison::AtLeast | Comparison::Above, a), Self::Bound(_, b)) => !a.is_below(b),
            (Self::Bound(_, a), Self::Bound(_, b)) => !b.is_below(a),
            (Self::Size(Comparison::AtLeast, a, _), Self::Size(_, b, _)) => *a >= *b,
            (Self::Size(_, a, _), Self::Size(_, b, _)) => *a <= *b,
            (Self::MultipleOf(a, _), Self::MultipleOf(b, _)) => {
                matches!(a.number().is_multiple_of(b.number()), Some(true))
            }
            (Self::Format(a), Self::Format(b)) => equal(a.name(), b.name()),
            (Self::Pattern(a), Self::Pattern(b)) => equal(a.source(), b.source()),
            (Self::OtherFormat(a), Self::OtherFormat(b)) | (Self::Values(a, _), Self::Values(b, _)) => {
                equal(a, b)
            }
            (Self::Unique(_), _) => true,
            _ => false,
        }
    }
}

impl Numeral {
    #[inline]
    pub const fn is_below(&self, other: &Self) -> bool {
        self.float < other.float || self.float == other.float && self.number().compare(other.number()).is_lt()
    }
}
