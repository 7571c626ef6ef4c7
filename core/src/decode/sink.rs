//! Where a decoder's problems go. Paths and wording are worked out here, so a silent decoder links neither.

use super::Flaw;
use crate::error::{
    Coercion, Error, ErrorKind, Expected, Found, Inline, MAX_PROBLEMS, Place, Problem, Report, Step,
};
use crate::json::{Fault, JsonStr, Reader};

pub(crate) trait Sink {
    /// Takes a problem that follows so many `earlier` ones, and says whether to look for more.
    fn take(&mut self, flaw: &Flaw<'_>, place: &Place<'_>, earlier: usize) -> bool;

    /// Moves past a value that is about to be refused.
    fn pass_over(&self, reader: &mut Reader<'_>, max_depth: usize) -> Result<(), Fault> {
        reader.pass_value(max_depth)
    }

    fn coerced(&mut self, _place: &Place<'_>, _coercion: Coercion) {}
}

#[inline]
pub(crate) fn describe(
    flaw: &Flaw<'_>,
    place: &Place<'_>,
    take: impl FnOnce(&str, Expected<'static>, Found<'_>),
) {
    let mut path = Inline::<{ if crate::SMALL { 96 } else { 512 } }>::EMPTY;
    let (is_root, value) = place.write(&mut path);
    if let Flaw::MissingKey(key, _) = flaw {
        Step::Key(JsonStr::verbatim(key)).put(&mut path, is_root);
    }
    take(path.as_str(), flaw.expected(&place.reader), flaw.found(&place.reader, value));
}

/// Stops at the first problem.
pub(crate) struct Silent;

impl Sink for Silent {
    fn take(&mut self, _: &Flaw<'_>, _: &Place<'_>, _: usize) -> bool {
        false
    }

    /// One token tells a value of another type from broken text.
    fn pass_over(&self, reader: &mut Reader<'_>, _: usize) -> Result<(), Fault> {
        reader.pass_token().map(drop)
    }
}

/// Keeps the first problem and counts the rest.
pub(crate) struct First(pub Option<Error>);

impl First {
    #[cold]
    pub fn take_error(&mut self, kind: ErrorKind) -> Error {
        self.0.take().unwrap_or_else(|| Error::new(kind, "", Expected::Nothing, Found::Nothing))
    }
}

impl Sink for First {
    fn take(&mut self, flaw: &Flaw<'_>, place: &Place<'_>, earlier: usize) -> bool {
        match &mut self.0 {
            _ if earlier == MAX_PROBLEMS => return false,
            Some(first) => first.more += 1,
            None => describe(flaw, place, |path, expected, found| {
                self.0 = Some(Error::new(flaw.kind(), path, expected, found))
            }),
        }
        true
    }
}

pub(crate) struct Listing<'a>(pub &'a mut dyn Report);

impl Sink for Listing<'_> {
    fn take(&mut self, flaw: &Flaw<'_>, place: &Place<'_>, earlier: usize) -> bool {
        if earlier == MAX_PROBLEMS {
            self.0.overflow();
            return false;
        }
        describe(flaw, place, |path, expected, found| {
            self.0.problem(&Problem { kind: flaw.kind(), path, expected, found })
        });
        true
    }

    fn coerced(&mut self, place: &Place<'_>, coercion: Coercion) {
        self.0.coerced(place, coercion);
    }
}
