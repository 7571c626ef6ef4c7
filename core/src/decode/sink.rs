//! Where a decoder's problems go. Paths and wording are worked out here, so a silent decoder links neither.

use super::Flaw;
use crate::error::{Coercion, Error, ErrorKind, Expected, Found, Inline, Place, Problem, Report, Step};
use crate::json::JsonStr;

pub(crate) trait Sink {
    fn take(&mut self, flaw: &Flaw<'_>, place: &Place<'_>);
    fn overflow(&mut self) {}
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

pub(crate) struct Silent;

impl Sink for Silent {
    fn take(&mut self, _: &Flaw<'_>, _: &Place<'_>) {}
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
    fn take(&mut self, flaw: &Flaw<'_>, place: &Place<'_>) {
        match &mut self.0 {
            Some(first) => first.more += 1,
            None => describe(flaw, place, |path, expected, found| {
                self.0 = Some(Error::new(flaw.kind(), path, expected, found))
            }),
        }
    }
}

pub(crate) struct Listing<'a>(pub &'a mut dyn Report);

impl Sink for Listing<'_> {
    fn take(&mut self, flaw: &Flaw<'_>, place: &Place<'_>) {
        describe(flaw, place, |path, expected, found| {
            self.0.problem(&Problem { kind: flaw.kind(), path, expected, found })
        });
    }

    fn overflow(&mut self) {
        self.0.overflow();
    }

    fn coerced(&mut self, place: &Place<'_>, coercion: Coercion) {
        self.0.coerced(place, coercion);
    }
}
