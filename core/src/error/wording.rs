//! The wording of every problem.

use core::fmt::{self, Display, Formatter, Write};

use super::paper::{Clipped, EXCERPT, Paper, Style, relay};
use super::{Comparison, ErrorKind, Expected, Found, Problem, Unit, suggest};
use crate::json::{Fault, JsonStr, RawJson, SyntaxError};

/// The most bytes of a user's message.
const MESSAGE: usize = 512;
/// The most names listed in one problem.
const LISTED: usize = 24;

impl Problem<'_> {
    #[inline(never)]
    pub(crate) fn put(&self, line: &mut dyn Paper) {
        if !self.path.is_empty() {
            line.put(self.path);
            line.put(": ");
        }
        let is_syntax = matches!(self.expected, Expected::Syntax(_));
        let lead = if is_syntax { "" } else { self.kind.lead() };
        line.put(lead);
        if self.kind == ErrorKind::UnknownTool {
            self.found.put(line);
        }
        let has_expected = !matches!(self.expected, Expected::Nothing);
        if has_expected && !is_syntax {
            line.put(if lead.is_empty() { "expected " } else { "; expected " });
        }
        self.expected.put(line);
        if !matches!(self.kind, ErrorKind::UnknownKey | ErrorKind::UnknownTool) {
            line.put(match self.found {
                Found::Nothing => "",
                Found::Message(_) if lead.is_empty() && !has_expected => "",
                Found::Message(_) => ": ",
                _ if is_syntax => ", near ",
                _ => ", got ",
            });
            self.found.put(line);
        }
        if let (Expected::Names(names), Found::Text(text)) = (self.expected, self.found)
            && !crate::SMALL
            && names.name(1).is_some()
            && let Some(name) = suggest::closest(text.raw(), names)
        {
            line.put(" (did you mean ");
            line.quoted(&JsonStr::verbatim(name));
            line.put("?)");
        }
    }
}

impl Expected<'_> {
    fn put(&self, line: &mut dyn Paper) {
        let last = match *self {
            Self::Nothing => return,
            Self::Text(text) => text,
            Self::Number(comparison, number) => {
                line.put(comparison.phrase());
                number
            }
            Self::Count(comparison, count, unit) => {
                line.put(comparison.phrase());
                line.count(count);
                line.put(unit.noun());
                if count == 1 { "" } else { "s" }
            }
            Self::Format(format) => format.phrase(),
            Self::Pattern(pattern) => {
                line.put("a string matching ");
                pattern
            }
            Self::Names(_) | Self::Values(_) => return self.put_choices(line),
            Self::Syntax(error) => {
                line.put(error.fault.message());
                line.put(" at byte ");
                return line.count(error.at);
            }
        };
        line.put(last);
    }

    fn put_choices(&self, line: &mut dyn Paper) {
        if self.choice(0).is_none() {
            return line.put("none");
        }
        if self.choice(1).is_some() {
            line.put("one of ");
        }
        let quote = if let Self::Names(_) = self { "\"" } else { "" };
        for (index, choice) in (0..).map_while(|index| Some((index, self.choice(index)?))) {
            if index > 0 {
                line.put(", ");
            }
            if index == LISTED {
                return line.put("…");
            }
            line.put(quote);
            line.put(choice);
            line.put(quote);
        }
    }

    #[inline(never)]
    fn choice(&self, index: usize) -> Option<&str> {
        match *self {
            Self::Names(names) => names.name(index),
            Self::Values(text) => RawJson { text }.items().nth(index).map(RawJson::as_json),
            _ => None,
        }
    }
}

impl Found<'_> {
    #[inline(never)]
    pub(super) fn put(&self, line: &mut dyn Paper) {
        match self {
            Self::Nothing => {}
            Self::Json(json) => _ = Clipped::new(line, EXCERPT, Style::OneLine).write_str(json),
            Self::Text(text) => line.quoted(text),
            Self::Count(count) => line.count(*count),
            Self::Message(message) => Clipped::new(line, MESSAGE, Style::OneLine).display(*message),
        }
    }
}

impl Display for Problem<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        relay(f, |line| self.put(line))
    }
}

impl Display for Expected<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        relay(f, |line| self.put(line))
    }
}

impl Display for Found<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        relay(f, |line| self.put(line))
    }
}

impl Display for SyntaxError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Expected::Syntax(*self).fmt(f)
    }
}

impl core::error::Error for SyntaxError {}

impl ErrorKind {
    /// What opens the line, where "expected this, got that" does not say it all.
    const fn lead(self) -> &'static str {
        let leads = phrases! {
            Self::Syntax => "",
            Self::Truncated => "",
            Self::InvalidUtf8 => "invalid UTF-8",
            Self::WrongType => "",
            Self::OutOfRange => "",
            Self::WrongLength => "",
            Self::WrongFormat => "",
            Self::PatternMismatch => "",
            Self::UnknownVariant => "",
            Self::MissingKey => "missing required key",
            Self::UnknownKey => "unknown key",
            Self::RepeatedKey => "repeated key; give it once",
            Self::RepeatedItem => "items must be unique",
            Self::NoMatch => "",
            Self::Ambiguous => "ambiguous: fits more than one form",
            Self::Rejected => "",
            Self::UnknownTool => "unknown tool ",
            Self::TooDeep => "nested too deeply",
            Self::TooComplex => "too much work to check; send a smaller or flatter value",
            Self::BufferFull => "too large for the buffer",
        };
        leads.get(self as usize)
    }
}

impl Fault {
    /// The fault in words.
    pub const fn message(self) -> &'static str {
        let messages = phrases! {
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
        };
        messages.get(self as usize)
    }
}

impl Comparison {
    const fn phrase(self) -> &'static str {
        let phrases = phrases! {
            Self::AtLeast => "at least ",
            Self::Above => "more than ",
            Self::AtMost => "at most ",
            Self::Below => "less than ",
            Self::Exactly => "exactly ",
            Self::MultipleOf => "a multiple of ",
        };
        phrases.get(self as usize)
    }
}

impl Unit {
    const fn noun(self) -> &'static str {
        let nouns = phrases! {
            Self::Characters => " character",
            Self::Bytes => " byte",
            Self::Items => " item",
            Self::Keys => " key",
            Self::Places => " decimal place",
        };
        nouns.get(self as usize)
    }
}
