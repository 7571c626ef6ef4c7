//! Booleans and numbers, in any spelling.

use super::{Cursor, Decoder, Failed, Flaw, Float, Sort};
use crate::ErrorKind;
use crate::SMALL;
use crate::json::{Inexact, Limbs, Number, join, split};
use crate::shape::Rule;

/// What the exact path needs to know of a Rust type that holds an integer.
pub(crate) struct IntegerType {
    /// How many bits its greatest value has.
    bits: u8,
    /// Its range, as far as an `isize` reaches. For a fixed-point type, only zero is also its own integer.
    pub quick: [isize; 2],
    signed: bool,
    /// For a fixed-point type, the integer is the value times ten to this power.
    places: u8,
    /// What was expected of a value that is too high, and of one too low.
    limits: [&'static str; 2],
}

impl IntegerType {
    pub const fn new(max: u128, signed: bool, places: u8, limits: [&'static str; 2]) -> Self {
        let high = if places > 0 {
            0
        } else if max < isize::MAX as u128 {
            max as isize
        } else {
            isize::MAX
        };
        Self {
            bits: max.count_ones() as u8,
            quick: [if signed && places == 0 { !high } else { 0 }, high],
            signed,
            places,
            limits,
        }
    }

    /// Turns a magnitude into two's complement, and says whether this type holds it.
    #[inline(never)]
    fn give_sign(&self, limbs: &mut Limbs, negative: bool) -> bool {
        // Less one, a negative number's magnitude is its complement, and has the same range as the others.
        let (mut borrow, mut excess, mut bits) = (negative, 0, u32::from(self.bits));
        for limb in limbs {
            (*limb, borrow) = limb.overflowing_sub(borrow.into());
            (excess, bits) = (excess | limb.unbounded_shr(bits), bits.saturating_sub(32));
            *limb ^= u32::from(negative).wrapping_neg();
        }
        excess == 0 && (self.signed || !negative)
    }
}

impl<'de> Decoder<'de, '_> {
    pub(crate) fn boolean(&mut self) -> Result<bool, Failed> {
        self.reader.peek();
        self.reader
            .boolean()
            .map_or_else(|| self.quoted_scalar(Sort::Boolean).map(|text| text.len() == "true".len()), Ok)
    }

    #[inline]
    fn unchecked_number(&mut self, expected: Sort) -> Result<Number<'de>, Failed> {
        if let b'-' | b'0'..=b'9' = self.reader.peek() {
            let result = self.reader.known_number();
            return self.syntax(result);
        }
        self.quoted_scalar(expected).map(|text| Number { text })
    }

    /// Reads a number that meets `rule`, with every digit.
    pub fn number(&mut self, rule: &Rule<'_>) -> Result<Number<'de>, Failed> {
        let number = self.unchecked_number(Sort::Number)?;
        self.check(rule, number.text, 0).map(|()| number)
    }

    /// Reads an integer or a fixed-point number in any spelling, and returns its two's complement.
    #[inline]
    pub(crate) fn integer(&mut self, rule: &Rule<'_>, integer: &'static IntegerType) -> Result<u128, Failed> {
        self.any_integer(rule, integer).map(join)
    }

    #[inline(never)]
    fn any_integer(&mut self, rule: &Rule<'_>, integer: &'static IntegerType) -> Result<Limbs, Failed> {
        // A device has the quick reading once, here, and not once for each type.
        if SMALL && let Some(value) = self.quick_integer(rule, integer) {
            return Ok(split(value as u128));
        }
        let mut limbs = [0; 4];
        self.exact_integer(rule, integer, &mut limbs).map(|()| limbs)
    }

    #[inline(never)]
    fn quick_integer(&mut self, rule: &Rule<'_>, integer: &IntegerType) -> Option<isize> {
        let mut cursor = self.cursor();
        cursor.integer(rule, &integer.quick).inspect(|_| self.catch_up(&cursor))
    }

    #[inline(never)]
    fn exact_integer(
        &mut self,
        rule: &Rule<'_>,
        integer: &'static IntegerType,
        limbs: &mut Limbs,
    ) -> Result<(), Failed> {
        let number = self.unchecked_number(if integer.places == 0 { Sort::Integer } else { Sort::Number })?;
        // What comes here on a host is most often a plain integer in quotes.
        if !SMALL
            && let Some(value) =
                (Cursor { text: "", rest: number.text.as_bytes() }).integer(rule, &integer.quick)
        {
            *limbs = split(value as u128);
            return Ok(());
        }
        let (negative, inexact) = number.scale_into(integer.places.into(), limbs);
        if inexact == Some(Inexact::Fraction) {
            return Err(self.report(if integer.places == 0 {
                Flaw::Not(Sort::Integer)
            } else {
                Flaw::TooManyPlaces(integer.places)
            }));
        }
        self.check(rule, number.text, 0)?;
        if inexact.is_none() && integer.give_sign(limbs, negative) {
            return Ok(());
        }
        Err(self.report(Flaw::Unlike(ErrorKind::OutOfRange, &integer.limits[usize::from(negative)])))
    }

    #[cold]
    pub(crate) fn out_of_range(&mut self, expected: &'static &'static str) -> Failed {
        self.report(Flaw::Unlike(ErrorKind::OutOfRange, expected))
    }

    #[inline(never)]
    pub(crate) fn float<F: Float>(&mut self, rule: &Rule<'_>) -> Result<F, Failed> {
        let number = self.number(rule)?;
        match number.nearest::<F>() {
            Some(value) if value.into().is_finite() => {
                match rule.broken_by_rounding(value.into(), F::round) {
                    Some(test) => Err(self.report(Flaw::Broken(test, 0))),
                    None => Ok(value),
                }
            }
            _ => Err(self.out_of_range(&F::TOO_LARGE)),
        }
    }
}
