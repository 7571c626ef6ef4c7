//! The shortest decimal that reads back as a float, by Giulietti's Schubfach method.
//!
//! Only the powers of ten for everyday magnitudes are tabulated; the rest are computed when met, which
//! saves 9 kB of flash.

/// `digits` × 10^`exponent`. The digits may end in zeros.
pub(super) struct Shortest {
    pub digits: u64,
    pub exponent: i32,
}

#[inline]
pub(super) const fn shortest_f64(value: f64) -> Shortest {
    let bits = value.to_bits();
    shortest(bits & ((1 << 52) - 1), (bits >> 52) as i32 & 0x7ff, 52, 1023)
}

#[inline]
pub(super) const fn shortest_f32(value: f32) -> Shortest {
    let bits = value.to_bits() as u64;
    shortest(bits & ((1 << 23) - 1), (bits >> 23) as i32 & 0xff, 23, 127)
}

#[inline(always)]
const fn shortest(fraction: u64, biased: i32, width: i32, bias: i32) -> Shortest {
    let (mantissa, binary) = match biased {
        0 if fraction == 0 => return Shortest { digits: 0, exponent: 0 },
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
    // Both candidates are worked out, since a branch between them could not be predicted.
    let (down_fits, up_fits) = (lowest <= 4 * round, 4 * round + 40 <= highest);
    let (shorter, is_shorter) = (round + 10 * up_fits as u64, (below >= 10) & (down_fits != up_fits));
    let (down_fits, up_fits) = (lowest <= 4 * below, 4 * below + 4 <= highest);
    let nearer_up = value + (below & 1) > 4 * below + 2;
    let longer = below + (up_fits & !down_fits | (up_fits == down_fits) & nearer_up) as u64;
    Shortest { digits: longer ^ (longer ^ shorter) & (is_shorter as u64).wrapping_neg(), exponent }
}

/// The top word of the product, made odd if anything was cut off.
#[inline]
const fn scale(power: u128, value: u64) -> u64 {
    let product = (power >> 64) * value as u128 + (((power as u64) as u128 * value as u128) >> 64);
    (product >> 64) as u64 | (product as u64 > 1) as u64
}

/// The leading 128 bits of 10^`exponent`, rounded up.
#[inline]
const fn power_of_ten(exponent: i32) -> u128 {
    const EXACT: &[u128; 56] = &{
        let (mut powers, mut five, mut i) = ([0; 56], 1u128, 0);
        while i < powers.len() {
            powers[i] = five << five.leading_zeros();
            five = five.wrapping_mul(5);
            i += 1;
        }
        powers
    };
    if let 0..56 = exponent { EXACT[exponent as usize] } else { distant_power(exponent) }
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
