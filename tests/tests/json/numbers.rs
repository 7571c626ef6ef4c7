//! Numbers are read and written exactly as `std` does, and have the grammar of `serde_json`.

use std::fmt::{Debug, Display, LowerExp};
use std::str::FromStr;

use fastrand::Rng;
use toolschema::{DecodeOwned, Encode, from_str, impl_tool, to_slice};
use toolschema_tests::rounds;

trait Float: DecodeOwned + Encode + serde::Serialize + FromStr<Err: Debug> + LowerExp + Into<f64> + Copy {}
impl Float for f32 {}
impl Float for f64 {}

fn bits(value: impl Into<f64>) -> Option<u64> {
    Some(value.into()).filter(|value| value.is_finite()).map(f64::to_bits)
}

#[track_caller]
fn assert_read<F: Float>(text: &str) {
    assert_eq!(from_str::<F>(text).ok().and_then(bits), bits(text.parse::<F>().unwrap()), "{text}");
}

fn significant(text: &str) -> String {
    text.split('e').next().unwrap().replace(['-', '.'], "").trim_matches('0').into()
}

#[track_caller]
fn assert_written<F: Float>(value: F) {
    let buffer = &mut [0; 40];
    let Ok(text) = to_slice(&value, buffer) else { return assert_eq!(bits(value), None) };
    assert_eq!(bits(text.parse::<F>().unwrap()), bits(value), "{text}");
    assert_eq!(
        significant(text).len(),
        significant(&format!("{value:e}")).len(),
        "{text} is not the shortest"
    );
    serde_json::from_str::<serde::de::IgnoredAny>(text).unwrap();
    assert_eq!(
        significant(text),
        significant(&serde_json::to_string(&value).unwrap()),
        "{text} is not the nearest"
    );
    assert_read::<F>(text);
}

fn digits(rng: &mut Rng, most: usize) -> String {
    let alphabet: &[u8] =
        rng.choice([&b"0123456789"[..], b"0123456789", b"0000000001", b"9999999995"]).unwrap();
    (0..rng.usize(1..=most)).map(|_| char::from(*rng.choice(alphabet).unwrap())).collect()
}

fn decimal(rng: &mut Rng) -> String {
    let most = rng.choice([3, 8, 12, 20, 40]).unwrap();
    let whole = digits(rng, most);
    let whole = Some(whole.trim_start_matches('0')).filter(|whole| !whole.is_empty() && rng.u8(..4) > 0);
    let fraction = if rng.u8(..4) > 0 { format!(".{}", digits(rng, most)) } else { String::new() };
    let exponent = match rng.u8(..6) {
        0 => format!("e{}", rng.i32(-345..320)),
        1 => format!("E{:+03}", rng.i32(-50..45)),
        _ => String::new(),
    };
    format!("{}{}{fraction}{exponent}", if rng.bool() { "-" } else { "" }, whole.unwrap_or("0"))
}

#[test]
fn floats_round_to_nearest() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..rounds(20_000) {
        let text = decimal(&mut rng);
        assert_read::<f64>(&text);
        assert_read::<f32>(&text);
    }
}

#[test]
fn floats_at_and_beside_a_tie() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..rounds(5_000) {
        for mantissa in [f32::MANTISSA_DIGITS, f64::MANTISSA_DIGITS] {
            // An odd number one bit too long, over 2^places, lies halfway between two floats.
            let (odd, places) = (rng.u128(1 << mantissa..2 << mantissa) | 1, rng.usize(..12));
            for digits in [0, 1, 2].map(|step| (odd * 5u128.pow(places as u32) + step - 1).to_string()) {
                let (whole, fraction) = digits.split_at(digits.len() - places);
                let text = if places == 0 { digits.clone() } else { format!("{whole}.{fraction}") };
                assert_read::<f64>(&text);
                assert_read::<f32>(&text);
            }
        }
    }
}

#[test]
fn floats_are_written_in_the_fewest_digits() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..rounds(10_000) {
        let text = decimal(&mut rng);
        assert_written(f64::from_bits(rng.u64(..)));
        assert_written(f32::from_bits(rng.u32(..)));
        assert_written(text.parse::<f64>().unwrap());
        assert_written(text.parse::<f32>().unwrap());
    }
    // The gap below a power of two is half that above it.
    for step in [-1, 0, 1] {
        (0..4096u64).for_each(|high| assert_written(f64::from_bits((high << 52).wrapping_add_signed(step))));
        (0..512u32)
            .for_each(|high| assert_written(f32::from_bits((high << 23).wrapping_add_signed(step as i32))));
    }
}

#[test]
fn integers_of_every_width() {
    fn check<T: DecodeOwned + Encode + FromStr + Display + Debug + PartialEq>(text: &str) {
        let expected = text.parse::<T>().ok();
        assert_eq!(from_str::<T>(text).ok(), expected, "{text}");
        assert_eq!(from_str::<T>(&format!("{text}.00e1")).ok(), format!("{text}0").parse().ok(), "{text}");
        if let Some(value) = expected {
            assert_eq!(to_slice(&value, &mut [0; 40]).unwrap(), value.to_string());
        }
    }
    let mut rng = Rng::with_seed(4);
    let edges = (0..128).map(|bit| 1 << bit).chain((0..39).map(|power| 10u128.pow(power))).chain([0]);
    let edges = edges.flat_map(|edge| [edge.wrapping_sub(1), edge, edge + 1]);
    let random = (0..rounds(2_000)).map(|_| rng.u128(..) >> rng.u32(..128));
    for magnitude in edges.chain(random).filter(|magnitude| *magnitude > 0) {
        for text in [magnitude.to_string(), format!("-{magnitude}")] {
            macro_rules! each {
                ($($type:ty)*) => { $(check::<$type>(&text);)* };
            }
            each!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
        }
    }
}

#[test]
fn the_grammar_is_that_of_serde_json() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..rounds(20_000) {
        let text: String = (0..rng.usize(1..6))
            .map(|_| rng.choice("0011-+.eE ".as_bytes()).map(|byte| char::from(*byte)).unwrap())
            .collect();
        let expected = serde_json::from_str::<f64>(&text).ok();
        assert_eq!(from_str::<f64>(&text).is_ok(), expected.is_some(), "{text}");
        let whole = expected.filter(|value| value.fract() == 0.0 && value.abs() < 9e18);
        assert_eq!(from_str::<i64>(&text).ok(), whole.map(|value| value as i64), "{text}");
    }
}

#[test]
fn the_quick_range_test_matches_exact_bounds() {
    impl_tool! {
        struct Near(#[schema(exclusive_min = -2.5, exclusive_max = 3)] i64);
        struct Far(#[schema(min = 1_073_741_825, max = 4_294_967_296.5)] i64);
        struct Below(#[schema(exclusive_min = -4_294_967_296, max = -1_073_741_825)] i64);
    }
    for edge in [0, 1i64 << 30, 1 << 32] {
        for value in (-5..=5).flat_map(|step| [edge + step, step - edge]) {
            let (text, buffer) = (value.to_string(), &mut [0; 20]);
            let expected = [-2..=2, 1_073_741_825..=1 << 32, -4_294_967_295..=-1_073_741_825]
                .map(|range| range.contains(&value));
            let read = [
                from_str::<Near>(&text).is_ok(),
                from_str::<Far>(&text).is_ok(),
                from_str::<Below>(&text).is_ok(),
            ];
            let written = [
                to_slice(&Near(value), buffer).is_ok(),
                to_slice(&Far(value), buffer).is_ok(),
                to_slice(&Below(value), buffer).is_ok(),
            ];
            assert_eq!((read, written), (expected, expected), "{value}");
        }
    }
}

#[test]
fn bounds_hold_beyond_the_quick_range() {
    impl_tool! {
        struct Capped(#[schema(max = 9_223_372_036_854_775_809)] u64);
        struct Floored(#[schema(min = 4_503_599_627_370_497)] u64);
    }
    for edge in [1u64 << 52, 1 << 63, u64::MAX - 3] {
        for value in edge - 3..=edge + 3 {
            let (text, buffer) = (value.to_string(), &mut [0; 80]);
            let expected = [value <= (1 << 63) + 1, value > 1 << 52];
            let read = [from_str::<Capped>(&text).is_ok(), from_str::<Floored>(&text).is_ok()];
            let written =
                [to_slice(&Capped(value), buffer).is_ok(), to_slice(&Floored(value), buffer).is_ok()];
            assert_eq!((read, written), (expected, expected), "{value}");
        }
    }
    for (text, expected) in
        [("19999999999999999999", None), ("28446744073709551616", None), ("00", None), ("-0", Some(0))]
    {
        assert_eq!(from_str::<u64>(text).ok(), expected, "{text}");
    }
}
