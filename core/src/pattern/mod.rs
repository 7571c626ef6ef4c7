//! Regular expressions that are compiled by const evaluation and matched without a heap.

mod compile;
mod matcher;
mod program;
mod syntax;
mod tabulate;
mod threads;

use crate::constant::fail;

#[doc(hidden)]
pub use self::{compile::compile, matcher::matches, program::MAX_WORDS, program::is_deterministic};

/// A JSON Schema `pattern`: an ECMA-262 regular expression in Unicode mode, which may match anywhere in
/// the text unless it is anchored. Made by [`pattern!`](crate::pattern!).
///
/// Matching takes time linear in the text. Most patterns become a list of runs or a small table; one that is large
/// or has `\b` is several times slower, and takes three bits of stack for each of its steps.
#[derive(Clone, Copy)]
pub struct Pattern {
    source: &'static str,
    program: &'static [u32],
    matcher: matcher::Matcher,
}

impl Pattern {
    #[doc(hidden)]
    #[inline]
    pub const fn from_program(source: &'static str, program: &'static [u32]) -> Self {
        Self { source, program, matcher: matcher::matcher_for(program) }
    }

    /// The expression as it was written.
    #[inline]
    pub const fn source(&self) -> &'static str {
        self.source
    }

    /// Whether the pattern matches somewhere in `text`.
    #[inline]
    pub fn is_match(&self, text: &str) -> bool {
        (self.matcher)(self.program, text)
    }

    /// [`is_match`](Self::is_match) for constants, which cannot call through a pointer.
    #[inline]
    pub const fn is_match_const(&self, text: &str) -> bool {
        matches(self.program, text)
    }

    /// Whether the pattern does without `\b`, `\B` and counts above 100, as Anthropic's strict mode requires.
    #[inline]
    pub const fn is_basic(&self) -> bool {
        program::header(self.program) & program::ADVANCED == 0
    }
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
    }
}

impl Eq for Pattern {}

impl core::fmt::Debug for Pattern {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(self.source)
    }
}

/// Compiles a constant string to a `&'static` [`Pattern`].
///
/// It takes literals, escapes, `.`, classes, `\d \w \s \b` and their negations, groups, alternation, anchors
/// and every form of repeat. Lookaround, backreferences, `\p{..}` and bad syntax are compile errors; a second
/// argument names the field in their messages.
///
/// ```
/// use toolschema::pattern::Pattern;
///
/// const AIRPORT: &Pattern = toolschema::pattern!("^[A-Z]{3}$");
/// assert!(AIRPORT.is_match("LHR"));
/// assert!(!AIRPORT.is_match("Heathrow"));
/// ```
///
/// ```compile_fail,E0080
/// let password = toolschema::pattern!(r"^(?=.*\d)", "password");
/// ```
#[macro_export]
macro_rules! pattern {
    ($source:expr $(,)?) => {
        $crate::pattern!($source, "")
    };
    ($source:expr, $field:expr $(,)?) => {{
        const __TOOLSCHEMA_DRAFT: &$crate::pattern::Draft = &$crate::pattern::Draft::new($source, $field);
        const __TOOLSCHEMA_PATTERN: &$crate::pattern::Pattern = &$crate::pattern::Pattern::from_program(
            __TOOLSCHEMA_DRAFT.source,
            &__TOOLSCHEMA_DRAFT.trimmed::<{ __TOOLSCHEMA_DRAFT.length }>(),
        );
        __TOOLSCHEMA_PATTERN
    }};
}

/// A program in a buffer of the largest size, so that one compilation gives both its length and its words.
#[doc(hidden)]
pub struct Draft {
    pub source: &'static str,
    pub length: usize,
    words: [u32; MAX_WORDS],
}

impl Draft {
    #[track_caller]
    #[inline]
    pub const fn new(source: &'static str, field: &str) -> Self {
        let (mut buffer, mut words) = ([0; MAX_WORDS], [0; MAX_WORDS]);
        let program = match compile(source, &mut buffer) {
            Ok(program) => program,
            Err(fault) if field.is_empty() => fail(&["this pattern ", fault]),
            Err(fault) => fail(&["the pattern of `", field, "` ", fault]),
        };
        words.split_at_mut(program.len()).0.copy_from_slice(program);
        Self { source, length: program.len(), words }
    }

    pub const fn trimmed<const LENGTH: usize>(&self) -> [u32; LENGTH] {
        *self.words.first_chunk().expect("the length is the draft's own")
    }
}
