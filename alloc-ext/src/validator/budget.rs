//! The limits on one validation. A step is about the work of applying one subschema, or of reading eight bytes.

use toolschema::ErrorKind;

use crate::Value;

/// The steps that any input is allowed.
pub(super) const BASE: usize = 1 << 20;
/// The steps, for each unit of input, that an ordinary schema stays within.
pub(super) const ORDINARY: usize = 16;
/// How many subschemas may be under way at once. A level of the input takes one or more.
pub(super) const MAX_NESTING: usize = 512;

/// Why evaluation ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    Mismatch,
    /// Nothing is known about the value.
    Limit(ErrorKind),
}

pub(super) const TOO_COMPLEX: Stop = Stop::Limit(ErrorKind::TooComplex);

/// A mismatch as `false`, so that `?` passes on limits only.
#[inline]
pub(super) fn passed(result: Result<(), Stop>) -> Result<bool, Stop> {
    match result {
        Ok(()) => Ok(true),
        Err(Stop::Mismatch) => Ok(false),
        Err(limit) => Err(limit),
    }
}

/// Steps are granted in stages, so that a small input is never measured.
pub(super) struct Budget<'a> {
    left: usize,
    next: Grant<'a>,
    /// For each unit of input. A wide union may try every branch on every value, so it grows with the schema.
    most_steps: usize,
}

enum Grant<'a> {
    Unmeasured(&'a Value),
    Last { size: usize },
    Taken,
    Never,
}

impl<'a> Budget<'a> {
    #[inline]
    pub(super) fn new(input: &'a Value, subschemas: usize) -> Self {
        Self { left: BASE, next: Grant::Unmeasured(input), most_steps: 64 + 2 * subschemas.min(512) }
    }

    /// The same budget, free of the input.
    pub(super) fn measured(self) -> Budget<'static> {
        let size = if let Grant::Unmeasured(input) = self.next { size(input) } else { 0 };
        let left = self.left.saturating_add(size.saturating_mul(ORDINARY));
        Budget { left, next: Grant::Last { size }, most_steps: self.most_steps }
    }

    #[inline]
    pub(super) fn fixed(steps: usize) -> Self {
        Self { left: steps, next: Grant::Never, most_steps: 0 }
    }

    /// Whether the work has outgrown what an ordinary schema takes.
    #[inline]
    pub(super) fn is_strained(&self) -> bool {
        matches!(self.next, Grant::Taken)
    }

    #[inline]
    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        match self.left.checked_sub(steps) {
            Some(left) => self.left = left,
            None => self.draw(steps)?,
        }
        Ok(())
    }

    #[cold]
    fn draw(&mut self, steps: usize) -> Result<(), Stop> {
        match self.next {
            Grant::Unmeasured(_) => *self = core::mem::replace(self, Self::fixed(0)).measured(),
            Grant::Last { size } => {
                self.left =
                    self.left.saturating_add(BASE).saturating_add(size.saturating_mul(self.most_steps));
                self.next = Grant::Taken;
            }
            Grant::Taken | Grant::Never => return Err(TOO_COMPLEX),
        }
        self.spend(steps)
    }
}

/// The steps that it takes to read `value` once.
pub(super) fn size(value: &Value) -> usize {
    let own_size = |value: &Value| match value {
        Value::String(text) => 1 + text.len() / 8,
        Value::Number(number) => 1 + number.0.as_bytes().len() / 8,
        _ => 1,
    };
    value
        .descendants()
        .map(|(key, value)| key.map_or(0, |key| key.as_bytes().len() / 8) + own_size(value))
        .sum()
}
