//! The wording of every problem, for typed decoding and for the validator alike.

use core::fmt::{self, Display, Formatter, Write};

use super::{ErrorKind, suggest};
use crate::json::{Digits, Fault, JsonStr, NUMBER_ROOM, RawJson, SyntaxError, Writer, as_text, scan};

/// The most bytes of input quoted in one place.
pub(crate) const EXCERPT: usize = 48;
/// The most bytes of a user's message.
const MESSAGE: usize = 512;
/// The most names listed in one problem.
const LISTED: usize = 24;

/// One thing wrong with a value. It displays as one line, such as
/// `flights[2].seats: expected at most 9, got 12`.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    /// The kind.
    pub kind: ErrorKind,
    /// Where, as [`Step`](super::Step)s display it. Empty for the whole value.
    pub path: &'a str,
    /// What should have been there.
    pub expected: Expected<'a>,
    /// What was.
    pub found: Found<'a>,
}

/// What should have been there. `'static` ones can be kept in an [`Error`](super::Error).
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Expected<'a> {
    /// The kind says it all.
    Nothing,
    /// A phrase, such as "an integer".
    Text(&'a str),
    /// A number that compares so with this one.
    Number(Comparison, &'a str),
    /// A count that compares so with this one.
    Count(Comparison, usize, Unit),
    /// A string in a format.
    Format(&'a crate::format::Format),
    /// A string that matches a pattern.
    Pattern(&'a str),
    /// One of these keys or strings.
    Names(&'a dyn Names),
    /// One of the items of this JSON array.
    Values(&'a str),
    /// JSON without this fault, which is at this byte.
    Syntax(SyntaxError),
}

/// What was there.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Found<'a> {
    /// Nothing worth showing.
    Nothing,
    /// The text of a well-formed JSON value, or the start of one.
    Json(&'a str),
    /// Any text, to be quoted.
    Text(JsonStr<'a>),
    /// A length.
    Count(usize),
    /// A message that says it all.
    Message(&'a dyn Display),
}

/// How a value must compare with a bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    /// `>=`
    AtLeast,
    /// `>`
    Above,
    /// `<=`
    AtMost,
    /// `<`
    Below,
    /// `==`
    Exactly,
    /// Divisible by it.
    MultipleOf,
}

/// What a count counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    /// Unicode code points.
    Characters,
    /// Bytes of UTF-8.
    Bytes,
    /// Items of an array.
    Items,
    /// Members of an object.
    Keys,
    /// Digits after the point.
    Places,
}

/// A list of allowed keys or strings.
pub trait Names: Sync {
    /// The name at `index`, or `None` past the last.
    fn name(&self, index: usize) -> Option<&str>;
}

impl<T: AsRef<str> + Sync> Names for &[T] {
    fn name(&self, index: usize) -> Option<&str> {
        self.get(index).map(T::as_ref)
    }
}

impl Display for Problem<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (lead, joint) = match (self.kind, self.expected) {
            (ErrorKind::MissingKey, _) => ("missing required key", "; expected "),
            (ErrorKind::UnknownKey, _) => ("unknown key", "; expected "),
            (ErrorKind::UnknownTool, _) => ("unknown tool ", "; expected "),
            (ErrorKind::RepeatedKey, _) => ("repeated key; give it once", ""),
            (ErrorKind::RepeatedItem, _) => ("items must be unique", ""),
            (ErrorKind::Ambiguous, _) => ("ambiguous: fits more than one form", "; expected "),
            (ErrorKind::InvalidUtf8, _) => ("invalid UTF-8", "; expected "),
            (ErrorKind::TooComplex, _) => ("too much work to check; send a smaller or flatter value", "; "),
            (ErrorKind::BufferFull, _) => ("too large for the buffer", "; expected "),
            (ErrorKind::TooDeep, Expected::Nothing) => (Fault::TooDeep.message(), ""),
            (_, Expected::Syntax(_)) => ("", ""),
            _ => ("", "expected "),
        };
        write_all(f, &[self.path, if self.path.is_empty() { "" } else { ": " }, lead])?;
        if self.kind == ErrorKind::UnknownTool {
            self.found.fmt(f)?;
        }
        let has_expected = !matches!(self.expected, Expected::Nothing);
        if has_expected {
            f.write_str(joint)?;
            self.expected.fmt(f)?;
        }
        let joint = match (self.kind, self.expected, self.found) {
            (ErrorKind::UnknownKey | ErrorKind::UnknownTool, ..) | (.., Found::Nothing) => None,
            (.., Found::Message(_)) => Some(if lead.is_empty() && !has_expected { "" } else { ": " }),
            (_, Expected::Syntax(_), _) => Some(", near "),
            _ => Some(", got "),
        };
        if let Some(joint) = joint {
            f.write_str(joint)?;
            self.found.fmt(f)?;
        }
        if let (Expected::Names(names), Found::Text(text)) = (self.expected, self.found)
            && !crate::SMALL
            && names.name(1).is_some()
            && let Some(name) = suggest::closest(text.raw(), names)
        {
            write!(f, " (did you mean {}?)", Found::Text(JsonStr::verbatim(name)))?;
        }
        Ok(())
    }
}

impl Display for Expected<'_> {
    #[inline(never)]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Nothing => Ok(()),
            Self::Text(text) => f.write_str(text),
            Self::Number(comparison, number) => write_all(f, &[comparison.phrase(), number]),
            Self::Count(comparison, count, unit) => {
                f.write_str(comparison.phrase())?;
                write_count(f, count)?;
                write_all(f, &[unit.noun(), if count == 1 { "" } else { "s" }])
            }
            Self::Format(format) => {
                write_all(f, &["the ", format.name(), " format, as in \"", format.example(), "\""])
            }
            Self::Pattern(pattern) => write_all(f, &["a string matching ", pattern]),
            Self::Names(names) if names.name(0).is_none() => f.write_str("none"),
            Self::Names(names) => write_choices(f, &mut (0..).map_while(|i| names.name(i)), "\""),
            Self::Values(values) => {
                write_choices(f, &mut RawJson { text: values }.items().map(RawJson::as_json), "")
            }
            Self::Syntax(error) => error.fmt(f),
        }
    }
}

#[inline(never)]
fn write_choices(f: &mut Formatter<'_>, choices: &mut dyn Iterator<Item = &str>, quote: &str) -> fmt::Result {
    let (mut next, mut index) = (choices.next(), 0);
    while let Some(choice) = next {
        next = choices.next();
        let joint = match index {
            0 if next.is_none() => "",
            0 => "one of ",
            LISTED => return f.write_str(", …"),
            _ => ", ",
        };
        write_all(f, &[joint, quote, choice, quote])?;
        index += 1;
    }
    Ok(())
}

impl Display for Found<'_> {
    #[inline(never)]
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Nothing => Ok(()),
            Self::Json(json) => Clipped::new(f, EXCERPT).write_str(json),
            Self::Text(text) => write_quoted(f, text),
            Self::Count(count) => write_count(f, count),
            Self::Message(message) => write!(Clipped::new(f, MESSAGE), "{message}"),
        }
    }
}

impl Display for SyntaxError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_all(f, &[self.fault.message(), " at byte "])?;
        write_count(f, self.at)
    }
}

impl core::error::Error for SyntaxError {}

impl Fault {
    /// The fault in words.
    pub const fn message(self) -> &'static str {
        match self {
            Self::Truncated => "the JSON is cut off",
            Self::ExpectedValue => "expected a JSON value",
            Self::ExpectedKey => "expected a key in double quotes",
            Self::ExpectedColon => "expected a colon",
            Self::ExpectedComma => "expected a comma or a closing bracket",
            Self::BadNumber => "malformed number",
            Self::BadEscape => "unknown escape",
            Self::LoneSurrogate => "lone surrogate escape",
            Self::ControlCharacter => "unescaped control character",
            Self::TrailingText => "text after the JSON value",
            Self::TooDeep => "nested too deeply",
        }
    }
}

impl Comparison {
    const fn phrase(self) -> &'static str {
        match self {
            Self::AtLeast => "at least ",
            Self::Above => "more than ",
            Self::AtMost => "at most ",
            Self::Below => "less than ",
            Self::Exactly => "exactly ",
            Self::MultipleOf => "a multiple of ",
        }
    }

    /// Whether a value that orders so against the bound meets it. Always so for `MultipleOf`.
    #[inline]
    pub const fn admits(self, order: core::cmp::Ordering) -> bool {
        // For each comparison, a bit for greater, equal and less.
        const ADMITTED: u32 = 0o7_2_1_3_4_6;
        ADMITTED >> (3 * self as i32 + order as i32 + 1) & 1 == 1
    }
}

impl Unit {
    const fn noun(self) -> &'static str {
        match self {
            Self::Characters => " character",
            Self::Bytes => " byte",
            Self::Items => " item",
            Self::Keys => " key",
            Self::Places => " decimal place",
        }
    }
}

#[inline(never)]
fn write_all(out: &mut dyn Write, parts: &[&str]) -> fmt::Result {
    parts.iter().try_for_each(|part| out.write_str(part))
}

/// Runs `write` on a [`Writer`] that feeds `out`.
#[inline(never)]
fn through_writer(out: &mut dyn Write, write: &dyn Fn(&mut Writer<'_>)) -> fmt::Result {
    let mut result = Ok(());
    write(&mut Writer::streaming(&mut [], &mut |text| result = result.and(out.write_str(text))));
    result
}

/// `core`'s integer formatting would add its padding code to flash.
#[inline(never)]
pub(super) fn write_count(out: &mut dyn Write, count: usize) -> fmt::Result {
    let mut room = [0; NUMBER_ROOM];
    let len = Digits::new(&mut room, false).word(count).len;
    out.write_str(as_text(&room, len))
}

/// For [`Write::write_char`], whose default puts a UTF-8 encoder in flash for each type.
#[inline(never)]
pub(crate) fn write_char(out: &mut dyn Write, c: char) -> fmt::Result {
    out.write_str(c.encode_utf8(&mut [0; 4]))
}

#[inline(never)]
pub(super) fn write_quoted(out: &mut dyn Write, text: JsonStr<'_>) -> fmt::Result {
    through_writer(out, &|writer| {
        let mut room = Some(EXCERPT);
        writer.raw("\"");
        text.for_each(|part| {
            writer.escaped(prefix(part, room.unwrap_or(0)));
            room = room.and_then(|room| room.checked_sub(part.len()));
        });
        writer.raw(if room.is_some() { "\"" } else { "…\"" });
    })
}

/// The longest start of `text` within `limit` bytes.
#[inline(never)]
pub(crate) fn prefix(text: &str, limit: usize) -> &str {
    let mut end = limit.min(text.len());
    while !text.is_char_boundary(end) {
        end -= 1;
    }
    scan::slice(text, 0, end)
}

/// Passes on the first bytes written to it, on one line, then an ellipsis.
pub(crate) struct Clipped<'a> {
    out: &'a mut dyn Write,
    room: Option<usize>,
    keep_lines: bool,
}

impl<'a> Clipped<'a> {
    fn new(out: &'a mut dyn Write, room: usize) -> Self {
        Self { out, room: Some(room), keep_lines: false }
    }

    pub(crate) fn keeping_lines(out: &'a mut dyn Write, room: usize) -> Self {
        Self { out, room: Some(room), keep_lines: true }
    }
}

impl Write for Clipped<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let Some(room) = self.room else { return Ok(()) };
        let mut rest = prefix(text, room);
        while let Some(control) = rest.bytes().position(|byte| byte < b' ' && !self.keep_lines) {
            write_all(self.out, &[scan::slice(rest, 0, control), " "])?;
            rest = scan::slice(rest, control + 1, rest.len());
        }
        self.out.write_str(rest)?;
        self.room = room.checked_sub(text.len());
        if self.room.is_none() { self.out.write_str("…") } else { Ok(()) }
    }

    fn write_char(&mut self, c: char) -> fmt::Result {
        write_char(self, c)
    }
}
