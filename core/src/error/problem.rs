//! What a problem is made of, for typed decoding and for the validator alike.

use core::fmt::Display;

use super::ErrorKind;
use crate::json::{JsonStr, SyntaxError};

/// One thing wrong with a value. It displays as one line, such as
/// `flights[2].seats: expected at most 9, got 12`.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    /// The kind.
    pub kind: ErrorKind,
    /// Where, as [`Step`](super::Step)s display it. Empty for the whole value.
    pub path: &'a str,
    /// What should have been there.
    pub expected: Expected<'a>,
    /// What was.
    pub found: Found<'a>,
}

/// What should have been there. `'static` ones can be kept in an [`Error`](super::Error).
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Expected<'a> {
    /// The kind says it all.
    Nothing,
    /// A phrase, such as "an integer".
    Text(&'a str),
    /// A number that compares so with this one.
    Number(Comparison, &'a str),
    /// A count that compares so with this one.
    Count(Comparison, usize, Unit),
    /// A string in a format.
    Format(&'a crate::format::Format),
    /// A string that matches a pattern.
    Pattern(&'a str),
    /// One of these keys or strings.
    Names(&'a dyn Names),
    /// One of the items of this JSON array.
    Values(&'a str),
    /// JSON without this fault, which is at this byte.
    Syntax(SyntaxError),
}

/// What was there.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Found<'a> {
    /// Nothing worth showing.
    Nothing,
    /// The text of a well-formed JSON value, or the start of one.
    Json(&'a str),
    /// Any text, to be quoted.
    Text(JsonStr<'a>),
    /// A length.
    Count(usize),
    /// A message that says it all.
    Message(&'a dyn Display),
}

/// How a value must compare with a bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    /// `>=`
    AtLeast,
    /// `>`
    Above,
    /// `<=`
    AtMost,
    /// `<`
    Below,
    /// `==`
    Exactly,
    /// Divisible by it.
    MultipleOf,
}

impl Comparison {
    /// Whether a value that orders so against the bound meets it. Always so for `MultipleOf`.
    #[inline]
    pub const fn admits(self, order: core::cmp::Ordering) -> bool {
        // For each comparison, a bit for greater, equal and less.
        const ADMITTED: u32 = 0o7_2_1_3_4_6;
        ADMITTED >> (3 * self as i32 + order as i32 + 1) & 1 == 1
    }
}

/// What a count counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// Unicode code points.
    Characters,
    /// Bytes of UTF-8.
    Bytes,
    /// Items of an array.
    Items,
    /// Members of an object.
    Keys,
    /// Digits after the point.
    Places,
}

/// A list of allowed keys or strings.
pub trait Names: Sync {
    /// The name at `index`, or `None` past the last.
    fn name(&self, index: usize) -> Option<&str>;
}

impl<T: AsRef<str> + Sync> Names for &[T] {
    fn name(&self, index: usize) -> Option<&str> {
        self.get(index).map(T::as_ref)
    }
}
