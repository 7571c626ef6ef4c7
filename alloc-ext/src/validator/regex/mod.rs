//! `pattern` and `patternProperties`.
//!
//! The core's matcher takes what it can make deterministic, and all that it can when the `regex` feature is off.

#[cfg(feature = "regex")]
mod fancy;
#[cfg(feature = "regex")]
mod translate;

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec;

use toolschema::pattern;

use super::SchemaErrorKind;
use super::budget::{Budget, Stop};

/// The bytes that the compiled patterns of one schema may take.
pub(super) const MEMORY: usize = 64 << 20;

#[derive(Clone)]
pub(super) struct Regex {
    pub source: Box<str>,
    engine: Engine,
    /// How many ways through the pattern may be alive at once.
    breadth: usize,
}

#[derive(Clone)]
enum Engine {
    Core(Box<[u32]>),
    #[cfg(feature = "regex")]
    Fancy(Box<fancy::Fancy>),
}

/// Why a pattern is refused, worded to follow "this pattern".
pub(super) type Refusal = (SchemaErrorKind, String);

fn out_of_memory() -> Refusal {
    (SchemaErrorKind::Unsupported, "is too large, alone or with the schema's other patterns".into())
}

impl Regex {
    /// Compiles `source`, and takes its size from `memory`.
    pub(super) fn new(source: &str, memory: &mut usize) -> Result<Self, Refusal> {
        let mut buffer = vec![0; pattern::MAX_WORDS];
        let program = pattern::compile(source, &mut buffer);
        let is_deterministic = program.is_ok_and(pattern::is_deterministic);
        let breadth = if is_deterministic { 0 } else { program.map_or(pattern::MAX_WORDS, <[u32]>::len) };
        let with = |engine| Ok(Self { source: source.into(), engine, breadth });
        #[cfg(feature = "regex")]
        if !is_deterministic {
            match fancy::Fancy::new(source, memory) {
                Ok(fancy) if program.is_err() || !fancy.backtracks() => {
                    let breadth = if program.is_ok() { breadth } else { breadth.min(fancy.most_states()) };
                    return Ok(Self {
                        source: source.into(),
                        engine: Engine::Fancy(Box::new(fancy)),
                        breadth,
                    });
                }
                Err(refusal) if program.is_err() => return Err(refusal),
                _ => {}
            }
        }
        let program = program.map_err(|fault| {
            let cause = fault.split(';').next().unwrap_or(fault);
            (SchemaErrorKind::Unsupported, alloc::format!("{cause}; the `regex` feature takes more patterns"))
        })?;
        *memory = memory.checked_sub(size_of_val(program)).ok_or_else(out_of_memory)?;
        with(Engine::Core(program.into()))
    }

    #[inline]
    pub(super) fn is_match(&self, text: &str, budget: &mut Budget<'_>) -> Result<bool, Stop> {
        budget.spend((1 + text.len() / 8).saturating_mul(1 + self.breadth.min(text.len()) / 16))?;
        match &self.engine {
            Engine::Core(program) => Ok(pattern::matches(program, text)),
            #[cfg(feature = "regex")]
            Engine::Fancy(fancy) => fancy.is_match(text, budget),
        }
    }
}
