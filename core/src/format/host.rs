//! Host names and IP addresses.

use super::ascii::{HEX, LABEL, span};

#[inline]
pub(super) const fn hostname(mut text: &[u8]) -> bool {
    if text.len() > 253 {
        return false;
    }
    loop {
        let (label, rest) = span(text, LABEL);
        if label.len() > 63 || matches!(label, [] | [b'-', ..] | [.., b'-']) {
            return false;
        }
        match rest {
            [b'.', rest @ ..] => text = rest,
            _ => return rest.is_empty(),
        }
    }
}

#[inline]
pub(super) const fn ipv4(mut text: &[u8]) -> bool {
    let mut dots = 0;
    loop {
        let ([b'2', b'5', b'0'..=b'5', rest @ ..]
        | [b'2', b'0'..=b'4', b'0'..=b'9', rest @ ..]
        | [b'1', b'0'..=b'9', b'0'..=b'9', rest @ ..]
        | [b'1'..=b'9', b'0'..=b'9', rest @ ..]
        | [b'0'..=b'9', rest @ ..]) = text
        else {
            return false;
        };
        match rest {
            [b'.', rest @ ..] if dots < 3 => (text, dots) = (rest, dots + 1),
            _ => return rest.is_empty() && dots == 3,
        }
    }
}

#[inline]
pub(super) const fn ipv6(text: &[u8]) -> bool {
    let (mut text, mut has_gap) = match text {
        [b':', b':', rest @ ..] => (rest, true),
        _ => (text, false),
    };
    let mut groups = 0;
    while !text.is_empty() && groups < 8 {
        let (group, rest) = span(text, HEX);
        if group.is_empty() || group.len() > 4 {
            return false;
        }
        groups += 1;
        text = match rest {
            [] => rest,
            [b':', b':', rest @ ..] if !has_gap => {
                has_gap = true;
                rest
            }
            [b':', rest @ ..] if !rest.is_empty() => rest,
            [b'.', ..] if ipv4(text) => {
                groups += 1;
                &[]
            }
            _ => return false,
        };
    }
    text.is_empty() && if has_gap { groups < 8 } else { groups == 8 }
}
