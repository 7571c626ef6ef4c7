//! The shortest decimal that reads back as a float.
//!
//! One multiplication nearly always finds it. The rest go to Giulietti's Schubfach method, which is
//! all that a device has. There, each power of ten is the product of two from short tables, which saves 9 kB.

/// The digits of a decimal, padded with zeros at the end.
pub(super) struct Shortest {
    /// All but the last: 15 or 16 of them, unless the value is zero.
    pub head: u64,
    pub last: u8,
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
        let Some(log @ ..17) = digits.checked_ilog10() else { return Self { head: 0, last: 0, whole: 1 } };
        let padded = digits * POWERS_OF_TEN[16 - log as usize];
        Self { head: padded / 10, last: (padded % 10) as u8, whole: log as i32 + 1 + exponent }
    }
}

#[inline(always)]
pub(super) const fn shortest_f64(value: f64) -> Shortest {
    let (fraction, biased) = (value.to_bits() & ((1 << 52) - 1), (value.to_bits() >> 52) as i32 & 0x7ff);
    match from_one_product(fraction, biased, 52, 1023) {
        Some((head, last, exponent)) => {
            Shortest { head, last, whole: exponent + 16 + (head >= POWERS_OF_TEN[15]) as i32 }
        }
        None => schubfach(fraction, biased, 52, 1023),
    }
}

#[inline(always)]
pub(super) const fn shortest_f32(value: f32) -> Shortest {
    let (fraction, biased) =
        (value.to_bits() as u64 & ((1 << 23) - 1), (value.to_bits() >> 23) as i32 & 0xff);
    match from_one_product(fraction, biased, 23, 127) {
        Some((tens, last, exponent)) => {
            // There are 7 to 9 digits.
            let (digits, is_short) = (10 * tens + last as u64, tens < POWERS_OF_TEN[6]);
            let head = digits * POWERS_OF_TEN[7 + is_short as usize];
            Shortest {
                head,
                last: 0,
                whole: exponent + 8 - is_short as i32 + (tens >= POWERS_OF_TEN[7]) as i32,
            }
        }
        None => schubfach(fraction, biased, 23, 127),
    }
}

/// The power of ten of the last digit needed, for floats that are 2^`binary` apart.
#[inline(always)]
const fn last_place(binary: i32, lopsided: bool) -> i32 {
    (binary * 1_262_611 - if lopsided { 524_031 } else { 0 }) >> 22
}

/// The decimal as its tens, its last digit and that digit's power of ten.
#[inline(always)]
const fn from_one_product(fraction: u64, biased: i32, width: i32, bias: i32) -> Option<(u64, u8, i32)> {
    /// The gaps 2^-1, 2^-2 and so on in tens of their last place, which makes each between 0.1 and 1. They are over
    /// 2^64, and go on for as long as that is exact and even.
    const GAPS: &[u64; 89] = &{
        let (mut gaps, mut i) = ([0; 89], 0);
        while i < gaps.len() {
            let tens = -last_place(-1 - i as i32, false) as u32 - 1;
            gaps[i] = 5u64.pow(tens) << (63 + tens - i as u32);
            i += 1;
        }
        gaps
    };
    let binary = biased - bias - width;
    if crate::SMALL || fraction == 0 || biased == 0 {
        return None;
    }
    let (mantissa, exponent) = (fraction | 1 << width, last_place(binary, false));
    // Beyond the table, the gap is rounded, and the product's fraction may be off by `doubt` even in its tenths.
    let (gap, scaled, doubt) = if let -89..0 = binary {
        let gap = GAPS[(-1 - binary) as usize];
        (gap, mantissa as u128 * gap as u128, 0)
    } else {
        // A gap between 0.1 and 1 needs a shift of at most 3, and saying so makes it a short one.
        let gap = power_of_ten(-exponent - 1) >> (-(binary + binary_exponent(-exponent - 1) + 1) & 3);
        ((gap >> 64) as u64, multiply(gap, mantissa), 64)
    };
    let (tens, rest) = ((scaled >> 64) as u64, scaled as u64);
    // Only an integer within half a gap can do without a last digit. In the table, none is exactly that far away.
    let (beyond, rounds_up) = rest.overflowing_add(gap / 2);
    let units = rest as u128 * 10 + (1 << 63);
    let is_on_edge =
        doubt > 0 && (is_near_zero(beyond, doubt) || is_near_zero(beyond.wrapping_sub(gap), doubt));
    // Or else two last digits may be equally near.
    if is_on_edge || is_near_zero(units as u64, doubt) {
        return None;
    }
    // A mask, since a branch could not be predicted.
    let last = (units >> 64) as u8 & ((beyond >= gap) as u8).wrapping_neg();
    Some((tens + rounds_up as u64, last, exponent))
}

#[inline(always)]
const fn is_near_zero(value: u64, distance: u64) -> bool {
    value.wrapping_add(distance) <= 2 * distance
}

/// The greatest power of two that is at most 10^`exponent`.
#[inline(always)]
pub(crate) const fn binary_exponent(exponent: i32) -> i32 {
    (exponent * 1_741_647) >> 19
}

#[inline(never)]
const fn schubfach(fraction: u64, biased: i32, width: i32, bias: i32) -> Shortest {
    let (mantissa, binary) = match biased {
        0 if fraction == 0 => return Shortest::new(0, 0),
        0 => (fraction, 1 - bias - width),
        _ => (fraction | 1 << width, biased - bias - width),
    };
    // At a power of two, the float below is half as far as the one above.
    let lopsided = fraction == 0 && biased > 1;
    let exponent = last_place(binary, lopsided);
    let shift = binary + binary_exponent(-exponent) + 1;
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
    Shortest::new(longer ^ (longer ^ shorter) & (is_shorter as u64).wrapping_neg(), exponent)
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

/// The leading 128 bits of 10^`exponent`, from -297 to 350, too large by at most 4: Schubfach needs only 126.
#[inline]
pub(crate) const fn power_of_ten(exponent: i32) -> u128 {
    const COUNT: usize = if crate::SMALL { 0 } else { COARSE.len() * STEP };
    const ALL: &[u128; COUNT] = &{
        let (mut powers, mut index) = ([0; COUNT], 0);
        while index < powers.len() {
            (powers[index], index) = (power_at(index), index + 1);
        }
        powers
    };
    let index = (exponent + (STEPS_DOWN * STEP) as i32) as usize;
    if crate::SMALL { power_at(index) } else { ALL[index] }
}

#[inline]
const fn power_at(index: usize) -> u128 {
    const FINE: &[u64; STEP] = &{
        let (mut powers, mut five, mut i) = ([0; STEP], 1u64, 0);
        while i < STEP {
            (powers[i], five, i) = (five << five.leading_zeros(), 5 * five, i + 1);
        }
        powers
    };
    let product = multiply(COARSE[index / STEP], FINE[index % STEP]);
    product + (product & ((product >> 127).wrapping_sub(1))) + 2
}

/// The highest power of five that fits one word.
const STEP: usize = 27;
const STEPS_DOWN: usize = 11;
const LIMBS: usize = 15;

/// The leading 128 bits of every [`STEP`]th power of ten, too large by at most 1, by long arithmetic.
const COARSE: &[u128; 24] = &{
    const FACTOR: u128 = 5u128.pow(STEP as u32);
    let (mut powers, mut falling, mut rising) = ([0; 24], [0; LIMBS], [0; LIMBS]);
    (falling[LIMBS - 1], rising[2]) = (1, 1);
    let mut steps = 0;
    while STEPS_DOWN + steps < powers.len() {
        powers[STEPS_DOWN + steps] = leading_bits(&rising);
        if steps <= STEPS_DOWN {
            powers[STEPS_DOWN - steps] = leading_bits(&falling);
        }
        let (mut remainder, mut carry, mut i) = (0, 0, 0);
        while i < LIMBS {
            let (dividend, product) =
                (remainder << 64 | falling[LIMBS - 1 - i] as u128, rising[i] as u128 * FACTOR + carry);
            (falling[LIMBS - 1 - i], remainder) = ((dividend / FACTOR) as u64, dividend % FACTOR);
            (rising[i], carry, i) = (product as u64, product >> 64, i + 1);
        }
        steps += 1;
    }
    powers
};

const fn leading_bits(mut limbs: &[u64]) -> u128 {
    while let [lower @ .., 0] = limbs {
        limbs = lower;
    }
    let &[.., low, middle, high] = limbs else { panic!("there are too few limbs") };
    let (head, shift) = ((high as u128) << 64 | middle as u128, high.leading_zeros());
    (head << shift | ((low as u128) << shift) >> 64) + 1
}
