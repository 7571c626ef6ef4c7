//! Which keywords count, as `$schema` says.

use super::error::{Fault, quoted};
use super::{Compiler, Outcome, SchemaErrorKind};
use crate::{Draft, ValidatorOptions, Value};

#[derive(Clone, Copy)]
pub(super) struct Dialect {
    /// Draft 7's rules: `$ref` hides its siblings, and later keywords are unknown.
    pub classic: bool,
    /// Whether `items` may be a list.
    pub item_lists: bool,
    pub applicators: bool,
    pub validation: bool,
    pub unevaluated: bool,
    pub formats: bool,
}

impl Dialect {
    pub(super) fn new(options: &ValidatorOptions) -> Self {
        let classic = options.draft == Draft::Draft7;
        let formats = !options.ignore_formats;
        Self { classic, item_lists: classic, applicators: true, validation: true, unevaluated: true, formats }
    }

    /// Drafts 4 and 6 are read as 7, and 2019-09 as 2020-12. What they spell differently is refused where it stands.
    fn standard(self, uri: &str) -> Option<Self> {
        let path =
            uri.strip_prefix("https://").or(uri.strip_prefix("http://"))?.strip_prefix("json-schema.org/")?;
        let (classic, item_lists) = match path.trim_end_matches('#') {
            "draft/2020-12/schema" | "schema" => (false, false),
            "draft/2019-09/schema" => (false, true),
            "draft-07/schema" | "draft-06/schema" | "draft-04/schema" => (true, true),
            _ => return None,
        };
        Some(Self { classic, item_lists, ..self })
    }
}

impl<'a> Compiler<'a> {
    /// The dialect that the value of a `$schema` names.
    pub(super) fn dialect(&mut self, name: &'a Value) -> Outcome<'a, Dialect> {
        let uri = name.as_str().ok_or_else(|| Fault::expected("a URI", name))?;
        let default = Dialect::new(self.options);
        if let Some(dialect) = default.standard(uri) {
            return Ok(dialect);
        }
        let Some((_, metaschema)) = self.document(uri.trim_end_matches('#')) else {
            let message = "is neither draft 2020-12, draft 7 nor a registered document";
            return Err(Fault::new(
                SchemaErrorKind::Unsupported,
                name,
                format_args!("{} {message}", quoted(uri)),
            ));
        };
        let mut dialect =
            metaschema["$schema"].as_str().and_then(|uri| default.standard(uri)).unwrap_or(default);
        let Some(vocabularies) = metaschema["$vocabulary"].as_object() else { return Ok(dialect) };
        (dialect.applicators, dialect.validation, dialect.unevaluated) = (false, false, false);
        for (uri, required) in vocabularies {
            match uri.strip_prefix("https://json-schema.org/draft/2020-12/vocab/") {
                Some("applicator") => dialect.applicators = true,
                Some("validation") => dialect.validation = true,
                Some("unevaluated") => dialect.unevaluated = true,
                Some("format-assertion") => dialect.formats = true,
                Some("core" | "meta-data" | "format-annotation" | "content") => {}
                _ if *required == false => {}
                _ => {
                    return Err(Fault::new(
                        SchemaErrorKind::Unsupported,
                        required,
                        "this vocabulary is unknown",
                    ));
                }
            }
        }
        Ok(dialect)
    }
}
