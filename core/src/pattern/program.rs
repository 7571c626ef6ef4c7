//! The compiled form: a header word, then code, then character classes.
//!
//! The code has one of two forms. A *straight* program is a list of runs, each the three words
//! `set, min, max`, that a greedy scan from the start of the text decides. Any other is an automaton with
//! one step in each word: an operation in the low bits, and above it a set or a signed distance.
//!
//! A set is a code point, or [`CLASS`] plus the distance of a class from the program's end. A class is a word of
//! flags and its count of ranges, four words of ASCII bitmap, and the first and last code point of each range.

/// The size of the largest program.
pub const MAX_WORDS: usize = 4096;

/// In the header: the number of code words.
pub(super) const CODE_LENGTH: u32 = 0xFFFF;
pub(super) const STRAIGHT: u32 = 1 << 16;
/// In a straight program's header: the runs must reach the end of the text.
pub(super) const TO_END: u32 = 1 << 17;
pub(super) const ADVANCED: u32 = 1 << 18;

pub(super) const OPERATION_BITS: u32 = 3;
pub(super) const OPERATION: u32 = (1 << OPERATION_BITS) - 1;
/// Takes one character of a set.
pub(super) const TAKE: u32 = 1;
pub(super) const JUMP: u32 = 2;
/// Both jumps and goes on.
pub(super) const FORK: u32 = 3;
pub(super) const AT_START: u32 = 4;
pub(super) const AT_END: u32 = 5;
pub(super) const AT_BOUNDARY: u32 = 6;
pub(super) const OFF_BOUNDARY: u32 = 7;

pub(super) const CLASS: u32 = 1 << 21;
pub(super) const CLASS_HEAD: usize = 5;
pub(super) const RANGE_COUNT: u32 = 0xFFFF;
/// Class flags. They speak of characters beyond ASCII only, since the bitmap is final.
pub(super) const NEGATED: u32 = 1 << 16;
pub(super) const SPACES: u32 = 1 << 17;
pub(super) const NON_SPACES: u32 = 1 << 18;

/// The `max` of a repeat without one.
pub(super) const UNBOUNDED: u32 = u32::MAX;

/// Indexing without a panic to link.
#[inline]
pub(super) const fn word(program: &[u32], at: usize) -> u32 {
    if at < program.len() { program[at] } else { 0 }
}

pub(super) const fn header(program: &[u32]) -> u32 {
    word(program, 0)
}

/// Whether one greedy scan decides a program from `compile`.
pub const fn is_straight(program: &[u32]) -> bool {
    header(program) & STRAIGHT != 0
}

#[inline]
pub(super) const fn contains(program: &[u32], set: u32, point: u32) -> bool {
    if set < CLASS {
        return set == point;
    }
    let class = program.len().wrapping_sub((set - CLASS) as usize);
    if point < 128 {
        word(program, class.wrapping_add(1 + point as usize / 32)) >> (point % 32) & 1 != 0
    } else {
        contains_wide(program, class, point)
    }
}

const fn contains_wide(program: &[u32], class: usize, point: u32) -> bool {
    let flags = word(program, class);
    let is_space = matches!(
        point,
        0xA0 | 0x1680 | 0x2000..=0x200A | 0x2028 | 0x2029 | 0x202F | 0x205F | 0x3000 | 0xFEFF
    );
    let mut found = flags & (if is_space { SPACES } else { NON_SPACES }) != 0;
    let mut ranges = (flags & RANGE_COUNT) as usize;
    while !found && ranges > 0 {
        ranges -= 1;
        let range = class + CLASS_HEAD + 2 * ranges;
        found = word(program, range) <= point && point <= word(program, range + 1);
    }
    found != (flags & NEGATED != 0)
}

/// The first code point of valid UTF-8, and what follows it.
#[inline]
pub(super) const fn next_point(text: &[u8]) -> Option<(u32, &[u8])> {
    let (first, mut rest) = match text {
        [] => return None,
        [first @ ..0x80, rest @ ..] => return Some((*first as u32, rest)),
        [first, rest @ ..] => (*first, rest),
    };
    let mut point = (first & if first < 0xE0 { 0x1F } else { 0x0F }) as u32;
    while let [next @ 0x80..0xC0, after @ ..] = rest {
        (point, rest) = (point << 6 | (*next & 0x3F) as u32, after);
    }
    Some((point, rest))
}
