//! The compiled form: a header word, then one of three kinds of program.
//!
//! - **Runs**, which one greedy scan from the start of the text decides. A run is four words of ASCII bitmap, then
//!   `set, min, max`. On hosts two more words hold the first characters and the lengths of four of its ranges.
//! - **Steps** of an automaton that can be in many places at once. A step is one word: an operation in the low
//!   bits, and above it a set or a signed distance.
//! - A **table**, made from steps if it is small. It has the first row; each ASCII character's column;
//!   `first code point << 8 | column` for each stretch beyond ASCII; and the rows. A cell holds the offset of the
//!   next row, or a verdict.
//!
//! Classes follow runs and steps. A set is a code point, or [`CLASS`] plus the distance of a class from the program's
//! end. A class is a word of flags and its count of ranges, four words of ASCII bitmap, and the first and last code
//! point of each range.

use crate::SMALL;

/// The size of the largest program.
pub const MAX_WORDS: usize = 4096;

/// In the header: how many words the runs, the steps or a table's stretches take.
pub(super) const LENGTH: u32 = 0xFFFF;
pub(super) const RUNS: u32 = 1 << 16;
pub(super) const TABLE: u32 = 1 << 17;
/// The runs must reach the end of the text.
pub(super) const TO_END: u32 = 1 << 18;
/// Some set may hold a character beyond ASCII.
pub(super) const WIDE: u32 = 1 << 19;
/// There is a word boundary or a large count.
pub(super) const ADVANCED: u32 = 1 << 20;

/// The words of a run.
pub(super) const RUN: usize = if SMALL { 7 } else { 9 };
/// How many characters of a run a host tests at once.
pub(super) const BLOCK: usize = 16;

/// How many of a table's ASCII columns share a word, and how many words they take.
pub(super) const COLUMNS_PER_WORD: usize = if SMALL { 4 } else { 1 };
pub(super) const ASCII_COLUMNS: usize = 128 / COLUMNS_PER_WORD;
/// For the end of the text.
pub(super) const END_COLUMN: u8 = 0;
/// For characters that are in no set.
pub(super) const OTHER_COLUMN: u8 = 1;
/// Verdicts lie past every row, so the check of bounds finds them too.
pub(super) const FAILED: u32 = MAX_WORDS as u32;
pub(super) const MATCHED: u32 = FAILED + 1;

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

/// What `\s` takes beyond ASCII, in order.
const WIDE_SPACES: &[[u32; 2]] = &[
    [0xA0, 0xA0],
    [0x1680, 0x1680],
    [0x2000, 0x200A],
    [0x2028, 0x2029],
    [0x202F, 0x202F],
    [0x205F, 0x205F],
    [0x3000, 0x3000],
    [0xFEFF, 0xFEFF],
];

/// The `max` of a repeat without one.
pub(super) const UNBOUNDED: u32 = u32::MAX;

/// Indexing without a panic to link.
#[inline]
pub(super) const fn word(program: &[u32], at: usize) -> u32 {
    if at < program.len() { program[at] } else { 0 }
}

#[inline]
pub(super) const fn header(program: &[u32]) -> u32 {
    word(program, 0)
}

/// Whether a program from `compile` follows only one way through the pattern.
#[inline]
pub const fn is_deterministic(program: &[u32]) -> bool {
    header(program) & (RUNS | TABLE) != 0
}

/// The step after the last; reaching it is a match.
#[inline]
pub(super) const fn goal(program: &[u32]) -> usize {
    (header(program) & LENGTH) as usize + 1
}

/// Where the jump or fork `step`, which stands `at`, leads.
#[inline]
pub(super) const fn target(at: usize, step: u32) -> usize {
    at.wrapping_add_signed((step as i32 >> OPERATION_BITS) as isize)
}

/// Where the class of `set` starts.
#[inline]
pub(super) const fn class_of(program: &[u32], set: u32) -> usize {
    program.len().wrapping_sub((set - CLASS) as usize)
}

#[inline]
pub(super) const fn contains(program: &[u32], set: u32, point: u32) -> bool {
    if set < CLASS {
        return set == point;
    }
    let class = class_of(program, set);
    if point < 128 {
        word(program, class.wrapping_add(1 + point as usize / 32)) >> (point % 32) & 1 != 0
    } else {
        stretch(program, class, point).0
    }
}

/// Whether a class holds `point`, which is beyond ASCII, and the next point for which that may change.
#[inline]
pub(super) const fn stretch(program: &[u32], class: usize, point: u32) -> (bool, u32) {
    let flags = word(program, class);
    let (mut found, mut end) = (flags & SPACES != 0, u32::MAX);
    if found != (flags & NON_SPACES != 0) {
        let mut spaces = WIDE_SPACES;
        while let [[_, last], later @ ..] = spaces
            && *last < point
        {
            spaces = later;
        }
        (found, end) = match spaces {
            [[first, last], ..] if *first <= point => (found, *last + 1),
            [[first, _], ..] => (!found, *first),
            [] => (!found, end),
        };
    }
    let mut ranges = (flags & RANGE_COUNT) as usize;
    while !found && ranges > 0 {
        ranges -= 1;
        let range = class + CLASS_HEAD + 2 * ranges;
        let (first, last) = (word(program, range), word(program, range + 1));
        if first <= point && point <= last {
            (found, end) = (true, last + 1);
        } else if point < first && first < end {
            end = first;
        }
    }
    (found != (flags & NEGATED != 0), end)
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
