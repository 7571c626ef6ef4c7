//! Runs a compiled program over text.

use super::program::{
    AT_BOUNDARY, AT_END, AT_START, CODE_LENGTH, FORK, JUMP, MAX_WORDS, OFF_BOUNDARY, OPERATION,
    OPERATION_BITS, TAKE, TO_END, UNBOUNDED, contains, header, is_straight, next_point, word,
};

pub(super) type Matcher = fn(&[u32], &str) -> bool;

/// Words in a set of steps, for the largest program.
const MAX_SET: usize = MAX_WORDS / 32 + 1;

/// The matcher that takes the least flash and stack for `program`.
pub(super) const fn smallest_for(program: &[u32]) -> Matcher {
    match set_words(program) {
        _ if is_straight(program) => scan,
        ..=2 => search_with::<2>,
        3..=8 => search_with::<8>,
        9..=32 => search_with::<32>,
        _ => search_with::<MAX_SET>,
    }
}

/// Whether a program from `compile` matches somewhere in `text`.
pub const fn matches(program: &[u32], text: &str) -> bool {
    match set_words(program) {
        _ if is_straight(program) => scan(program, text),
        ..=8 => search_with::<8>(program, text),
        _ => search_with::<MAX_SET>(program, text),
    }
}

/// Matches a straight program.
const fn scan(program: &[u32], text: &str) -> bool {
    let mut text = text.as_bytes();
    let mut run = 1;
    while run <= (header(program) & CODE_LENGTH) as usize {
        let (set, min, max) = (word(program, run), word(program, run + 1), word(program, run + 2));
        let max = if max == UNBOUNDED { usize::MAX } else { max as usize };
        let mut count = 0;
        while count < max {
            match next_point(text) {
                Some((point, rest)) if contains(program, set, point) => (text, count) = (rest, count + 1),
                _ => break,
            }
        }
        if count < min as usize {
            return false;
        }
        run += 3;
    }
    text.is_empty() || header(program) & TO_END == 0
}

/// The step after the last; reaching it is a match.
const fn goal(program: &[u32]) -> usize {
    (header(program) & CODE_LENGTH) as usize + 1
}

const fn set_words(program: &[u32]) -> usize {
    goal(program) / 32 + 1
}

const fn search_with<const WORDS: usize>(program: &[u32], text: &str) -> bool {
    let (mut reached, mut pending) = ([0; WORDS], [0; WORDS]);
    let words = set_words(program);
    match (reached.split_at_mut_checked(words), pending.split_at_mut_checked(words)) {
        (Some((reached, _)), Some((pending, _))) => {
            Threads { program, reached, pending }.search(text.as_bytes())
        }
        _ => false,
    }
}

/// Every way through an automaton at once, as two sets of steps.
struct Threads<'a> {
    program: &'a [u32],
    /// Visited at this place in the text.
    reached: &'a mut [u32],
    /// Still to visit here, or (once taken) at the next place.
    pending: &'a mut [u32],
}

impl Threads<'_> {
    const fn search(&mut self, mut text: &[u8]) -> bool {
        let anchored = word(self.program, 1) == AT_START;
        let (mut at_start, mut after_word) = (true, false);
        loop {
            let before_word = matches!(text, [b'0'..=b'9' | b'A'..=b'Z' | b'_' | b'a'..=b'z', ..]);
            let boundary = if after_word == before_word { OFF_BOUNDARY } else { AT_BOUNDARY };
            let holding = (at_start as u32) << AT_START | (text.is_empty() as u32) << AT_END | 1 << boundary;
            if at_start || !anchored {
                insert(self.pending, 1);
            }
            if self.spread(holding) {
                return true;
            }
            let Some((point, rest)) = next_point(text) else { return false };
            if !self.take(point) && anchored {
                return false;
            }
            (text, at_start, after_word) = (rest, false, before_word);
        }
    }

    /// Follows every step that takes no character, and tells whether one leads to the goal.
    /// `holding` has a bit for each assertion that is true here.
    const fn spread(&mut self, holding: u32) -> bool {
        let mut index = 0;
        while index < self.pending.len() && index < self.reached.len() {
            let fresh = self.pending[index] & !self.reached[index];
            if fresh == 0 {
                self.pending[index] = 0;
                index += 1;
                continue;
            }
            self.reached[index] |= fresh & fresh.wrapping_neg();
            let at = index * 32 + fresh.trailing_zeros() as usize;
            if at == goal(self.program) {
                return true;
            }
            let step = word(self.program, at);
            let operation = step & OPERATION;
            if operation == FORK || holding >> operation & 1 != 0 {
                insert(self.pending, at + 1);
            }
            if operation == FORK || operation == JUMP {
                let target = at.wrapping_add_signed((step as i32 >> OPERATION_BITS) as isize);
                insert(self.pending, target);
                if target / 32 < index {
                    index = target / 32;
                }
            }
        }
        false
    }

    /// Moves past `point` every thread that can take it, and tells whether any could.
    const fn take(&mut self, point: u32) -> bool {
        let mut alive = false;
        let mut index = 0;
        while index < self.reached.len() {
            let mut steps = core::mem::replace(&mut self.reached[index], 0);
            while steps != 0 {
                let at = index * 32 + steps.trailing_zeros() as usize;
                let step = word(self.program, at);
                if step & OPERATION == TAKE && contains(self.program, step >> OPERATION_BITS, point) {
                    insert(self.pending, at + 1);
                    alive = true;
                }
                steps &= steps - 1;
            }
            index += 1;
        }
        alive
    }
}

const fn insert(set: &mut [u32], step: usize) {
    if step / 32 < set.len() {
        set[step / 32] |= 1 << (step % 32);
    }
}
