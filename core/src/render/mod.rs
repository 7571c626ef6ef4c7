//! Shapes to text, during const evaluation. Each dialect is rendered from the shapes, never from other JSON.

mod annotate;
mod dialect;
mod envelope;
mod ladder;
mod object;
mod schema;

pub(crate) use dialect::Dialect;
pub use envelope::Spec;
pub(crate) use envelope::{is_object, mcp_entry};
pub(crate) use ladder::{Source, fitted};

use crate::constant::Text;
use crate::shape::{Kind, Shape};

/// A piece of text to render.
pub(crate) enum Job {
    Schema(&'static Shape),
    Name(Spec),
    /// The descriptions, one after another and not escaped.
    Descriptions(&'static [Spec]),
    Tool(Spec, Dialect),
    Tools(&'static [Spec], Dialect),
    Format(Spec, Dialect),
    /// The fixed keys of a flattened shape, each followed by a quote.
    Keys(&'static Shape),
}

impl Job {
    #[inline]
    pub const fn render(&self, text: &mut Text<'_>) {
        match *self {
            Self::Schema(shape) => {
                _ = schema::document(text, shape, dialect::Flavor::Plain, schema::Root::Described)
            }
            Self::Name(ref spec) => spec.write_name(text),
            Self::Descriptions(mut specs) => {
                while let [spec, rest @ ..] = specs {
                    text.docs(spec.about.docs);
                    specs = rest;
                }
            }
            Self::Tool(spec, dialect) => envelope::tools(text, &[spec], dialect),
            Self::Tools(specs, dialect) => {
                envelope::tools(text.put(b"["), specs, dialect);
                text.put(b"]");
            }
            Self::Format(ref spec, dialect) => envelope::format(text, spec, dialect),
            Self::Keys(shape) => keys(text, shape),
        }
    }
}

#[inline]
const fn keys(text: &mut Text<'_>, shape: &Shape) {
    let Kind::Object(object) = shape.resolved().kind else { return };
    let mut fields = object.fields;
    while let [field, rest @ ..] = fields {
        if field.is_flattened() {
            keys(text, field.shape);
        } else if field.is_keyed() {
            text.push(field.about.name).put(b"\"");
        }
        fields = rest;
    }
}
