//! Matches a program of steps by following every way through it at once.

use super::program::{
    ADVANCED, AT_BOUNDARY, AT_END, AT_START, FORK, JUMP, MAX_WORDS, OFF_BOUNDARY, OPERATION, OPERATION_BITS,
    TAKE, contains, goal, header, next_point, target, word,
};

/// Words in a set of steps, for the largest program.
pub(super) const MAX_SET: usize = MAX_WORDS / 32 + 1;

#[inline]
pub(super) const fn set_words(program: &[u32]) -> usize {
    goal(program) / 32 + 1
}

pub(super) const fn search<const WORDS: usize>(program: &[u32], text: &str) -> bool {
    let mut threads = Threads { program, reached: [0; WORDS], pending: [0; WORDS], taken: [0; WORDS] };
    let mut text = text.as_bytes();
    let anchored = word(program, 1) == AT_START;
    let has_boundaries = header(program) & ADVANCED != 0;
    let (mut at_start, mut after_word, mut unchanged) = (true, false, false);
    loop {
        // Along a run such as `[a-z]+` the same threads take each character, and spread as they did before.
        if !unchanged || has_boundaries || text.is_empty() {
            let before_word = matches!(text, [b'0'..=b'9' | b'A'..=b'Z' | b'_' | b'a'..=b'z', ..]);
            let boundary = if after_word == before_word { OFF_BOUNDARY } else { AT_BOUNDARY };
            let holding = (at_start as u32) << AT_START | (text.is_empty() as u32) << AT_END | 1 << boundary;
            if threads.spread(at_start || !anchored, holding) {
                return true;
            }
            after_word = before_word;
        }
        let Some((point, rest)) = next_point(text) else { return false };
        let (alive, same) = threads.take(point);
        if anchored && !alive {
            return false;
        }
        (text, unchanged, at_start) = (rest, same && !at_start, false);
    }
}

/// Every way through an automaton at once, as sets of steps.
struct Threads<'a, const WORDS: usize> {
    program: &'a [u32],
    /// Those that follow a step which took the last character.
    taken: [u32; WORDS],
    /// Those visited while spreading from there, and in the end only the ones that take a character.
    reached: [u32; WORDS],
    /// Those still to visit.
    pending: [u32; WORDS],
}

impl<const WORDS: usize> Threads<'_, WORDS> {
    /// The words in use. For one word it is a constant, which keeps the sets in registers.
    #[inline]
    const fn words(&self) -> usize {
        if WORDS > 1 && set_words(self.program) < WORDS { set_words(self.program) } else { WORDS }
    }

    /// Follows every step that takes no character, and tells whether one leads to the goal.
    /// `holding` has a bit for each assertion that is true here.
    #[inline]
    const fn spread(&mut self, restart: bool, holding: u32) -> bool {
        let mut index = 0;
        while index < self.words() {
            (self.pending[index], self.reached[index]) = (self.taken[index], 0);
            index += 1;
        }
        self.pending[0] |= (restart as u32) << 1;
        index = 0;
        while index < self.words() {
            let fresh = self.pending[index] & !self.reached[index];
            if fresh == 0 {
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
                insert(&mut self.pending, at + 1);
            }
            if operation == FORK || operation == JUMP {
                let target = target(at, step);
                insert(&mut self.pending, target);
                if target / 32 < index {
                    index = target / 32;
                }
            }
        }
        false
    }

    /// Moves past `point` every thread that can take it. Tells whether any could, and whether they are the same
    /// as for the last character.
    #[inline]
    const fn take(&mut self, point: u32) -> (bool, bool) {
        let (mut alive, mut same, mut carry) = (false, true, 0);
        let mut index = 0;
        while index < self.words() {
            let (mut steps, mut takers) = (self.reached[index], 0);
            while steps != 0 {
                let bit = steps & steps.wrapping_neg();
                let step = word(self.program, index * 32 + steps.trailing_zeros() as usize);
                if step & OPERATION != TAKE {
                    self.reached[index] ^= bit;
                } else if contains(self.program, step >> OPERATION_BITS, point) {
                    takers |= bit;
                }
                steps ^= bit;
            }
            let next = takers << 1 | carry;
            (alive, same, carry) = (alive || next != 0, same && next == self.taken[index], takers >> 31);
            self.taken[index] = next;
            index += 1;
        }
        (alive, same)
    }
}

#[inline]
const fn insert(set: &mut [u32], step: usize) {
    if step / 32 < set.len() {
        set[step / 32] |= 1 << (step % 32);
    }
}
