//! Const fragments that describe a type, and the builder for them.
//!
//! [`impl_tool!`](crate::impl_tool) is a thin front for this builder. Shapes are read only during const
//! evaluation; what reaches the binary is rendered text, and tables of names and [`Rule`]s.
//!
//! ```
//! use toolschema::Schema;
//! use toolschema::constant::Literal;
//! use toolschema::shape::{About, Check, Field, Rule, Shape};
//!
//! struct Dim;
//!
//! impl Schema for Dim {
//!     const SHAPE: &'static Shape = &Shape::object(&[Field::new(
//!         About::new("level").description(&["Percent"]).rule(&Rule::new(&[Check::max(Literal::of(100))])),
//!         u8::SHAPE,
//!     )]);
//! }
//!
//! assert_eq!(
//!     Dim::SCHEMA,
//!     r#"{"type":"object","properties":{"level":{"type":"integer","minimum":0,"maximum":100,"description":"Percent"}},"required":["level"],"additionalProperties":false}"#
//! );
//! ```

mod about;
pub(crate) mod conform;
mod layers;
pub(crate) mod rule;
pub(crate) mod verify;

pub use about::{About, Flag, Hints};
pub(crate) use layers::Layers;
pub use rule::{Check, Rule};

use crate::constant::Link;

/// What a type looks like as JSON.
#[derive(Clone, Copy)]
pub struct Shape {
    pub(crate) kind: Kind,
    /// Constraints that come with the type, such as a `u8`'s range.
    pub(crate) rule: &'static Rule<'static>,
}

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Any,
    Null,
    Bool,
    Integer {
        bits: u32,
        signed: bool,
    },
    Number,
    String,
    List(&'static Shape),
    /// With exactly one field this is a newtype, which looks like that field.
    Tuple(&'static [Field]),
    Map {
        key: &'static Shape,
        value: &'static Shape,
    },
    Optional(&'static Shape),
    Patch(&'static Shape),
    Object(Object),
    Union(&'static [Variant], Tagging),
    Named(Link<Definition>),
    Written(&'static str),
}

#[derive(Clone, Copy)]
pub(crate) struct Object {
    pub fields: &'static [Field],
    pub open: bool,
    pub all_optional: bool,
}

/// A member of an object, or a position in a tuple.
#[derive(Clone, Copy)]
pub struct Field {
    pub(crate) about: About,
    pub(crate) shape: &'static Shape,
}

/// A variant of an enum.
#[derive(Clone, Copy)]
pub struct Variant {
    pub(crate) about: About,
    pub(crate) payload: Option<&'static Shape>,
}

/// How an enum's JSON says which variant it is.
#[derive(Clone, Copy, Debug)]
pub enum Tagging {
    /// `"Stop"` or `{"Move": ..}`
    External,
    /// `{"type": "Move", ..}`
    Internal(&'static str),
    /// `{"type": "Move", "content": ..}`
    Adjacent(&'static str, &'static str),
    /// The first variant that fits.
    Untagged,
}

/// A shape with a name, which may be a tool, be shared, or contain itself.
#[derive(Clone, Copy)]
pub struct Definition {
    pub(crate) about: About,
    pub(crate) shape: &'static Shape,
    /// Tells the type from all others, since a constant cannot compare pointers. Generic types have none, and
    /// are verified when used, not where declared.
    pub(crate) id: Option<&'static str>,
}

impl Shape {
    /// Any JSON value.
    pub const ANY: Self = Self::of(Kind::Any);
    /// `null`
    pub const NULL: Self = Self::of(Kind::Null);
    /// `true` or `false`
    pub const BOOL: Self = Self::of(Kind::Bool);
    /// Any number.
    pub const NUMBER: Self = Self::of(Kind::Number);
    /// Any string.
    pub const STRING: Self = Self::of(Kind::String);

    #[inline]
    const fn of(kind: Kind) -> Self {
        Self { kind, rule: Rule::NONE }
    }

    /// An integer held in so many bits.
    #[inline]
    pub const fn integer(bits: u32, signed: bool) -> Self {
        Self::of(Kind::Integer { bits, signed })
    }

    /// An array of one kind of item.
    #[inline]
    pub const fn list(item: &'static Shape) -> Self {
        Self::of(Kind::List(item))
    }

    /// An array with a shape for each position. A single field stands for itself, as in a newtype.
    #[inline]
    pub const fn tuple(fields: &'static [Field]) -> Self {
        Self::of(Kind::Tuple(fields))
    }

    /// An object with any keys of a string shape.
    #[inline]
    pub const fn map(key: &'static Shape, value: &'static Shape) -> Self {
        Self::of(Kind::Map { key, value })
    }

    /// As a field, one that may be left out; elsewhere, the value or `null`.
    #[inline]
    pub const fn optional(inner: &'static Shape) -> Self {
        Self::of(Kind::Optional(inner))
    }

    /// A field that may be left out and may be `null`.
    #[inline]
    pub const fn patch(inner: &'static Shape) -> Self {
        Self::of(Kind::Patch(inner))
    }

    /// An object with just these keys.
    #[inline]
    pub const fn object(fields: &'static [Field]) -> Self {
        Self::object_with(fields, false, false)
    }

    /// An object that may allow extra keys, or require none of its own.
    #[inline]
    pub const fn object_with(fields: &'static [Field], allow_extra: bool, all_optional: bool) -> Self {
        Self::of(Kind::Object(Object { fields, open: allow_extra, all_optional }))
    }

    /// An enum.
    #[inline]
    pub const fn union(variants: &'static [Variant], tagging: Tagging) -> Self {
        Self::of(Kind::Union(variants, tagging))
    }

    /// A named type. If it contains itself, keep `definition` in a `static`.
    #[inline]
    pub const fn named(definition: &'static Definition) -> Self {
        Self::of(Kind::Named(Link::new(definition)))
    }

    /// A schema written by hand, which only its author enforces. It can be a tool's whole input.
    #[inline]
    pub const fn written(json: &'static str) -> Self {
        Self::of(Kind::Written(json))
    }

    /// The same shape with constraints. The type's decoder and encoder must enforce them.
    #[inline]
    pub const fn rule(mut self, rule: &'static Rule<'static>) -> Self {
        self.rule = rule;
        self
    }

    /// The shape under any names and newtypes.
    #[inline]
    pub(crate) const fn resolved(&self) -> &Shape {
        let (mut shape, mut steps) = (self, 0);
        while steps < 64 {
            shape = match &shape.kind {
                Kind::Named(link) => link.get().shape,
                Kind::Tuple([only]) => only.shape,
                _ => return shape,
            };
            steps += 1;
        }
        panic!("a newtype contains only itself")
    }

    #[inline]
    pub(crate) const fn accepts_null(&self) -> bool {
        self.accepts_null_within(8)
    }

    #[inline]
    const fn accepts_null_within(&self, unions: u8) -> bool {
        match self.resolved().kind {
            Kind::Any | Kind::Null | Kind::Optional(_) | Kind::Patch(_) | Kind::Written(_) => true,
            Kind::Union(mut variants, Tagging::Untagged) if unions > 0 => {
                while let [variant, rest @ ..] = variants {
                    let accepts = match variant.payload {
                        Some(payload) => payload.accepts_null_within(unions - 1),
                        None => true,
                    };
                    if accepts && !variant.about.has(Flag::SKIP) {
                        return true;
                    }
                    variants = rest;
                }
                false
            }
            _ => false,
        }
    }

    /// The part of a flattened shape whose keys are not fixed: an enum or a map. There is at most one.
    #[inline]
    pub(crate) const fn open_part(&self) -> Option<&Shape> {
        let shape = self.resolved();
        let Kind::Object(Object { mut fields, .. }) = shape.kind else { return Some(shape) };
        while let [field, rest @ ..] = fields {
            if field.is_flattened()
                && let Some(open) = field.shape.open_part()
            {
                return Some(open);
            }
            fields = rest;
        }
        None
    }
}

impl Field {
    /// A field of this shape.
    #[inline]
    pub const fn new(about: About, shape: &'static Shape) -> Self {
        Self { about, shape }
    }

    /// The same as [`new`](Self::new) on a name with a doc comment, in one call.
    #[doc(hidden)]
    #[inline]
    pub const fn plain(name: &'static str, docs: &'static [&'static str], shape: &'static Shape) -> Self {
        Self { about: About { docs, ..About::new(name) }, shape }
    }

    #[inline]
    pub(crate) const fn is_flattened(&self) -> bool {
        (self.about.ours | self.about.serde) & (Flag::FLATTEN | Flag::SKIP) == Flag::FLATTEN
    }

    /// Whether the field has a key of its own.
    #[inline]
    pub(crate) const fn is_keyed(&self) -> bool {
        (self.about.ours | self.about.serde) & (Flag::FLATTEN | Flag::SKIP) == 0
    }

    #[inline]
    pub(crate) const fn is_optional(&self, object: &Object) -> bool {
        matches!(
            (&self.shape.kind, self.about.default),
            (Kind::Optional(_) | Kind::Patch(_), _) | (_, Some(_))
        ) || object.all_optional
            || (self.about.ours | self.about.serde) & Flag::FALLBACK != 0
    }

    /// The shape of the value when the key is present.
    #[inline]
    pub(crate) const fn present(&self) -> &'static Shape {
        if let Kind::Optional(inner) = self.shape.kind { inner } else { self.shape }
    }
}

impl Variant {
    /// A variant, whose payload is an [object](Shape::object) or a [tuple](Shape::tuple) if it has one.
    #[inline]
    pub const fn new(about: About, payload: Option<&'static Shape>) -> Self {
        Self { about, payload }
    }
}

impl Tagging {
    /// The tagging that `tag`, `content` and `untagged` attributes ask for.
    #[doc(hidden)]
    #[inline]
    pub const fn from_attributes(
        ident: &str,
        tags: &[&'static str],
        contents: &[&'static str],
        untagged: bool,
    ) -> Self {
        use crate::constant::{equal, fail};
        match (tags, contents, untagged) {
            ([first, .., last], ..) | (_, [first, .., last], _) if !equal(first, last) => fail(&[
                "`",
                ident,
                "` has both \"",
                first,
                "\" and \"",
                last,
                "\" as its `tag` or `content`; keep one",
            ]),
            ([], [], false) => Self::External,
            ([], [], true) => Self::Untagged,
            ([tag, ..], [], false) => Self::Internal(tag),
            ([tag, ..], [content, ..], false) if !equal(tag, content) => Self::Adjacent(tag, content),
            _ => {
                fail(&["`", ident, "`: use `tag`, or `tag` with a different `content`, or `untagged` alone"])
            }
        }
    }
}

impl Definition {
    /// Names a shape. `id` must differ from that of every other type; a module path and a name will do.
    #[inline]
    pub const fn new(about: About, shape: &'static Shape, id: Option<&'static str>) -> Self {
        Self { about, shape, id }
    }

    #[inline]
    pub(crate) const fn is(&self, other: &Definition) -> bool {
        matches!((self.id, other.id), (Some(a), Some(b)) if crate::constant::equal(a, b))
    }
}

/// Whether all variants are plain strings.
#[inline]
pub(crate) const fn is_plain(mut variants: &[Variant], tagging: Tagging) -> bool {
    while let [Variant { payload: None, .. }, rest @ ..] = variants {
        variants = rest;
    }
    matches!((variants, tagging), ([], Tagging::External))
}
