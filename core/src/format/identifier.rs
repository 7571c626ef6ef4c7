//! Email addresses, URIs and UUIDs.

use super::ascii::{ATOM, DIGIT, HEX, PATH, REG_NAME, SCHEME, USER_INFO, classes, span};
use super::host::{hostname, ipv4, ipv6};

#[inline]
pub(super) const fn uuid(text: &[u8]) -> bool {
    const LAYOUT: &[u8; 36] = b"00000000-0000-0000-0000-000000000000";
    if text.len() != LAYOUT.len() {
        return false;
    }
    let (mut faults, mut at) = (0, 0);
    // Without a branch or a table, the loop becomes SIMD.
    while at < LAYOUT.len() {
        let byte = text[at];
        let is_hex = (byte.wrapping_sub(b'0') < 10) | ((byte | 0x20).wrapping_sub(b'a') < 6);
        let shape = if is_hex { b'0' } else { byte };
        faults |= shape ^ LAYOUT[at];
        at += 1;
    }
    faults == 0
}

#[inline]
pub(super) const fn email(text: &[u8]) -> bool {
    let after_local = match text {
        [b'"', quoted @ ..] => after_quoted(quoted),
        _ => after_atoms(text),
    };
    let Some([b'@', domain @ ..]) = after_local else { return false };
    let local_length = text.len() - domain.len() - 1;
    local_length <= 64
        && match domain {
            [b'[', b'I' | b'i', b'P' | b'p', b'V' | b'v', b'6', b':', address @ .., b']'] => ipv6(address),
            [b'[', address @ .., b']'] => ipv4(address),
            _ => hostname(domain),
        }
}

/// What follows atoms joined by dots.
#[inline]
const fn after_atoms(mut text: &[u8]) -> Option<&[u8]> {
    loop {
        match span(text, ATOM) {
            ([], _) => return None,
            (_, [b'.', rest @ ..]) => text = rest,
            (_, rest) => return Some(rest),
        }
    }
}

/// What follows the closing quote.
#[inline]
const fn after_quoted(mut text: &[u8]) -> Option<&[u8]> {
    loop {
        match text {
            [b'"', rest @ ..] => return Some(rest),
            [b'\\', b' '..=b'~', rest @ ..] | [b' '..=b'[' | b']'..=b'~', rest @ ..] => text = rest,
            _ => return None,
        }
    }
}

#[inline]
pub(super) const fn uri(text: &[u8]) -> bool {
    let ([b'a'..=b'z' | b'A'..=b'Z', ..], [b':', text @ ..]) = span(text, SCHEME) else { return false };
    let path = match text {
        [b'/', b'/', authority @ ..] => match after_authority(authority) {
            Some(path @ ([] | [b'/' | b'?' | b'#', ..])) => path,
            _ => return false,
        },
        _ => text,
    };
    match after_encoded(path, PATH) {
        [b'#', fragment @ ..] => after_encoded(fragment, PATH).is_empty(),
        rest => rest.is_empty(),
    }
}

#[inline]
const fn after_authority(text: &[u8]) -> Option<&[u8]> {
    let host = match after_encoded(text, USER_INFO) {
        [b'@', host @ ..] => host,
        _ => text,
    };
    let rest = match host {
        [b'[', literal @ ..] => match span(literal, USER_INFO) {
            (address, [b']', rest @ ..]) if ipv6(address) || future_address(address) => rest,
            _ => return None,
        },
        _ => after_encoded(host, REG_NAME),
    };
    Some(match rest {
        [b':', port @ ..] => span(port, DIGIT).1,
        _ => rest,
    })
}

/// RFC 3986 `IPvFuture`, given bytes that are all [`USER_INFO`].
#[inline]
const fn future_address(text: &[u8]) -> bool {
    matches!(text, [b'v' | b'V', rest @ ..] if matches!(span(rest, HEX), ([_, ..], [b'.', _, ..])))
}

/// What follows bytes of `class` and percent escapes.
#[inline]
const fn after_encoded(mut text: &[u8], class: u8) -> &[u8] {
    loop {
        match span(text, class).1 {
            [b'%', high, low, rest @ ..] if classes(*high) & classes(*low) & HEX != 0 => text = rest,
            rest => return rest,
        }
    }
}
