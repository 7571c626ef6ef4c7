//! The shortest decimal that reads back as a float.
//!
//! One multiplication settles nearly every value. What that leaves in doubt goes
//! to Giulietti's Schubfach method, which is all that a device has. Only the powers of ten for everyday magnitudes
//! are tabulated; the rest are computed when met, which saves 9 kB.

/// A decimal of 17 digits, padded with zeros at the end.
pub(super) struct Shortest {
    /// Only for zero is the first digit 0.
    pub digits: u64,
    /// How many digits come before the point.
    pub whole: i32,
}

const POWERS_OF_TEN: [u64; 17] = {
    let (mut powers, mut i) = ([1; 17], 1);
    while i < powers.len() {
        powers[i] = powers[i - 1] * 10;
        i += 1;
    }
    powers
};

impl Shortest {
    /// `digits` × 10^`exponent`.
    #[inline]
    const fn new(digits: u64, exponent: i32) -> Self {
        match digits.checked_ilog10() {
            Some(log @ ..17) => {
                Self { digits: digits * POWERS_OF_TEN[16 - log as usize], whole: log as i32 + 1 + exponent }
            }
            _ => Self { digits: 0, whole: 1 },
        }
    }
}

#[inline(always)]
pub(super) const fn shortest_f64(value: f64) -> Shortest {
    let (fraction, biased) = (value.to_bits() & ((1 << 52) - 1), (value.to_bits() >> 52) as i32 & 0x7ff);
    let Some((digits, exponent)) = estimate(fraction, biased, 52, 1023) else {
        return schubfach(fraction, biased, 52, 1023);
    };
    // There are 16 or 17 digits. A mask chooses, since a branch could not be predicted.
    let is_short = (digits.wrapping_sub(POWERS_OF_TEN[16]) as i64) >> 63;
    Shortest { digits: digits + ((9 * digits) & is_short as u64), whole: exponent + 17 + is_short as i32 }
}

#[inline(always)]
pub(super) const fn shortest_f32(value: f32) -> Shortest {
    let (fraction, biased) =
        (value.to_bits() as u64 & ((1 << 23) - 1), (value.to_bits() >> 23) as i32 & 0xff);
    match estimate(fraction, biased, 23, 127) {
        Some((digits, exponent)) => Shortest::new(digits, exponent),
        None => schubfach(fraction, biased, 23, 127),
    }
}

/// The decimal as digits and a power of ten, unless the value is a power of two, subnormal or too near
/// a tie for the precision used.
#[inline(always)]
const fn estimate(fraction: u64, biased: i32, width: i32, bias: i32) -> Option<(u64, i32)> {
    /// Well above the error in `rest` and `reach`, which is under 2 each, even when multiplied by ten.
    const DOUBT: u64 = 64;
    const fn is_near(a: u64, b: u64) -> bool {
        a.wrapping_sub(b).wrapping_add(DOUBT) <= 2 * DOUBT
    }

    if crate::SMALL || fraction == 0 || biased == 0 {
        return None;
    }
    // In tens of the last place, neighbouring floats are between 0.1 and 1 apart, so at most one integer is in reach.
    let binary = biased - bias - width;
    let exponent = (binary * 1_262_611) >> 22;
    let shift = binary + (((-exponent - 1) * 1_741_647) >> 19) + 5;
    let power = rough_power_of_ten(-exponent - 1);
    let scaled = multiply(power, (fraction | 1 << width) << shift);
    // `rest` is the fraction, and `reach` half the gap between floats, both over 2^64.
    let (tens, rest, reach) =
        ((scaled >> 68) as u64, (scaled >> 4) as u64, (power >> 64) as u64 >> (5 - shift));
    let units = rest as u128 * 10 + (1 << 63);
    if is_near(rest, reach) || is_near(rest.wrapping_neg(), reach) || is_near(units as u64, 0) {
        return None;
    }
    let (beyond, rounds_up) = rest.overflowing_add(reach);
    let needs_unit = ((beyond >= 2 * reach) as u64).wrapping_neg();
    Some((10 * (tens + rounds_up as u64) + ((units >> 64) as u64 & needs_unit), exponent))
}

#[cold]
#[inline(never)]
const fn schubfach(fraction: u64, biased: i32, width: i32, bias: i32) -> Shortest {
    let (mantissa, binary) = match biased {
        0 if fraction == 0 => return Shortest::new(0, 0),
        0 => (fraction, 1 - bias - width),
        _ => (fraction | 1 << width, biased - bias - width),
    };
    // At a power of two, the float below is half as far as the one above.
    let lopsided = fraction == 0 && biased > 1;
    let exponent = (binary * 1_262_611 - if lopsided { 524_031 } else { 0 }) >> 22;
    let shift = binary + ((-exponent * 1_741_647) >> 19) + 1;
    let power = power_of_ten(-exponent);

    // In quarters of the last decimal place: the value, and the range that rounds to it.
    let open = mantissa & 1;
    let value = scale(power, (4 * mantissa) << shift);
    let lowest = scale(power, (4 * mantissa - 2 + lopsided as u64) << shift) + open;
    let highest = scale(power, (4 * mantissa + 2) << shift) - open;

    let below = value / 4;
    let round = below / 10 * 10;
    let (down_fits, up_fits) = (lowest <= 4 * round, 4 * round + 40 <= highest);
    if below >= 10 && down_fits != up_fits {
        return Shortest::new(round + 10 * up_fits as u64, exponent);
    }
    let (down_fits, up_fits) = (lowest <= 4 * below, 4 * below + 4 <= highest);
    let is_up = if down_fits == up_fits { value + (below & 1) > 4 * below + 2 } else { up_fits };
    Shortest::new(below + is_up as u64, exponent)
}

/// The top two words of the product.
#[inline]
const fn multiply(power: u128, value: u64) -> u128 {
    (power >> 64) * value as u128 + (((power as u64) as u128 * value as u128) >> 64)
}

/// The top word of the product, made odd if anything was cut off.
#[inline]
const fn scale(power: u128, value: u64) -> u64 {
    let product = multiply(power, value);
    (product >> 64) as u64 | (product as u64 > 1) as u64
}

/// The powers of ten that 128 bits hold exactly, shifted to the top.
const EXACT: &[u128; 56] = &{
    let (mut powers, mut five, mut i) = ([0; 56], 1u128, 0);
    while i < powers.len() {
        powers[i] = five << five.leading_zeros();
        five = five.wrapping_mul(5);
        i += 1;
    }
    powers
};

/// The leading 128 bits of 10^`exponent`, rounded up.
#[inline]
const fn power_of_ten(exponent: i32) -> u128 {
    if let 0..56 = exponent { EXACT[exponent as usize] } else { distant_power(exponent) }
}

/// As [`power_of_ten`], but the last two bits may be wrong.
#[inline(always)]
const fn rough_power_of_ten(exponent: i32) -> u128 {
    /// Powers below this fit one word.
    const STEP: usize = 28;
    const LOWEST: i32 = -11 * STEP as i32;
    const STEPS: &[u128; 23] = &{
        let (mut powers, mut i) = ([0; 23], 0);
        while i < powers.len() {
            powers[i] = power_of_ten(LOWEST + (i * STEP) as i32);
            i += 1;
        }
        powers
    };
    if let 0..56 = exponent {
        return EXACT[exponent as usize];
    }
    let index = (exponent - LOWEST) as usize;
    let product = multiply(STEPS[index / STEP], (EXACT[index % STEP] >> 64) as u64);
    product << product.leading_zeros()
}

#[cold]
const fn distant_power(exponent: i32) -> u128 {
    const LIMBS: usize = 15;
    let mut limbs = [0u64; LIMBS];
    limbs[if exponent < 0 { LIMBS - 1 } else { 1 }] = 1;
    let mut left = exponent.unsigned_abs();
    while left > 0 {
        let step = if left < 27 { left } else { 27 };
        let (factor, mut carry, mut i) = (5u64.pow(step) as u128, 0u128, 0);
        while i < LIMBS {
            if exponent < 0 {
                let dividend = carry << 64 | limbs[LIMBS - 1 - i] as u128;
                (limbs[LIMBS - 1 - i], carry) = ((dividend / factor) as u64, dividend % factor);
            } else {
                let product = limbs[i] as u128 * factor + carry;
                (limbs[i], carry) = (product as u64, product >> 64);
            }
            i += 1;
        }
        left -= step;
    }
    let mut top = LIMBS - 1;
    while top > 2 && limbs[top] == 0 {
        top -= 1;
    }
    let shift = limbs[top].leading_zeros();
    let head = (limbs[top] as u128) << 64 | limbs[top - 1] as u128;
    (head << shift | ((limbs[top - 2] as u128) << shift) >> 64) + 1
}
