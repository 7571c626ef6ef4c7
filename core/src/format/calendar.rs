//! Dates, times and durations (RFC 3339).

const MINUTES_PER_DAY: u32 = 24 * 60;

/// The value of two digits; above 99 if either is not one.
#[inline]
const fn pair(tens: u8, ones: u8) -> u32 {
    let (tens, ones) = (tens.wrapping_sub(b'0'), ones.wrapping_sub(b'0'));
    if tens > 9 || ones > 9 { 100 } else { tens as u32 * 10 + ones as u32 }
}

/// What follows one or more digits.
#[inline]
const fn after_digits(mut text: &[u8]) -> Option<&[u8]> {
    let length = text.len();
    while let [b'0'..=b'9', rest @ ..] = text {
        text = rest;
    }
    if text.len() < length { Some(text) } else { None }
}

#[inline]
pub(super) const fn date(text: &[u8]) -> bool {
    const DAYS: [u8; 13] = [0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let &[c1, c2, y1, y2, b'-', m1, m2, b'-', d1, d2] = text else { return false };
    let (century, year, month, day) = (pair(c1, c2), pair(y1, y2), pair(m1, m2), pair(d1, d2));
    if century > 99 || year > 99 || month > 12 || day == 0 {
        return false;
    }
    day <= DAYS[month as usize] as u32
        || (month == 2 && day == 29 && (if year == 0 { century } else { year }) & 3 == 0)
}

/// Minutes since midnight.
#[inline]
const fn clock(hour: u32, minute: u32) -> Option<u32> {
    if hour < 24 && minute < 60 { Some(hour * 60 + minute) } else { None }
}

#[inline]
pub(super) const fn time(text: &[u8]) -> bool {
    let &[h1, h2, b':', m1, m2, b':', s1, s2, ref rest @ ..] = text else { return false };
    let Some(local) = clock(pair(h1, h2), pair(m1, m2)) else { return false };
    let zone = match rest {
        [b'.', fraction @ ..] => after_digits(fraction),
        _ => Some(rest),
    };
    // The local time at which a UTC day ends, which is when a leap second may come.
    let midnight = match zone {
        Some([b'Z' | b'z']) => MINUTES_PER_DAY,
        Some(&[sign @ (b'+' | b'-'), h1, h2, b':', m1, m2]) => match clock(pair(h1, h2), pair(m1, m2)) {
            Some(offset) if sign == b'+' && offset > 0 => offset,
            Some(offset) => MINUTES_PER_DAY - offset,
            None => return false,
        },
        _ => return false,
    };
    let second = pair(s1, s2);
    second < 60 || (second == 60 && local + 1 == midnight)
}

#[inline]
pub(super) const fn date_time(text: &[u8]) -> bool {
    matches!(text.split_at_checked(10), Some((day, [b'T' | b't', rest @ ..])) if date(day) && time(rest))
}

#[inline]
pub(super) const fn duration(text: &[u8]) -> bool {
    let [b'P', text @ ..] = text else { return false };
    if let Some([b'W']) = after_digits(text) {
        return true;
    }
    match after_units(text, b"YMD") {
        [] => !text.is_empty(),
        [b'T', clock @ ..] => !clock.is_empty() && after_units(clock, b"HMS").is_empty(),
        _ => false,
    }
}

/// Skips amounts such as `1Y2M`. They may start at any of `units`, but may not leave one out after that.
const fn after_units<'a>(mut text: &'a [u8], mut units: &[u8]) -> &'a [u8] {
    let mut started = false;
    while let [unit, smaller @ ..] = units {
        match after_digits(text) {
            Some([found, rest @ ..]) if *found == *unit => (text, started) = (rest, true),
            _ if started => break,
            _ => {}
        }
        units = smaller;
    }
    text
}
