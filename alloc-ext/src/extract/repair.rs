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

/// How many repairs hold no data.
const KINDS: u32 = 12;

#[inline(always)]
fn of_kind(kind: u32) -> Repair {
    match kind {
        0 => Repair::ByteOrderMark,
        1 => Repair::Reasoning,
        2 => Repair::Fence,
        3 => Repair::Prose,
        4 => Repair::Comment,
        5 => Repair::TrailingComma,
        6 => Repair::MissingComma,
        7 => Repair::Quotes,
        8 => Repair::UnquotedKey,
        9 => Repair::PythonLiteral,
        10 => Repair::RawWhitespace,
        _ => Repair::RepeatedKey,
    }
}

#[inline(always)]
fn kind(repair: &Repair) -> u32 {
    let is_it = |kind: &u32| discriminant(&of_kind(*kind)) == discriminant(repair);
    (0..KINDS).find(is_it).expect("coercions are listed apart")
}

/// Repairs that hold no data: a bit for each kind that was made, and above those the kinds in order, four bits each.
#[derive(Clone, Copy, Default)]
pub(super) struct Repairs(u64);

impl Repairs {
    /// Adds a repair unless it is there.
    #[inline(always)]
    pub fn note(&mut self, repair: Repair) {
        let kind = kind(&repair);
        if !self.has(repair) {
            self.0 |= 1 << kind | u64::from(kind) << (KINDS as usize + 4 * self.len());
        }
    }

    #[inline(always)]
    pub fn has(self, repair: Repair) -> bool {
        self.0 >> kind(&repair) & 1 != 0
    }

    pub fn len(self) -> usize {
        (self.0 % (1 << KINDS)).count_ones() as usize
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Repair> {
        (0..self.len()).map(move |at| of_kind((self.0 >> KINDS >> (4 * at)) as u32 % 16))
    }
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
