//! What is forgiven in a model's text.

use super::decoder::{Leniency, Part};
use super::{Decoder, Failed, Sort};
use crate::error::Coercion;
use crate::json::{Fault, JsonStr, MAX_DEPTH, RawJson, Reader};
use crate::table::Entry;

/// The code that coerces. Only [`Options::LENIENT`](super::Options::LENIENT) points at it, so a strict program
/// links none.
#[derive(Debug)]
pub(super) struct Coercer {
    unquote: fn(&mut Decoder<'_, '_>, Sort) -> bool,
    unwrap: Unwrap,
    pub variant: fn(&mut Decoder<'_, '_>, &[Entry], &JsonStr<'_>) -> Option<usize>,
}

type Unwrap = for<'de> fn(&mut Decoder<'de, '_>, u8, &mut dyn Part<'de>) -> Option<Result<(), Failed>>;

pub(super) const COERCER: &Coercer = &Coercer { unquote, unwrap, variant };

impl<'de> Decoder<'de, '_> {
    /// The coercions, if they may be made here.
    #[inline]
    pub(super) fn coercer(&self) -> Option<&'static Coercer> {
        self.state.coercer.filter(|_| self.state.leniency == Leniency::Coerce)
    }

    /// Reads a value that is not the boolean or number `expected`. If it is a string that spells one, and that is
    /// forgiven, returns its content.
    #[cold]
    #[inline(never)]
    pub(super) fn quoted_scalar(&mut self, expected: Sort) -> Result<&'de str, Failed> {
        let start = self.reader.at;
        if self.coercer().is_some_and(|coercer| (coercer.unquote)(self, expected)) {
            return Ok(crate::json::scan::slice(self.reader.text, start + 1, self.reader.at - 1));
        }
        self.reader.at = start;
        Err(self.mismatch(expected))
    }

    /// Reads a value that does not start with `bracket`. If it is a string that holds such a value, and that is
    /// forgiven, `read` runs on its content.
    #[inline]
    pub(super) fn unwrap_encoded(
        &mut self,
        bracket: u8,
        mut read: impl FnMut(&mut Decoder<'de, '_>) -> Result<(), Failed>,
    ) -> Result<(), Failed> {
        self.unwrap_part(bracket, &mut read)
    }

    #[cold]
    #[inline(never)]
    pub(super) fn unwrap_part(&mut self, bracket: u8, part: &mut dyn Part<'de>) -> Result<(), Failed> {
        let start = self.reader.at;
        self.coercer().and_then(|coercer| (coercer.unwrap)(self, bracket, part)).unwrap_or_else(|| {
            self.reader.at = start;
            Err(self.mismatch(if bracket == b'{' { Sort::Object } else { Sort::Array }))
        })
    }
}

fn unquote(decoder: &mut Decoder<'_, '_>, expected: Sort) -> bool {
    let (reader, is_boolean) = (&mut decoder.reader, matches!(expected, Sort::Boolean));
    let found = reader.take(b'"')
        && if is_boolean { reader.boolean().is_some() } else { reader.pass_number().is_ok() }
        && reader.take(b'"');
    if found {
        decoder.coerced(if is_boolean { Coercion::QuotedBool } else { Coercion::QuotedNumber }, "");
    }
    found
}

fn unwrap<'de>(
    decoder: &mut Decoder<'de, '_>,
    bracket: u8,
    part: &mut dyn Part<'de>,
) -> Option<Result<(), Failed>> {
    let string = (decoder.reader.peek() == b'"').then(|| decoder.reader.known_string())?.ok()?;
    string.raw.bytes().position(|byte| byte == bracket)?;
    let Ok(text) = decoder.spend(string.raw.len()).and_then(|()| decoder.borrow(string)) else {
        return Some(Err(Failed(())));
    };
    let mut content = Reader::new(text);
    match (content.peek() == bracket, content.pass_value(MAX_DEPTH).and_then(|()| content.finish())) {
        (true, Ok(())) => {
            decoder.coerced(Coercion::EncodedJson, "");
            Some(decoder.within(text, part))
        }
        (_, Err(Fault::TooDeep)) => Some(Err(decoder.fault(Fault::TooDeep))),
        _ => None,
    }
}

/// The only variant that is called `name` but for letter case.
fn variant(decoder: &mut Decoder<'_, '_>, entries: &[Entry], name: &JsonStr<'_>) -> Option<usize> {
    let (mut alike, mut only) = (0, 0);
    for (index, entry) in entries.iter().enumerate() {
        if entry.is_keyed() && name.matches(entry.name, true) {
            (alike, only) = (alike + 1, index);
        }
    }
    let entry = entries.get(only).filter(|_| alike == 1)?;
    decoder.coerced(Coercion::LetterCase, entry.name);
    Some(only)
}

/// Sets `source` to the only string of the array `json` that is `text` but for letter case, if that is forgiven.
pub(crate) fn respell(
    decoder: &mut Decoder<'_, '_>,
    json: &'static str,
    text: &str,
    source: &mut JsonStr<'_>,
) -> bool {
    let strings = RawJson { text: json }.items().filter_map(RawJson::as_string);
    let mut alike = strings.filter(|listed| listed.matches(text, true));
    let (Some(_), Some(only), None) = (decoder.coercer(), alike.next(), alike.next()) else { return false };
    decoder.coerced(Coercion::LetterCase, only.raw);
    *source = only;
    true
}
