//! Constraints. The same values are rendered into the schema and enforced at run time, so the two cannot drift.

use crate::constant::{Literal, fail};
pub(crate) use crate::decode::{Claim, Claims};
use crate::error::{Comparison, ErrorKind, Expected, Unit};
use crate::format::Format;
use crate::json::repeats::{Exhausted, Sequence, find_repeat};
use crate::json::{JsonStr, NUMBER_ROOM, Number, RawJson, as_text};
use crate::pattern::Pattern;
use crate::{Decoder, Failed};

/// One constraint. Those with much code behind them hold it by pointer, so it is linked only if named.
#[derive(Clone, Copy)]
pub struct Check(pub(crate) Test);

#[derive(Clone, Copy)]
pub(crate) enum Test {
    Bound(Comparison, Numeral),
    MultipleOf(Numeral, fn(Number<'_>, &Numeral) -> bool),
    Size(Comparison, usize, Unit),
    Format(&'static Format),
    /// Advertised here, and enforced by a user's `check`.
    OtherFormat(&'static str),
    Pattern(&'static Pattern),
    /// A JSON array.
    Values(&'static str, &'static Listing),
    Unique(&'static Uniqueness),
    Items(&'static Rule<'static>),
}

/// A number's exact text, and its nearest float.
#[derive(Clone, Copy)]
#[repr(Rust, packed)]
pub(crate) struct Numeral {
    pub float: f64,
    pub bytes: [u8; 26],
    pub len: u8,
}

/// Searches a JSON array.
pub(crate) struct Listing {
    /// Whether it holds this string, or the number with this text.
    holds: fn(&str, &str) -> bool,
    pub respell: fn(&mut Decoder<'_, '_>, &'static str, &str, &mut JsonStr<'_>) -> bool,
}

const LISTING: &Listing = &Listing {
    holds: |json, text| {
        RawJson { text: json }.items().any(|listed| match listed.as_string() {
            Some(listed) => listed == text,
            None => Number { text }.compare(Number { text: listed.text }).is_eq(),
        })
    },
    respell: crate::decode::respell,
};

pub(crate) struct Uniqueness {
    /// Checks the list just read, given where it starts.
    pub check: fn(&mut Decoder<'_, '_>, usize) -> Result<(), Failed>,
    pub find_repeat: fn(Sequence<'_>, usize, &mut usize) -> Result<Option<usize>, Exhausted>,
}

impl Numeral {
    #[inline]
    const fn new(value: Literal) -> Self {
        let mut room = [0; NUMBER_ROOM];
        match (value.spell(&mut room), room.first_chunk()) {
            (Some((len @ ..=26, float)), Some(bytes)) => Self { float, bytes: *bytes, len: len as u8 },
            _ => panic!("a bound must be a finite number of at most 25 digits"),
        }
    }

    const fn text(&self) -> &[u8] {
        if let Some((text, _)) = self.bytes.split_at_checked(self.len as usize) { text } else { &[] }
    }

    fn as_str(&self) -> &str {
        as_text(&self.bytes, self.len.into())
    }

    #[inline]
    pub const fn number(&self) -> Number<'_> {
        Number { text: if let Ok(text) = core::str::from_utf8(self.text()) { text } else { "" } }
    }
}

impl Check {
    /// `minimum`
    #[inline]
    pub const fn min(bound: Literal) -> Self {
        Self(Test::Bound(Comparison::AtLeast, Numeral::new(bound)))
    }

    /// `maximum`
    #[inline]
    pub const fn max(bound: Literal) -> Self {
        Self(Test::Bound(Comparison::AtMost, Numeral::new(bound)))
    }

    /// `exclusiveMinimum`
    #[inline]
    pub const fn exclusive_min(bound: Literal) -> Self {
        Self(Test::Bound(Comparison::Above, Numeral::new(bound)))
    }

    /// `exclusiveMaximum`
    #[inline]
    pub const fn exclusive_max(bound: Literal) -> Self {
        Self(Test::Bound(Comparison::Below, Numeral::new(bound)))
    }

    /// `multipleOf`, judged on the decimal text.
    #[inline]
    pub const fn multiple_of(step: Literal) -> Self {
        Self(Test::MultipleOf(Numeral::new(step), |value, step| {
            value.is_multiple_of(Number { text: step.as_str() }) == Some(true)
        }))
    }

    /// `minLength`, in Unicode code points.
    pub const fn min_length(count: usize) -> Self {
        Self(Test::Size(Comparison::AtLeast, count, Unit::Characters))
    }

    /// `maxLength`, in Unicode code points.
    pub const fn max_length(count: usize) -> Self {
        Self(Test::Size(Comparison::AtMost, count, Unit::Characters))
    }

    /// `minItems`
    pub const fn min_items(count: usize) -> Self {
        Self(Test::Size(Comparison::AtLeast, count, Unit::Items))
    }

    /// `maxItems`
    pub const fn max_items(count: usize) -> Self {
        Self(Test::Size(Comparison::AtMost, count, Unit::Items))
    }

    /// `maxProperties`
    pub const fn max_keys(count: usize) -> Self {
        Self(Test::Size(Comparison::AtMost, count, Unit::Keys))
    }

    /// `format`. One that [`Format::named`] does not know needs a `check` beside it.
    #[inline]
    pub const fn format(name: &'static str) -> Self {
        Self(match Format::named(name) {
            Some(format) => Test::Format(format),
            None => Test::OtherFormat(name),
        })
    }

    /// `pattern`, from [`pattern!`](crate::pattern!).
    pub const fn pattern(pattern: &'static Pattern) -> Self {
        Self(Test::Pattern(pattern))
    }

    /// `enum`, as the compact text of a JSON array of strings or numbers.
    #[inline]
    pub const fn enum_values(json: &'static str) -> Self {
        match json.as_bytes() {
            [b'[', _, .., b']'] => Self(Test::Values(json, LISTING)),
            _ => fail(&["`enum_values` takes a list with at least one value, not ", json]),
        }
    }

    /// `uniqueItems`
    #[inline]
    pub const fn unique_items() -> Self {
        Self(Test::Unique(&Uniqueness { check: crate::decode::refuse_repeated_items, find_repeat }))
    }

    /// Constraints on each item of a list, or each value of a map.
    pub const fn items(rule: &'static Rule<'static>) -> Self {
        Self(Test::Items(rule))
    }
}

/// The constraints on one value, as handed to [`Decode`](crate::Decode) and [`Encode`](crate::Encode).
#[derive(Clone, Copy)]
pub struct Rule<'a> {
    /// An integer, length or count in this range passes every check, so the fast path looks no further.
    /// The range is empty when some check needs more than that.
    min: isize,
    max: isize,
    pub(crate) checks: &'static [Check],
    /// Further constraints, from the field or newtype around this one.
    outer: Option<&'a Rule<'a>>,
    /// Set when an object is shared with a tag or with the struct that it is flattened into.
    pub(crate) claims: Option<&'a Claims<'a>>,
}

/// A broken constraint.
pub(crate) type Breach = (ErrorKind, Expected<'static>);

impl Rule<'static> {
    /// No constraints.
    pub const NONE: &'static Self = &Self::new(&[]);

    /// The rule that all of `checks` hold.
    #[inline]
    pub const fn new(checks: &'static [Check]) -> Self {
        // Integers this small are exact as floats, and fit an `isize`.
        const EXACT: f64 = (1u64 << if isize::BITS < 64 { isize::BITS - 2 } else { 52 }) as f64;
        let (mut min, mut max, mut rest) = (isize::MIN, isize::MAX, checks);
        while let [Check(test), tail @ ..] = rest {
            let (low, high) = match *test {
                Test::Bound(comparison, Numeral { float, .. }) => {
                    let near = if float > EXACT {
                        EXACT
                    } else if float < -EXACT {
                        -EXACT
                    } else {
                        float
                    };
                    let whole = near as isize;
                    let (floor, ceiling) =
                        (whole - (near < whole as f64) as isize, whole + (near > whole as f64) as isize);
                    match comparison {
                        Comparison::AtLeast if float <= EXACT => (ceiling, max),
                        Comparison::Above if float <= EXACT => (floor + 1, max),
                        Comparison::AtMost if float >= -EXACT => (min, floor),
                        Comparison::Below if float >= -EXACT => (min, ceiling - 1),
                        _ => (isize::MAX, isize::MIN),
                    }
                }
                Test::Size(_, count, _) if count > isize::MAX as usize => (isize::MAX, isize::MIN),
                Test::Size(Comparison::AtLeast, count, _) => (count as isize, max),
                Test::Size(_, count, _) => (min, count as isize),
                Test::Items(_) | Test::OtherFormat(_) => (min, max),
                _ => (isize::MAX, isize::MIN),
            };
            (min, max, rest) = (if low > min { low } else { min }, if high < max { high } else { max }, tail);
        }
        Self { min, max, checks, outer: None, claims: None }
    }

    shared! {
        /// This rule and `outer` together.
        pub fn and<'a>(&self, outer: &'a Rule<'a>) -> Rule<'a> {
            if !crate::SMALL && self.checks.is_empty() {
                return *outer;
            }
            let (min, max) = (self.min.max(outer.min), self.max.min(outer.max));
            Rule { min, max, checks: self.checks, outer: Some(outer), claims: outer.claims }
        }
    }
}

impl<'a> Rule<'a> {
    /// No constraints, on an object that is shared.
    #[inline]
    pub(crate) fn sharing(claims: &'a Claims<'a>) -> Self {
        Rule { claims: Some(claims), ..*Rule::NONE }
    }

    /// The first result of `test` over all checks.
    #[inline]
    fn find<T>(&self, mut test: impl FnMut(&'static Test) -> Option<T>) -> Option<T> {
        let mut rule = self;
        loop {
            for Check(check) in rule.checks {
                if let Some(found) = test(check) {
                    return Some(found);
                }
            }
            rule = rule.outer?;
        }
    }

    hot! {
        /// Whether an integer or a count surely passes. If not, ask which check is [`broken`](Self::broken).
        pub(crate) fn admits(&self, value: isize) -> bool {
            (self.min <= value) & (value <= self.max)
        }

        /// [`admits`](Self::admits) for any 64 bits. No bound reaches the ends of an `isize`, so they can stand for
        /// all that is beyond them.
        pub(crate) fn admits_long(&self, negative: bool, magnitude: u64) -> bool {
            let value = isize::try_from(magnitude).unwrap_or(isize::MAX);
            self.admits(if negative { -value } else { value })
        }

        /// Whether a string of so many bytes surely passes: it has between a quarter as many characters and
        /// as many.
        pub(crate) fn admits_text(&self, bytes: usize) -> bool {
            (self.min <= (bytes as isize + 3) >> 2) & (bytes as isize <= self.max)
        }

        /// Whether a string passes every check.
        pub(crate) fn is_met_by(&self, text: &str) -> bool {
            self.admits_text(text.len()) || self.broken(text, 0).is_none()
        }

        /// Whether a float surely passes. Rounding keeps order, so only a tie with a bound needs the exact text.
        pub(crate) fn admits_float(&self, value: f64, round: impl Fn(f64) -> f64) -> bool {
            let doubt = self.find(|test| match test {
                Test::Bound(Comparison::AtLeast | Comparison::Above, bound) if value > round(bound.float) => None,
                Test::Bound(Comparison::AtMost | Comparison::Below, bound) if value < round(bound.float) => None,
                _ => Some(()),
            });
            doubt.is_none()
        }
    }

    shared! {
        /// The rule for each item.
        pub(crate) fn items(&self) -> &'static Rule<'static> {
            self.find(|test| if let Test::Items(rule) = test { Some(*rule) } else { None }).unwrap_or(Rule::NONE)
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.find(Some).is_none()
    }

    pub(crate) fn uniqueness(&self) -> Option<&'static Uniqueness> {
        self.find(|test| if let Test::Unique(unique) = test { Some(*unique) } else { None })
    }

    /// The first check that a value breaks. `text` is a string's value or a number's spelling, and `count` is
    /// how many items or members it has; declarations are verified to have only checks that suit their type.
    #[inline(never)]
    pub(crate) fn broken(&self, text: &str, count: usize) -> Option<&'static Test> {
        self.find(|test| (!test.passes(text, count)).then_some(test))
    }

    /// An exclusive bound that a float within it was rounded onto.
    pub(crate) fn broken_by_rounding(&self, value: f64, round: fn(f64) -> f64) -> Option<&'static Test> {
        self.find(|test| {
            matches!(test, Test::Bound(Comparison::Above | Comparison::Below, bound) if value == round(bound.float)).then_some(test)
        })
    }
}

impl Test {
    hot! {
        fn passes(&self, text: &str, count: usize) -> bool {
            let (comparison, order) = match *self {
                Self::Bound(comparison, ref bound) => (comparison, Number { text }.compare_with(bound.text()).cmp(&0)),
                Self::Size(Comparison::AtMost, most, _) if !crate::SMALL && text.len() + count <= most => return true,
                Self::Size(comparison, bound, _) => (comparison, (characters(text) + count).cmp(&bound)),
                Self::MultipleOf(ref step, divides) => return divides(Number { text }, step),
                Self::Format(format) => return format.accepts(text),
                Self::Pattern(pattern) => return pattern.is_match(text),
                Self::Values(json, listing) => return (listing.holds)(json, text),
                Self::OtherFormat(_) | Self::Unique(_) | Self::Items(_) => return true,
            };
            comparison.admits(order)
        }
    }

    /// The kind of problem that breaking it is.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Size(..) => ErrorKind::WrongLength,
            Self::Format(_) => ErrorKind::WrongFormat,
            Self::Pattern(_) => ErrorKind::PatternMismatch,
            Self::Values(..) => ErrorKind::UnknownVariant,
            _ => ErrorKind::OutOfRange,
        }
    }

    /// What it asks for.
    #[inline(never)]
    pub fn expected(&'static self) -> Expected<'static> {
        match *self {
            Self::Bound(_, ref number) | Self::MultipleOf(ref number, _) => {
                let comparison =
                    if let Self::Bound(comparison, _) = *self { comparison } else { Comparison::MultipleOf };
                Expected::Number(comparison, number.as_str())
            }
            Self::Size(comparison, bound, unit) => Expected::Count(comparison, bound, unit),
            Self::Format(format) => Expected::Format(format),
            Self::Pattern(pattern) => Expected::Pattern(pattern.source()),
            Self::Values(json, _) => Expected::Values(json),
            Self::OtherFormat(_) | Self::Unique(_) | Self::Items(_) => Expected::Nothing,
        }
    }
}

/// `chars().count()` is a kilobyte of flash.
#[inline(never)]
pub(crate) const fn characters(text: &str) -> usize {
    let (mut bytes, mut count) = (text.as_bytes(), 0);
    while let [byte, rest @ ..] = bytes {
        (bytes, count) = (rest, count + (*byte as i8 >= -0x40) as usize);
    }
    count
}
