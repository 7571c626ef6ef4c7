//! The record of what was changed.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::{self, Display, Formatter};
use core::mem::discriminant;

use toolschema::Coercion;

/// How many coercions are listed with their paths. A path costs a pass over the value.
const LISTED: usize = 64;

/// One thing that was done to a reply. Each kind is listed once, and each coercion where it was made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Repair {
    /// A byte order mark was dropped.
    ByteOrderMark,
    /// Reasoning, as in `<think>`, was dropped.
    Reasoning,
    /// A Markdown fence was dropped.
    Fence,
    /// Text, tags or other JSON around the value were dropped.
    Prose,
    /// A comment was dropped.
    Comment,
    /// A comma before a closing bracket was dropped.
    TrailingComma,
    /// A comma was put between members on separate lines.
    MissingComma,
    /// Single or curly quotes were read as double quotes.
    Quotes,
    /// A key was put in quotes.
    UnquotedKey,
    /// `True`, `False` or `None` was read as JSON's word.
    PythonLiteral,
    /// A line break or tab in a string was escaped.
    RawWhitespace,
    /// A key that was repeated with an equal value was kept once.
    RepeatedKey,
    /// A value was changed to fit the schema.
    Coerced {
        /// Where, such as `lines[2].quantity`. Empty for the whole value.
        path: String,
        /// How.
        coercion: Coercion,
    },
    /// More values were coerced than the 64 that are listed.
    MoreCoerced(usize),
}

impl Display for Repair {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let words = match self {
            Self::ByteOrderMark => "dropped a byte order mark",
            Self::Reasoning => "dropped the reasoning",
            Self::Fence => "dropped a code fence",
            Self::Prose => "dropped text around the value",
            Self::Comment => "dropped a comment",
            Self::TrailingComma => "dropped a trailing comma",
            Self::MissingComma => "added a comma between lines",
            Self::Quotes => "read single or curly quotes as double quotes",
            Self::UnquotedKey => "quoted a key",
            Self::PythonLiteral => "read a Python literal as JSON",
            Self::RawWhitespace => "escaped a line break or tab in a string",
            Self::RepeatedKey => "merged a key repeated with an equal value",
            Self::MoreCoerced(count) => return write!(f, "coerced {count} more"),
            Self::Coerced { path, coercion } => {
                if !path.is_empty() {
                    write!(f, "{path}: ")?;
                }
                match coercion {
                    Coercion::QuotedNumber => "read a string as a number",
                    Coercion::QuotedBool => "read a string as a boolean",
                    Coercion::EncodedJson => "read a string as the JSON that it holds",
                    Coercion::LetterCase => "changed the letter case",
                    Coercion::NullAsAbsent => "read null as absent",
                    _ => "coerced the value",
                }
            }
        };
        f.write_str(words)
    }
}

/// The repairs that hold no data.
static KINDS: [Repair; 12] = {
    use Repair::*;
    [
        ByteOrderMark,
        Reasoning,
        Fence,
        Prose,
        Comment,
        TrailingComma,
        MissingComma,
        Quotes,
        UnquotedKey,
        PythonLiteral,
        RawWhitespace,
        RepeatedKey,
    ]
};

/// Kinds of repair, in the order that they were first made.
#[derive(Clone, Copy, Default)]
pub(super) struct Repairs {
    /// A bit for each of [`KINDS`].
    made: u16,
    /// Their indices, four bits each, from the lowest.
    order: u64,
}

impl Repairs {
    /// Adds one of [`KINDS`], unless it is there.
    #[inline(always)]
    pub fn note(&mut self, repair: Repair) {
        let kind = kind(&repair);
        if self.made >> kind & 1 == 0 {
            self.order |= (kind as u64) << (4 * self.len());
            self.made |= 1 << kind;
        }
    }

    #[inline(always)]
    pub fn has(self, repair: Repair) -> bool {
        self.made >> kind(&repair) & 1 != 0
    }

    pub fn len(self) -> usize {
        self.made.count_ones() as usize
    }

    #[inline]
    pub fn append_to(self, list: &mut Vec<Repair>) {
        (0..self.len()).for_each(|at| list.push(KINDS[(self.order >> (4 * at) & 15) as usize].clone()));
    }
}

#[inline(always)]
fn kind(repair: &Repair) -> usize {
    KINDS
        .iter()
        .position(|kind| discriminant(kind) == discriminant(repair))
        .expect("coercions are listed apart")
}

/// Coercions, in order.
#[derive(Default)]
pub(crate) struct Coercions(pub Vec<Repair>);

impl Coercions {
    pub fn add(&mut self, path: &dyn Display, coercion: Coercion) {
        match self.0.len() {
            ..LISTED => self.0.push(Repair::Coerced { path: path.to_string(), coercion }),
            LISTED => self.0.push(Repair::MoreCoerced(1)),
            _ => {
                if let Some(Repair::MoreCoerced(count)) = self.0.last_mut() {
                    *count += 1;
                }
            }
        }
    }
}
