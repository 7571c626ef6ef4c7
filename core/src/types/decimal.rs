//! A fixed-point number, read and written without floats or a heap.

use core::fmt;
use core::ops::{Add, Mul, Neg, Sub};
use core::str::FromStr;

use crate::constant::Literal;
use crate::decode::IntegerType;
use crate::json::{Digits, NUMBER_ROOM, Number};
use crate::shape::{Check, Rule, Shape};

/// A number with `PLACES` (at most 18) decimal places, held exactly: money, or a sensor's reading. More places
/// than that are an error, never rounded away. Arithmetic overflows as an `i64`'s does.
///
/// ```
/// use toolschema::{Decimal, Schema};
///
/// let price: Decimal<2> = toolschema::from_str("19.9").unwrap();
/// assert_eq!(price.units(), 1990);
/// assert_eq!((price * 3).to_string(), "59.70");
/// assert_eq!(Decimal::<2>::SCHEMA, r#"{"type":"number","multipleOf":0.01}"#);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Decimal<const PLACES: u32>(i64);

/// Text is not a JSON number that a [`Decimal`] can hold exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseDecimalError(());

const TOO_LARGE: &str = "a number of at most 18 digits";

impl<const PLACES: u32> Decimal<PLACES> {
    /// `units` / 10^`PLACES`.
    pub const fn from_units(units: i64) -> Self {
        Self(units)
    }

    /// The value times 10^`PLACES`.
    pub const fn units(self) -> i64 {
        self.0
    }

    /// The sum, unless it overflows.
    pub fn checked_add(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }

    /// The difference, unless it overflows.
    pub fn checked_sub(self, other: Self) -> Option<Self> {
        self.0.checked_sub(other.0).map(Self)
    }

    /// The product, unless it overflows.
    pub fn checked_mul(self, factor: i64) -> Option<Self> {
        self.0.checked_mul(factor).map(Self)
    }

    fn from_parts((negative, magnitude): (bool, u128)) -> Option<Self> {
        let magnitude = i128::try_from(magnitude).ok()?;
        i64::try_from(if negative { -magnitude } else { magnitude }).ok().map(Self)
    }
}

traits! {
    impl[const PLACES: u32] Decimal<PLACES> {
        shape = &Shape::NUMBER.rule(&Rule::new(&[Check::multiple_of(Literal::F64(1.0 / 10u64.pow(PLACES) as f64))]));
        decode<'de> = |decoder, rule| {
            let units = const { &IntegerType::new(i64::MAX as u128, true, PLACES as u8, [TOO_LARGE; 2]) };
            decoder.integer(rule, units).map(|bits| Self(bits as i64))
        };
        encode = |value, encoder, rule| encoder.fixed(value.0 < 0, value.0.unsigned_abs().into(), PLACES, rule);
    }
}

impl<const PLACES: u32> FromStr for Decimal<PLACES> {
    type Err = ParseDecimalError;

    fn from_str(text: &str) -> Result<Self, ParseDecimalError> {
        Number::new(text)
            .and_then(|number| Self::from_parts(number.scaled(PLACES).ok()?))
            .ok_or(ParseDecimalError(()))
    }
}

impl<const PLACES: u32> fmt::Display for Decimal<PLACES> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut room = [0; NUMBER_ROOM];
        let len = Digits::new(&mut room, false).fixed(self.0.unsigned_abs().into(), PLACES as usize).len;
        f.pad_integral(self.0 >= 0, "", crate::json::as_text(&room, len))
    }
}

impl<const PLACES: u32> fmt::Debug for Decimal<PLACES> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<const PLACES: u32> Add for Decimal<PLACES> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl<const PLACES: u32> Sub for Decimal<PLACES> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl<const PLACES: u32> Neg for Decimal<PLACES> {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl<const PLACES: u32> Mul<i64> for Decimal<PLACES> {
    type Output = Self;

    fn mul(self, factor: i64) -> Self {
        Self(self.0 * factor)
    }
}

impl<const PLACES: u32> core::iter::Sum for Decimal<PLACES> {
    fn sum<I: Iterator<Item = Self>>(values: I) -> Self {
        values.fold(Self(0), Self::add)
    }
}

impl fmt::Display for ParseDecimalError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("not a number that fits the decimal type exactly")
    }
}

impl core::error::Error for ParseDecimalError {}
