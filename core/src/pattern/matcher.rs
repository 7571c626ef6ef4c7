//! Runs a compiled program over text.

use super::program::{
    ASCII_COLUMNS, BLOCK, COLUMNS_PER_WORD, END_COLUMN, LENGTH, MATCHED, OTHER_COLUMN, RUN, RUNS, TABLE,
    TO_END, UNBOUNDED, WIDE, contains, header, next_point,
};
use super::threads::{MAX_SET, search, set_words};

pub(super) type Matcher = fn(&[u32], &str) -> bool;

/// Gives `$use` the matcher that takes the least flash and stack for `$program`. It is a macro because
/// constants cannot call through a pointer.
macro_rules! with_matcher {
    ($program:ident, |$matcher:ident| $use:expr) => {{
        let header = header($program);
        match (header & (RUNS | TABLE), header & WIDE != 0) {
            (RUNS, false) => with_matcher!($matcher = scan::<false>, $use),
            (RUNS, true) => with_matcher!($matcher = scan::<true>, $use),
            (TABLE, false) => with_matcher!($matcher = walk::<false>, $use),
            (TABLE, true) => with_matcher!($matcher = walk::<true>, $use),
            _ => match set_words($program) {
                ..=1 => with_matcher!($matcher = search::<1>, $use),
                2..=8 => with_matcher!($matcher = search::<8>, $use),
                9..=32 => with_matcher!($matcher = search::<32>, $use),
                _ => with_matcher!($matcher = search::<MAX_SET>, $use),
            },
        }
    }};
    ($matcher:ident = $function:expr, $use:expr) => {{
        let $matcher = $function;
        $use
    }};
}

/// The one matcher that `program` needs, so that no other is linked.
#[inline]
pub(super) const fn matcher_for(program: &[u32]) -> Matcher {
    with_matcher!(program, |matcher| matcher)
}

/// Whether a program from `compile` matches somewhere in `text`.
#[inline]
pub const fn matches(program: &[u32], text: &str) -> bool {
    with_matcher!(program, |matcher| matcher(program, text))
}

/// Matches a program of runs.
const fn scan<const IS_WIDE: bool>(program: &[u32], text: &str) -> bool {
    let &[header, ref rest @ ..] = program else { return false };
    // Only sets beyond ASCII have classes after the runs.
    let mut runs = if IS_WIDE { split(rest, (header & LENGTH) as usize).0 } else { rest };
    let mut text = text.as_bytes();
    while let Some((run, later)) = runs.split_first_chunk::<RUN>() {
        let &[_, _, _, _, set, min, max, ref ranges @ ..] = run;
        let max = if max == UNBOUNDED { usize::MAX } else { max as usize };
        let mut count = 0;
        loop {
            let most = if max - count < text.len() { max - count } else { text.len() };
            let mut taken = if most < BLOCK { 0 } else { blocks_within(ranges, split(text, most).0) };
            while taken < most
                && let byte @ ..0x80 = text[taken]
                && run[byte as usize / 32] >> (byte % 32) & 1 != 0
            {
                taken += 1;
            }
            (text, count) = (split(text, taken).1, count + taken);
            if IS_WIDE
                && count < max
                && let Some((point @ 0x80.., rest)) = next_point(text)
                && contains(program, set, point)
            {
                (text, count) = (rest, count + 1);
            } else {
                break;
            }
        }
        if count < min as usize {
            return false;
        }
        runs = later;
    }
    text.is_empty() || header & TO_END == 0
}

/// How much of `text` is taken by whole blocks that lie within a run's `ranges`. The compiler vectorises this.
#[inline]
const fn blocks_within(ranges: &[u32], text: &[u8]) -> usize {
    let &[firsts, lengths] = ranges else { return 0 };
    let (firsts, lengths, mut rest) = (firsts.to_le_bytes(), lengths.to_le_bytes(), text);
    while let Some((block, later)) = rest.split_first_chunk::<BLOCK>() {
        let (mut all, mut at) = (true, 0);
        while at < BLOCK {
            let byte = block[at];
            all &= (byte.wrapping_sub(firsts[0]) < lengths[0])
                | (byte.wrapping_sub(firsts[1]) < lengths[1])
                | (byte.wrapping_sub(firsts[2]) < lengths[2])
                | (byte.wrapping_sub(firsts[3]) < lengths[3]);
            at += 1;
        }
        if !all {
            break;
        }
        rest = later;
    }
    text.len() - rest.len()
}

/// Matches a table.
const fn walk<const IS_WIDE: bool>(program: &[u32], text: &str) -> bool {
    let &[header, start, ref rest @ ..] = program else { return false };
    let Some((ascii, rest)) = rest.split_first_chunk::<ASCII_COLUMNS>() else { return false };
    let (stretches, cells) = split(rest, (header & LENGTH) as usize);
    let (mut row, mut text) = (start as usize, text.as_bytes());
    while let [byte, rest @ ..] = text {
        let column = if *byte < 0x80 {
            text = rest;
            let word = *byte as usize / COLUMNS_PER_WORD;
            (ascii[word] >> (8 * (*byte as usize - word * COLUMNS_PER_WORD))) as u8
        } else if IS_WIDE && let Some((point, rest)) = next_point(text) {
            text = rest;
            wide_column(stretches, point)
        } else {
            text = rest;
            OTHER_COLUMN
        };
        let cell = row + column as usize;
        if cell >= cells.len() {
            break;
        }
        row = cells[cell] as usize;
    }
    let end = row + END_COLUMN as usize;
    MATCHED == if end < cells.len() { cells[end] } else { row as u32 }
}

/// The column of the last stretch that starts at or before `point`.
#[inline]
const fn wide_column(mut stretches: &[u32], point: u32) -> u8 {
    loop {
        stretches = match split(stretches, stretches.len() / 2) {
            ([], [only, ..]) => return *only as u8,
            (before, [middle, ..]) if point < *middle >> 8 => before,
            (_, []) => return OTHER_COLUMN,
            (_, after) => after,
        };
    }
}

/// `split_at` without a panic to link.
#[inline]
const fn split<T>(items: &[T], at: usize) -> (&[T], &[T]) {
    match items.split_at_checked(at) {
        Some(parts) => parts,
        None => (items, &[]),
    }
}
