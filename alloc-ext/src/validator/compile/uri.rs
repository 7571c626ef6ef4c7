//! URIs without their fragments, and fragments.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;

use super::SchemaErrorKind;

/// The base of a schema that has no `$id`.
pub(super) const UNNAMED: &str = "unnamed:///";

/// Keeps nested relative `$id`s from taking quadratic memory.
const LONGEST: usize = 2048;

type Refusal = (SchemaErrorKind, &'static str);

/// A reference's URI and its fragment, either of which may be empty.
pub(super) fn split(reference: &str) -> (&str, &str) {
    reference.split_once('#').unwrap_or((reference, ""))
}

/// The absolute form of `reference`.
pub(super) fn join(base: &str, reference: &str) -> Result<String, Refusal> {
    let uri = resolve(base, reference)?;
    if uri.len() > LONGEST {
        Err((SchemaErrorKind::Unsupported, "makes a URI of over 2048 bytes"))
    } else {
        Ok(uri)
    }
}

#[cfg(feature = "uri")]
fn resolve(base: &str, reference: &str) -> Result<String, Refusal> {
    const MALFORMED: Refusal = (SchemaErrorKind::Invalid, "is not a URI reference");
    let base = fluent_uri::Iri::parse(base).map_err(|_| MALFORMED)?;
    let uri = fluent_uri::IriRef::parse(reference).map_err(|_| MALFORMED)?.resolve_against(&base);
    let uri =
        uri.map_err(|_| (SchemaErrorKind::Invalid, "is relative, but the `$id` around it has no path"))?;
    Ok(uri.normalize().into_string())
}

/// Takes only what needs no resolving.
#[cfg(not(feature = "uri"))]
fn resolve(base: &str, reference: &str) -> Result<String, Refusal> {
    if toolschema::format::Format::URI.accepts(reference) {
        Ok(reference.into())
    } else if base == UNNAMED && !reference.starts_with(['.', '/']) {
        Ok([base, reference].concat())
    } else {
        Err((SchemaErrorKind::Unsupported, "is a relative URI, which needs the `uri` feature"))
    }
}

/// Undoes percent escapes. A `%` that starts none stands for itself.
pub(super) fn decode(fragment: &str) -> Cow<'_, str> {
    let mut parts = fragment.split('%');
    let Some(first) = parts.next().filter(|first| first.len() < fragment.len()) else {
        return fragment.into();
    };
    let mut bytes = Vec::from(first);
    for part in parts {
        let digits = part.get(..2).filter(|digits| !digits.starts_with('+'));
        let escaped = digits.and_then(|digits| u8::from_str_radix(digits, 16).ok());
        bytes.push(escaped.unwrap_or(b'%'));
        bytes.extend(&part.as_bytes()[if escaped.is_some() { 2 } else { 0 }..]);
    }
    String::from_utf8(bytes).map_or(fragment.into(), Cow::Owned)
}
