//! What decoding and encoding know of a struct or enum at run time.
//!
//! A table is computed from a shape but never points at one, or descriptions would reach flash.

use core::marker::PhantomData;

use crate::Schema;
use crate::decode::{Extras, Flattening};
use crate::error::Names;
use crate::json::JsonStr;
use crate::shape::verify::verify;
use crate::shape::{Field, Flag, Kind, Object, Rule, Shape, Tagging, Variant, is_plain};

/// The tables of `T`, which has `N` fields or variants; or of its variant at index `V`, which has `N` fields.
pub struct Tables<T, const N: usize, const V: usize = { usize::MAX }>(PhantomData<T>);

impl<T: Schema, const N: usize, const V: usize> Tables<T, N, V> {
    const BODY: &'static Shape = body(T::SHAPE, V);

    /// For an object or a tuple.
    pub const FIELDS: &'static Table = &Table::new(&Entry::list::<N>(Self::BODY), Self::BODY);

    /// For an enum.
    pub const VARIANTS: &'static Variants = &Variants::new(&Entry::list::<N>(Self::BODY), Self::BODY);

    /// For a newtype: the rules of its field and of the type.
    pub const NEWTYPE: [&'static Rule<'static>; 2] = match (Self::BODY.kind, T::SHAPE.kind) {
        (Kind::Tuple([only]), Kind::Named(link)) => [only.about.rule, link.get().about.rule],
        (Kind::Tuple([only]), _) => [only.about.rule, Rule::NONE],
        _ => panic!("the shape is not a newtype"),
    };
}

/// A field or a variant.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    /// For a flattened field, its fixed keys, each followed by a quote.
    pub(crate) name: &'static str,
    pub(crate) rule: &'static Rule<'static>,
    pub(crate) default: Option<&'static str>,
    pub(crate) role: Role,
    /// Whether `null` stands for an absent key.
    pub(crate) null_is_absent: bool,
    /// Tells most names apart without reading them.
    pub(crate) sketch: u16,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// A field that must be there, or a variant with a payload.
    Required,
    /// A field that may be left out, or a variant without a payload.
    Optional,
    /// Left out, it is decoded from its default.
    Defaulted,
    /// Its fixed keys join this object's.
    Flattened,
    /// It takes whatever keys nobody else does.
    Remainder,
    Skipped,
}

/// The fields of a struct or variant, or the variants of an enum.
pub struct Table {
    pub(crate) entries: &'static [Entry],
    /// The code for rarer features is held by pointer, so that it is linked only if some type needs it.
    pub(crate) extras: Option<Extras>,
    pub(crate) flattening: Option<Flattening>,
}

/// The variants of an enum, and how they are told apart.
pub struct Variants {
    pub(crate) table: Table,
    pub(crate) tagging: Tagging,
    pub(crate) is_plain: bool,
}

#[inline]
pub(crate) const fn sketch(name: &str) -> u16 {
    match *name.as_bytes() {
        [first, .., before, last] => {
            (name.len() as u16) << 11 ^ (first as u16) << 7 ^ (before as u16) << 4 ^ last as u16
        }
        [first, ..] => first as u16,
        [] => 0,
    }
}

impl Entry {
    pub(crate) const fn required(name: &'static str) -> Self {
        Self {
            name,
            rule: Rule::NONE,
            default: None,
            role: Role::Required,
            null_is_absent: false,
            sketch: sketch(name),
        }
    }

    #[inline]
    pub(crate) const fn is_keyed(&self) -> bool {
        matches!(self.role, Role::Required | Role::Optional | Role::Defaulted)
    }

    const fn of_field(field: &Field, object: &Object) -> Self {
        let Field { about, shape } = field;
        let flags = about.ours | about.serde;
        let role = match (flags & Flag::SKIP, flags & Flag::FLATTEN, about.default) {
            (1.., ..) => Role::Skipped,
            (_, 1.., _) if shape.open_part().is_some() => Role::Remainder,
            (_, 1.., _) => Role::Flattened,
            (.., Some(_)) => Role::Defaulted,
            _ if field.is_optional(object) => Role::Optional,
            _ => Role::Required,
        };
        let null_is_absent =
            matches!(role, Role::Optional | Role::Defaulted) && !field.present().accepts_null();
        Self {
            name: about.name,
            rule: about.rule,
            default: about.default,
            role,
            null_is_absent,
            sketch: sketch(about.name),
        }
    }

    const fn list<const N: usize>(body: &Shape) -> [Self; N] {
        let (mut entries, mut index) = ([const { Self::required("") }; N], 0);
        while index < N {
            entries[index] = match &body.kind {
                Kind::Object(object) => Self::of_field(&object.fields[index], object),
                Kind::Tuple(fields) => Self { rule: fields[index].about.rule, ..entries[index] },
                Kind::Union(variants, _) => {
                    let Variant { about, payload } = &variants[index];
                    let role = if about.has(Flag::SKIP) {
                        Role::Skipped
                    } else if payload.is_some() {
                        Role::Required
                    } else {
                        Role::Optional
                    };
                    Self { role, ..Self::required(about.name) }
                }
                _ => panic!("only objects, tuples and unions have entries"),
            };
            index += 1;
        }
        entries
    }
}

/// The shape under a type's name, or that of one variant's payload.
const fn body(mut shape: &'static Shape, variant: usize) -> &'static Shape {
    if let Kind::Named(link) = shape.kind {
        if let (None, usize::MAX) = (link.get().id, variant) {
            verify(link.get());
        }
        shape = link.get().shape;
    }
    match shape.kind {
        Kind::Union(variants, _) if variant < usize::MAX => {
            variants[variant].payload.expect("the variant has fields")
        }
        _ => shape,
    }
}

impl Table {
    const fn new(entries: &'static [Entry], body: &Shape) -> Self {
        let mut table = Self::closed(entries);
        if let Kind::Object(Object { open: true, .. }) = body.kind {
            table.extras = Some(crate::decode::EXTRAS);
        }
        let mut rest = entries;
        while let [entry, tail @ ..] = rest {
            if let Role::Flattened | Role::Remainder = entry.role {
                table.flattening = Some(crate::decode::FLATTENING);
            }
            rest = tail;
        }
        table
    }

    pub(crate) const fn closed(entries: &'static [Entry]) -> Self {
        Self { entries, extras: None, flattening: None }
    }
}

impl Variants {
    const fn new(entries: &'static [Entry], body: &Shape) -> Self {
        let Kind::Union(variants, tagging) = body.kind else { panic!("the shape is not a union") };
        Self { table: Table::closed(entries), tagging, is_plain: is_plain(variants, tagging) }
    }
}

/// Whether `key` is that of an entry, or a fixed key of a flattened one.
pub(crate) fn holds(entries: &[Entry], key: JsonStr<'_>) -> bool {
    let sent = entries.iter().filter(|entry| entry.role != Role::Skipped);
    sent.flat_map(|entry| entry.name.split_terminator('"')).any(|name| key == name)
}

impl Names for Table {
    fn name(&self, index: usize) -> Option<&str> {
        self.entries.iter().filter(|entry| entry.is_keyed()).nth(index).map(|entry| entry.name)
    }
}
