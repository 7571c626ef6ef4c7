//! Byte classes, and scanning by them.

pub(super) const DIGIT: u8 = 1;
pub(super) const HEX: u8 = 1 << 1;
/// Letters, digits and `-`.
pub(super) const LABEL: u8 = 1 << 2;
/// RFC 5321 `atext`.
pub(super) const ATOM: u8 = 1 << 3;
pub(super) const SCHEME: u8 = 1 << 4;
/// RFC 3986 `unreserved` and `sub-delims`.
pub(super) const REG_NAME: u8 = 1 << 5;
/// [`REG_NAME`] and `:`.
pub(super) const USER_INFO: u8 = 1 << 6;
/// What a URI's path, query and fragment may hold.
pub(super) const PATH: u8 = 1 << 7;

static CLASSES: [u8; 256] = {
    const IN_URI: u8 = REG_NAME | USER_INFO | PATH;
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < 128 {
        table[byte] = match byte as u8 {
            b'0'..=b'9' => DIGIT | HEX | LABEL | ATOM | SCHEME | IN_URI,
            b'a'..=b'f' | b'A'..=b'F' => HEX | LABEL | ATOM | SCHEME | IN_URI,
            b'g'..=b'z' | b'G'..=b'Z' | b'-' => LABEL | ATOM | SCHEME | IN_URI,
            b'+' => ATOM | SCHEME | IN_URI,
            b'.' => SCHEME | IN_URI,
            b'!' | b'$' | b'&' | b'\'' | b'*' | b'=' | b'_' | b'~' => ATOM | IN_URI,
            b'(' | b')' | b',' | b';' => IN_URI,
            b'#' | b'%' | b'^' | b'`' | b'{' | b'|' | b'}' => ATOM,
            b'/' | b'?' => ATOM | PATH,
            b':' => USER_INFO | PATH,
            b'@' => PATH,
            _ => 0,
        };
        byte += 1;
    }
    table
};

/// Every class that `byte` is in.
#[inline]
pub(super) const fn classes(byte: u8) -> u8 {
    CLASSES[byte as usize]
}

/// Splits `text` after its leading bytes of `class`.
#[inline]
pub(super) const fn span(text: &[u8], class: u8) -> (&[u8], &[u8]) {
    let mut end = 0;
    while end < text.len() && classes(text[end]) & class != 0 {
        end += 1;
    }
    match text.split_at_checked(end) {
        Some(halves) => halves,
        None => (text, &[]),
    }
}
