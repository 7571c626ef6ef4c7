//! Turns a pattern into a program.

use super::program::{
    ADVANCED, AT_BOUNDARY, AT_END, AT_START, CLASS, CLASS_HEAD, FORK, JUMP, MAX_WORDS, NEGATED, OFF_BOUNDARY,
    OPERATION_BITS, RUN, RUNS, TAKE, TO_END, UNBOUNDED, WIDE,
};
use super::syntax::{Fault, Item, Source, ascii_range};
use super::tabulate::tabulate;
use crate::SMALL;

/// Keeps the recursion well inside const evaluation's limit on frames.
const MAX_DEPTH: u32 = 32;
const MAX_BASIC_COUNT: u32 = 100;

const TOO_LARGE: Fault =
    "is too large once its repeats are written out; use `+` or `*`, with `max_length` for the limit";
const TOO_DEEP: Fault = "nests more than 32 groups; flatten it";
const OPEN_GROUP: Fault = r"has a `(` that is never closed; add `)`, or write `\(` for a literal one";
const OPEN_CLASS: Fault = r"has a `[` that is never closed; add `]`, or write `\[` for a literal one";
const STRAY_CLOSER: Fault = "has a `)`, `]` or `}` that closes nothing; put a backslash before a literal one";
const STRAY_REPEAT: Fault =
    "has a `*`, `+`, `?` or `{` with nothing to repeat; put a backslash before a literal one";
const BAD_RANGE: Fault = r"has a range that runs backwards or has a shorthand such as `\w` at one end; write `\-` for a literal hyphen";

/// Compiles `source` into a part of `buffer`, of which at most `MAX_WORDS` are used.
/// The error is worded to follow "this pattern".
#[inline]
pub const fn compile<'a>(source: &str, buffer: &'a mut [u32]) -> Result<&'a [u32], &'static str> {
    let buffer = if buffer.len() > MAX_WORDS { buffer.split_at_mut(MAX_WORDS).0 } else { buffer };
    if buffer.is_empty() {
        return Err(TOO_LARGE);
    }
    let mut compiler = Compiler::new(source, buffer);
    if tri!(compiler.runs()) {
        return Ok(compiler.finish().0);
    }
    compiler = Compiler::new(source, compiler.buffer);
    tri!(compiler.alternatives(0));
    if !compiler.source.0.is_empty() {
        return Err(STRAY_CLOSER);
    }
    let (steps, room) = compiler.finish();
    Ok(if let Some(table) = tabulate(steps, room) { table } else { steps })
}

/// The characters that one step takes.
struct Set {
    operand: u32,
    ascii: u128,
    /// Whether it may hold anything beyond ASCII.
    wide: bool,
}

/// Code grows from the front of the buffer, and classes from the back.
struct Compiler<'s, 'a> {
    source: Source<'s>,
    buffer: &'a mut [u32],
    code_end: usize,
    classes_start: usize,
    flags: u32,
}

impl<'s, 'a> Compiler<'s, 'a> {
    #[inline]
    const fn new(source: &'s str, buffer: &'a mut [u32]) -> Self {
        Self { source: Source(source.as_bytes()), code_end: 1, classes_start: buffer.len(), buffer, flags: 0 }
    }

    /// The program, and the rest of the buffer.
    #[inline]
    const fn finish(self) -> (&'a [u32], &'a mut [u32]) {
        self.buffer[0] = self.flags | (self.code_end - 1) as u32;
        let (mut from, mut to, end) = (self.classes_start, self.code_end, self.buffer.len());
        while from < end {
            self.buffer[to] = self.buffer[from];
            (from, to) = (from + 1, to + 1);
        }
        let (program, room) = self.buffer.split_at_mut(to);
        (program, room)
    }

    /// Compiles to runs, if the pattern is anchored, has no group or alternative, and never needs a run to give
    /// a character back.
    #[inline]
    const fn runs(&mut self) -> Result<bool, Fault> {
        if !self.source.eat(b'^') {
            return Ok(false);
        }
        self.flags = RUNS;
        // What earlier runs might still take.
        let (mut open_ascii, mut open_wide) = (0, false);
        loop {
            match self.source.0 {
                [] => return Ok(true),
                [b'$'] => {
                    self.flags |= TO_END;
                    return Ok(true);
                }
                [b'(' | b'|' | b'^' | b'$', ..] | [b'\\', b'b' | b'B', ..] => return Ok(false),
                _ => {}
            }
            let classes_start = self.classes_start;
            let set = tri!(self.set());
            let (min, max) = tri!(self.bounds());
            if !set.wide {
                // The run's own bitmap says it all.
                self.classes_start = classes_start;
            }
            let is_full = self.code_end + RUN + CLASS_HEAD > self.classes_start;
            if is_full || set.ascii & open_ascii != 0 || (set.wide && open_wide) {
                return Ok(false);
            }
            if min > 0 {
                (open_ascii, open_wide) = (0, false);
            }
            if min < max {
                (open_ascii, open_wide) = (open_ascii | set.ascii, open_wide || set.wide);
            }
            let at = self.code_end;
            self.put_bitmap(at, set.ascii);
            self.buffer[at + 4] = if set.wide { set.operand } else { 0 };
            (self.buffer[at + 5], self.buffer[at + 6]) = (min, max);
            if !SMALL {
                (self.buffer[at + 7], self.buffer[at + 8]) = highest_ranges(set.ascii);
            }
            self.code_end += RUN;
        }
    }

    /// Compiles up to a `)` or the end.
    #[inline]
    const fn alternatives(&mut self, depth: u32) -> Result<(), Fault> {
        let mut start = self.code_end;
        // Each alternative's exit jumps to the next one's, so that only the latest awaits its target.
        let mut exit = None;
        loop {
            while !matches!(self.source.0, [] | [b'|' | b')', ..]) {
                tri!(self.term(depth));
            }
            let more = self.source.eat(b'|');
            if more {
                tri!(self.insert(start, branch(FORK, start, self.code_end + 2)));
            }
            if let Some(exit) = exit {
                self.buffer[exit] = branch(JUMP, exit, self.code_end);
            }
            if !more {
                return Ok(());
            }
            exit = Some(self.code_end);
            tri!(self.push(JUMP));
            start = self.code_end;
        }
    }

    /// Compiles an assertion, or an atom with its repeat.
    #[inline]
    const fn term(&mut self, depth: u32) -> Result<(), Fault> {
        let start = self.code_end;
        match self.source.0 {
            [anchor @ (b'^' | b'$'), rest @ ..] => {
                self.source.0 = rest;
                return self.push(if *anchor == b'^' { AT_START } else { AT_END });
            }
            [b'\\', letter @ (b'b' | b'B'), rest @ ..] => {
                self.source.0 = rest;
                self.flags |= ADVANCED;
                return self.push(if *letter == b'b' { AT_BOUNDARY } else { OFF_BOUNDARY });
            }
            [b'(', ..] if depth == MAX_DEPTH => return Err(TOO_DEEP),
            [b'(', rest @ ..] => {
                self.source.0 = rest;
                tri!(self.source.group_kind());
                tri!(self.alternatives(depth + 1));
                if !self.source.eat(b')') {
                    return Err(OPEN_GROUP);
                }
            }
            _ => {
                let set = tri!(self.set());
                tri!(self.push(set.operand << OPERATION_BITS | TAKE));
            }
        }
        match tri!(self.bounds()) {
            (1, 1) => Ok(()),
            (min, max) => self.repeat(start, min, max),
        }
    }

    #[inline]
    const fn bounds(&mut self) -> Result<(u32, u32), Fault> {
        let (min, max) = tri!(self.source.repeat());
        if min > MAX_BASIC_COUNT || (max > MAX_BASIC_COUNT && max != UNBOUNDED) {
            self.flags |= ADVANCED;
        }
        Ok((min, max))
    }

    /// Repeats the code from `start` on. Distances are relative, so a copy needs no mending.
    #[inline]
    const fn repeat(&mut self, start: usize, min: u32, max: u32) -> Result<(), Fault> {
        let length = self.code_end - start;
        if max == 0 || length == 0 {
            self.code_end = start;
            return Ok(());
        }
        let copies = if max != UNBOUNDED {
            max
        } else if min > 0 {
            min
        } else {
            1
        } as usize;
        if copies > MAX_WORDS {
            return Err(TOO_LARGE);
        }
        // A fork before each optional copy, and one back to the last copy if there is no limit.
        let end = start + copies * length + (copies - min as usize) + (max == UNBOUNDED) as usize;
        if end > self.classes_start {
            return Err(TOO_LARGE);
        }
        let mut body = start;
        if min == 0 {
            tri!(self.insert(start, branch(FORK, start, end)));
            body += 1;
        }
        let mut copy = 1;
        while copy < copies {
            if copy >= min as usize {
                tri!(self.push(branch(FORK, self.code_end, end)));
            }
            let mut from = body;
            while from < body + length {
                self.buffer[self.code_end] = self.buffer[from];
                (from, self.code_end) = (from + 1, self.code_end + 1);
            }
            copy += 1;
        }
        if max == UNBOUNDED { self.push(branch(FORK, self.code_end, self.code_end - length)) } else { Ok(()) }
    }

    /// Reads an atom that takes one character.
    #[inline]
    const fn set(&mut self) -> Result<Set, Fault> {
        let ranges_end = self.classes_start;
        match self.source.0 {
            [b'*' | b'+' | b'?' | b'{', ..] => Err(STRAY_REPEAT),
            [b')' | b']' | b'}', ..] => Err(STRAY_CLOSER),
            [b'[', rest @ ..] => {
                self.source.0 = rest;
                self.class()
            }
            [b'.', rest @ ..] => {
                self.source.0 = rest;
                tri!(self.push_range(0x2028, 0x2029));
                self.close_class(ranges_end, !(1 << b'\n' | 1 << b'\r'), NEGATED)
            }
            _ => match tri!(self.source.item(false)) {
                Some(Item::Point(point @ ..128)) => {
                    Ok(Set { operand: point, ascii: 1 << point, wide: false })
                }
                Some(Item::Point(point)) => {
                    self.flags |= WIDE;
                    Ok(Set { operand: point, ascii: 0, wide: true })
                }
                Some(Item::Shorthand { ascii, flags }) => self.close_class(ranges_end, ascii, flags),
                None => Err(STRAY_REPEAT),
            },
        }
    }

    /// Reads what follows a `[`.
    #[inline]
    const fn class(&mut self) -> Result<Set, Fault> {
        let ranges_end = self.classes_start;
        let negated = self.source.eat(b'^');
        let (mut ascii, mut flags) = (0, if negated { NEGATED } else { 0 });
        while !self.source.eat(b']') {
            let Some(item) = tri!(self.source.item(true)) else { return Err(OPEN_CLASS) };
            let range_end = match self.source.0 {
                [b'-', rest @ ..] if !matches!(rest, [b']', ..]) => {
                    self.source.0 = rest;
                    tri!(self.source.item(true))
                }
                _ => None,
            };
            let (first, last) = match (item, range_end) {
                (Item::Point(point), None) => (point, point),
                (Item::Point(first), Some(Item::Point(last))) if first <= last => (first, last),
                (Item::Shorthand { ascii: more_ascii, flags: more_flags }, None) => {
                    (ascii, flags) = (ascii | more_ascii, flags | more_flags);
                    continue;
                }
                _ => return Err(BAD_RANGE),
            };
            ascii |= ascii_range(first, last);
            if last > 127 {
                tri!(self.push_range(first, last));
            }
        }
        self.close_class(ranges_end, if negated { !ascii } else { ascii }, flags)
    }

    #[inline]
    const fn push_range(&mut self, first: u32, last: u32) -> Result<(), Fault> {
        let at = tri!(self.reserve_class_words(2));
        (self.buffer[at], self.buffer[at + 1]) = (first, last);
        Ok(())
    }

    /// Puts a class's head before its ranges.
    #[inline]
    const fn close_class(&mut self, ranges_end: usize, ascii: u128, flags: u32) -> Result<Set, Fault> {
        let head = flags | ((ranges_end - self.classes_start) / 2) as u32;
        let at = tri!(self.reserve_class_words(CLASS_HEAD));
        self.buffer[at] = head;
        self.put_bitmap(at + 1, ascii);
        if head != 0 {
            self.flags |= WIDE;
        }
        Ok(Set { operand: CLASS + (self.buffer.len() - at) as u32, ascii, wide: head != 0 })
    }

    #[inline]
    const fn put_bitmap(&mut self, at: usize, ascii: u128) {
        self.buffer[at] = ascii as u32;
        self.buffer[at + 1] = (ascii >> 32) as u32;
        self.buffer[at + 2] = (ascii >> 64) as u32;
        self.buffer[at + 3] = (ascii >> 96) as u32;
    }

    #[inline]
    const fn reserve_class_words(&mut self, count: usize) -> Result<usize, Fault> {
        if self.code_end + count > self.classes_start {
            return Err(TOO_LARGE);
        }
        self.classes_start -= count;
        Ok(self.classes_start)
    }

    #[inline]
    const fn push(&mut self, word: u32) -> Result<(), Fault> {
        if self.code_end == self.classes_start {
            return Err(TOO_LARGE);
        }
        self.buffer[self.code_end] = word;
        self.code_end += 1;
        Ok(())
    }

    #[inline]
    const fn insert(&mut self, at: usize, word: u32) -> Result<(), Fault> {
        let mut to = self.code_end;
        tri!(self.push(word));
        while to > at {
            self.buffer[to] = self.buffer[to - 1];
            to -= 1;
        }
        self.buffer[at] = word;
        Ok(())
    }
}

/// The first characters and the lengths of a bitmap's four highest ranges, where letters and digits are.
#[inline]
const fn highest_ranges(mut ascii: u128) -> (u32, u32) {
    let (mut firsts, mut lengths) = (0, 0);
    while ascii != 0 && lengths >> 24 == 0 {
        let length = (ascii << ascii.leading_zeros()).leading_ones();
        let first = 128 - ascii.leading_zeros() - length;
        (firsts, lengths) = (firsts << 8 | first, lengths << 8 | length);
        ascii &= (1 << first) - 1;
    }
    (firsts, lengths)
}

#[inline]
const fn branch(operation: u32, from: usize, to: usize) -> u32 {
    (to.wrapping_sub(from) as u32) << OPERATION_BITS | operation
}
