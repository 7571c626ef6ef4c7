//! Where a decoder's problems go. Paths and wording are worked out here, so a silent decoder links neither.

use crate::error::{Coercion, Error, ErrorKind, Expected, Found, Inline, Place, Problem, Report, Step};
use crate::json::JsonStr;

/// A problem at a place in the input.
pub(crate) struct Finding<'a> {
    pub kind: ErrorKind,
    pub expected: Expected<'static>,
    pub place: Place<'a>,
    /// The key that the object just read lacks.
    pub missing: Option<&'a str>,
    /// `None` stands for the value just read.
    pub found: Option<Found<'a>>,
}

pub(crate) trait Sink {
    fn take(&mut self, finding: &Finding<'_>);
    fn overflow(&mut self) {}
    fn coerced(&mut self, _place: &Place<'_>, _coercion: Coercion) {}
}

impl Finding<'_> {
    fn describe(&self, take: &mut dyn FnMut(&str, Found<'_>)) {
        let mut path = Inline::<{ if crate::SMALL { 96 } else { 512 } }>::EMPTY;
        let (is_root, value) = self.place.write(&mut path);
        if let Some(key) = self.missing {
            _ = Step::Key(JsonStr::verbatim(key)).write(&mut path, is_root);
        }
        path.mark_if_clipped();
        take(path.as_str(), self.found.unwrap_or(Found::Json(value)));
    }
}

pub(crate) struct Silent;

impl Sink for Silent {
    fn take(&mut self, _: &Finding<'_>) {}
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
    fn take(&mut self, finding: &Finding<'_>) {
        match &mut self.0 {
            Some(first) => first.more += 1,
            None => finding.describe(&mut |path, found| {
                self.0 = Some(Error::new(finding.kind, path, finding.expected, found))
            }),
        }
    }
}

pub(crate) struct Listing<'a>(pub &'a mut dyn Report);

impl Sink for Listing<'_> {
    fn take(&mut self, finding: &Finding<'_>) {
        finding.describe(&mut |path, found| {
            self.0.problem(&Problem { kind: finding.kind, path, expected: finding.expected, found })
        });
    }

    fn overflow(&mut self) {
        self.0.overflow();
    }

    fn coerced(&mut self, place: &Place<'_>, coercion: Coercion) {
        self.0.coerced(place, coercion);
    }
}
