//! Turns steps into a table with one row for each set of places that the automaton can be in.
//!
//! Const evaluation is slow and tables can be exponential, so this gives up at any of a few limits, and the steps stay.

use super::program::{
    ADVANCED, ASCII_COLUMNS, AT_END, AT_START, CLASS, COLUMNS_PER_WORD, END_COLUMN, FAILED, FORK, JUMP,
    MATCHED, OPERATION, OPERATION_BITS, OTHER_COLUMN, RANGE_COUNT, TABLE, TAKE, WIDE, class_of, goal, header,
    stretch, target,
};

const MAX_STEPS: usize = 256;
const MAX_COLUMNS: usize = 48;
const MAX_ROWS: usize = 160;
/// A larger table would take more of a device's flash than the matcher of steps does.
const MAX_TABLE: usize = if crate::SMALL { 256 } else { 2048 };
/// Turns of the loops that the other limits do not keep short.
const MAX_WORK: usize = 8192;
/// A prime, well above the number of rows.
const SLOTS: usize = 349;

/// A bit for each step that takes a character, in order, and two for the goal.
type Places = u128;
const MAX_PLACES: usize = 126;
const GOAL_AT_END: Places = 1 << MAX_PLACES;
const GOAL: Places = GOAL_AT_END << 1;

/// Writes the table for `steps` into `room`.
#[inline]
pub(super) const fn tabulate<'a>(steps: &[u32], room: &'a mut [u32]) -> Option<&'a [u32]> {
    let room = if room.len() > MAX_TABLE { room.split_at_mut(MAX_TABLE).0 } else { room };
    // Word boundaries would need rows that remember the last character.
    if header(steps) & ADVANCED != 0 || goal(steps) >= MAX_STEPS || room.len() < 2 + ASCII_COLUMNS {
        return None;
    }
    let mut builder = Builder {
        steps,
        table: room,
        end: 2 + ASCII_COLUMNS,
        work: 0,
        takers: [0; MAX_PLACES],
        places: 0,
        reach: [0; MAX_STEPS],
        columns: [0; MAX_COLUMNS],
        width: OTHER_COLUMN as usize + 1,
        rows: [0; MAX_ROWS],
        height: 0,
        slots: [0; SLOTS],
    };
    if builder.build() { Some(builder.table.split_at(builder.end).0) } else { None }
}

/// Each method that returns a `bool` tells whether it kept within the limits.
struct Builder<'s, 'a> {
    steps: &'s [u32],
    table: &'a mut [u32],
    end: usize,
    work: usize,
    /// The step of each place.
    takers: [u8; MAX_PLACES],
    places: usize,
    /// Where each step leads without taking a character.
    reach: [Places; MAX_STEPS],
    /// The places that take each column's characters.
    columns: [Places; MAX_COLUMNS],
    width: usize,
    rows: [Places; MAX_ROWS],
    height: usize,
    /// A hash table of row numbers, counted from one.
    slots: [u8; SLOTS],
}

impl Builder<'_, '_> {
    #[inline]
    const fn build(&mut self) -> bool {
        let wide = header(self.steps) & WIDE;
        if !(self.find_places() && self.sort_ascii() && (wide == 0 || self.sort_wide())) {
            return false;
        }
        self.table[0] = TABLE | wide | (self.end - 2 - ASCII_COLUMNS) as u32;
        // Passing `^` only adds places, so the second spread goes on from the first.
        if !self.spread(false) {
            return false;
        }
        let reach = self.reach;
        if !self.spread(true) {
            return false;
        }
        let start = self.reach[1];
        self.reach = reach;
        let Some(start) = self.row_for(start) else { return false };
        self.table[1] = start;
        let mut row = 0;
        while row < self.height {
            if !self.write_row(self.rows[row]) {
                return false;
            }
            row += 1;
        }
        true
    }

    #[inline]
    const fn find_places(&mut self) -> bool {
        let (mut at, goal) = (1, goal(self.steps));
        while at < goal {
            if self.steps[at] & OPERATION == TAKE {
                if self.places == MAX_PLACES {
                    return false;
                }
                (self.takers[self.places], self.reach[at]) = (at as u8, 1 << self.places);
                self.places += 1;
            }
            at += 1;
        }
        self.reach[goal] = GOAL;
        true
    }

    /// Fills `reach`, from the last step to the first until nothing changes.
    #[inline]
    const fn spread(&mut self, at_start: bool) -> bool {
        let goal = goal(self.steps);
        while self.work < MAX_WORK {
            let (mut at, mut changed) = (goal - 1, false);
            while at > 0 {
                let step = self.steps[at];
                let reach = match step & OPERATION {
                    FORK => self.reach[at + 1] | self.reach[target(at, step)],
                    JUMP => self.reach[target(at, step)],
                    AT_START if at_start => self.reach[at + 1],
                    AT_END if self.reach[at + 1] >= GOAL_AT_END => GOAL_AT_END,
                    _ => self.reach[at],
                };
                changed |= reach != self.reach[at];
                self.reach[at] = reach;
                at -= 1;
            }
            if !changed {
                return true;
            }
            self.work += goal;
        }
        false
    }

    /// The set of `place`, and the places from there on that repeat it. Moves `place` past them.
    #[inline]
    const fn next_set(&self, place: &mut usize) -> (u32, Places) {
        let (step, mut places) = (self.steps[self.takers[*place] as usize], 0);
        while *place < self.places && self.steps[self.takers[*place] as usize] == step {
            places |= 1 << *place;
            *place += 1;
        }
        (step >> OPERATION_BITS, places)
    }

    /// Gives ASCII characters the same column if the same places take them.
    #[inline]
    const fn sort_ascii(&mut self) -> bool {
        let mut members = [0u128; MAX_COLUMNS];
        members[OTHER_COLUMN as usize] = u128::MAX;
        let mut place = 0;
        while place < self.places {
            let (set, places) = self.next_set(&mut place);
            let ascii = self.bitmap(set);
            let mut column = self.width;
            while column > OTHER_COLUMN as usize {
                column -= 1;
                let inside = members[column] & ascii;
                if inside == 0 {
                    continue;
                } else if inside == members[column] && column != OTHER_COLUMN as usize {
                    self.columns[column] |= places;
                } else if self.width == MAX_COLUMNS {
                    return false;
                } else {
                    members[column] ^= inside;
                    (members[self.width], self.columns[self.width]) = (inside, self.columns[column] | places);
                    self.width += 1;
                }
            }
        }
        *self.table.split_at_mut(2).1.first_chunk_mut().unwrap() = ascii_columns(&members, self.width);
        true
    }

    #[inline]
    const fn bitmap(&self, set: u32) -> u128 {
        if set < CLASS {
            return if set < 128 { 1 << set } else { 0 };
        }
        let (words, at) = (self.steps, class_of(self.steps, set));
        words[at + 1] as u128
            | (words[at + 2] as u128) << 32
            | (words[at + 3] as u128) << 64
            | (words[at + 4] as u128) << 96
    }

    /// Cuts what lies beyond ASCII into stretches that the same places take.
    #[inline]
    const fn sort_wide(&mut self) -> bool {
        let (mut point, mut previous) = (128, END_COLUMN as usize);
        while point <= char::MAX as u32 {
            let (mut takers, mut end, mut place) = (0, u32::MAX, 0);
            while place < self.places {
                let (set, places) = self.next_set(&mut place);
                let (holds, until) = if set >= CLASS {
                    let class = class_of(self.steps, set);
                    self.work += (self.steps[class] & RANGE_COUNT) as usize;
                    stretch(self.steps, class, point)
                } else if set < point {
                    continue;
                } else {
                    (set == point, set + (set == point) as u32)
                };
                takers |= if holds { places } else { 0 };
                end = if until < end { until } else { end };
            }
            let mut column = OTHER_COLUMN as usize;
            while column < self.width && self.columns[column] != takers {
                column += 1;
            }
            self.work += self.places + column;
            if column == MAX_COLUMNS || self.work > MAX_WORK || self.end == self.table.len() {
                return false;
            }
            if column == self.width {
                (self.columns[column], self.width) = (takers, column + 1);
            }
            if column != previous {
                self.table[self.end] = point << 8 | column as u32;
                self.end += 1;
            }
            (point, previous) = (end, column);
        }
        true
    }

    #[inline]
    const fn write_row(&mut self, places: Places) -> bool {
        if self.end + self.width > self.table.len() || self.work > MAX_WORK {
            return false;
        }
        self.table[self.end + END_COLUMN as usize] = if places >= GOAL_AT_END { MATCHED } else { FAILED };
        let mut column = OTHER_COLUMN as usize;
        while column < self.width {
            // A match may also start after this character.
            let (mut takers, mut next) = (places & self.columns[column], self.reach[1]);
            while takers != 0 {
                next |= self.reach[self.takers[takers.trailing_zeros() as usize] as usize + 1];
                takers &= takers - 1;
                self.work += 1;
            }
            self.table[self.end + column] = if next == 0 {
                FAILED
            } else {
                let Some(row) = self.row_for(next) else { return false };
                row
            };
            column += 1;
        }
        self.end += self.width;
        true
    }

    /// The cell that leads to the row for `places`, which is queued if it is new.
    #[inline]
    const fn row_for(&mut self, places: Places) -> Option<u32> {
        if places >= GOAL {
            return Some(MATCHED);
        }
        let mut slot = (places % SLOTS as u128) as usize;
        while self.slots[slot] != 0 && self.rows[self.slots[slot] as usize - 1] != places {
            (slot, self.work) = ((slot + 1) % SLOTS, self.work + 1);
        }
        if self.slots[slot] == 0 {
            if self.height == MAX_ROWS {
                return None;
            }
            self.rows[self.height] = places;
            self.height += 1;
            self.slots[slot] = self.height as u8;
        }
        Some(((self.slots[slot] as usize - 1) * self.width) as u32)
    }
}

/// Each character's column, given each column's characters.
#[inline]
const fn ascii_columns(members: &[u128; MAX_COLUMNS], width: usize) -> [u32; ASCII_COLUMNS] {
    let mut words = [u32::from_ne_bytes([OTHER_COLUMN; 4]); ASCII_COLUMNS];
    let mut column = OTHER_COLUMN as usize + 1;
    while column < width {
        let mut rest = members[column];
        while rest != 0 {
            let character = rest.trailing_zeros() as usize;
            let word = character / COLUMNS_PER_WORD;
            words[word] ^=
                (column as u32 ^ OTHER_COLUMN as u32) << (8 * (character - word * COLUMNS_PER_WORD));
            rest &= rest - 1;
        }
        column += 1;
    }
    words
}
