//! What decoding and encoding know of a struct or enum at run time.
//!
//! A table is computed from a shape but never points at one, or descriptions would reach flash.

use core::marker::PhantomData;

use crate::constant::Text;
use crate::decode::{Defaults, Extras, Flattening};
use crate::error::Names;
use crate::json::{JsonStr, scan};
use crate::shape::verify::verify;
use crate::shape::{Field, Flag, Kind, Object, Rule, Shape, Tagging, Variant, is_plain};
use crate::{SMALL, Schema};

/// The tables of `T`, which has `N` fields or variants; or of its variant at index `V`, which has `N` fields.
pub struct Tables<T, const N: usize, const V: usize = { usize::MAX }>(PhantomData<T>);

impl<T: Schema, const N: usize, const V: usize> Tables<T, N, V> {
    const BODY: &'static Shape = body(T::SHAPE, V);

    /// For an object or a tuple.
    pub const FIELDS: &'static Table = &Self::fields(&Entry::list::<N>(Self::BODY));

    const DEFAULTS: &'static Defaults = &Defaults::new(&default_texts::<N>(Self::BODY));

    /// For an enum.
    pub const VARIANTS: &'static Variants = &Variants::new(&Entry::list::<N>(Self::BODY), Self::BODY);

    /// For a newtype: the rules of its field and of the type.
    pub const NEWTYPE: [&'static Rule<'static>; 2] = match (Self::BODY.kind, T::SHAPE.kind) {
        (Kind::Tuple([only]), Kind::Named(link)) => [only.about.rule, link.get().about.rule],
        (Kind::Tuple([only]), _) => [only.about.rule, Rule::NONE],
        _ => panic!("the shape is not a newtype"),
    };

    const fn fields(entries: &'static [Entry]) -> Table {
        let mut table = Table::closed(entries);
        if let Kind::Object(Object { open: true, .. }) = Self::BODY.kind {
            table.extras = Some(crate::decode::EXTRAS);
        }
        if table.defaults.is_some() {
            table.defaults = Some(Self::defaults());
        }
        table
    }

    /// Behind a call, the constant is evaluated only for a type that has defaults.
    const fn defaults() -> &'static Defaults {
        Self::DEFAULTS
    }
}

/// A field or a variant.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Entry {
    /// For a flattened field, its fixed keys, each followed by a quote.
    pub(crate) name: &'static str,
    pub(crate) rule: &'static Rule<'static>,
    pub(crate) role: Role,
    /// Whether `null` stands for an absent key.
    pub(crate) null_is_absent: bool,
    /// `,"name":` with padding, which can be written in one copy of fixed size. If it is too long, whole parts are left out.
    pub(crate) key: [u8; KEY_ROOM],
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
    /// How many entries must end up with a value.
    pub(crate) needed: u32,
    /// The code for rarer features is held by pointer, so that it is linked only if some type needs it.
    pub(crate) extras: Option<&'static Extras>,
    pub(crate) flattening: Option<Flattening>,
    pub(crate) defaults: Option<&'static Defaults>,
}

/// The variants of an enum, and how they are told apart.
pub struct Variants {
    pub(crate) table: Table,
    pub(crate) tagging: Tagging,
    pub(crate) is_plain: bool,
    /// The tag, as an [`Entry`] holds a key.
    pub(crate) tag_key: [u8; KEY_ROOM],
}

/// Devices do without what only buys speed.
pub(crate) const KEY_ROOM: usize = if SMALL { 0 } else { 33 };

impl Entry {
    const BLANK: Self =
        Self { name: "", rule: Rule::NONE, role: Role::Required, null_is_absent: false, key: [0; KEY_ROOM] };

    /// An entry for decoding only.
    pub(crate) const fn required(name: &'static str) -> Self {
        Self { name, ..Self::BLANK }
    }

    #[inline]
    const fn named(name: &'static str) -> Self {
        let mut entry = Self { name, ..Self::BLANK };
        if !SMALL {
            Text::new(&mut entry.key).put(b",\"").push(name).put(b"\"").put(b":");
        }
        entry
    }

    hot! {
        /// What follows `"name":`, if `text` starts with that.
        pub(crate) fn strip_key<'t>(&self, text: &'t [u8]) -> Option<&'t [u8]> {
            let (key, rest) = text.split_at_checked(self.name.len() + 3).filter(|_| self.is_keyed())?;
            let is_spelled = match self.key.get(1..=key.len()) {
                Some(spelled) => key == spelled,
                None => matches!(key, [b'"', name @ .., b'"', b':'] if name == self.name.as_bytes()),
            };
            is_spelled.then_some(rest)
        }

        /// Whether `text` starts with `name"`.
        pub(crate) fn is_named_by(&self, text: &[u8]) -> bool {
            let name = self.name.as_bytes();
            text.get(name.len()) == Some(&b'"')
                && match (scan::rest(&self.key, 2).first_chunk(), text.first_chunk()) {
                    (Some(&ours), Some(&theirs)) if name.len() <= 16 => {
                        (u128::from_le_bytes(ours) ^ u128::from_le_bytes(theirs)).trailing_zeros() as usize / 8 >= name.len()
                    }
                    _ => scan::starts_with(text, name),
                }
        }
    }

    #[inline]
    pub(crate) const fn is_needed(&self) -> bool {
        matches!(self.role, Role::Required | Role::Defaulted)
    }

    /// For a variant.
    #[inline]
    pub(crate) const fn has_payload(&self) -> bool {
        matches!(self.role, Role::Required)
    }

    #[inline]
    pub(crate) const fn is_keyed(&self) -> bool {
        matches!(self.role, Role::Required | Role::Optional | Role::Defaulted)
    }

    #[inline]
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
        Self { rule: about.rule, role, null_is_absent, ..Self::named(about.name) }
    }

    const fn list<const N: usize>(body: &Shape) -> [Self; N] {
        let (mut entries, mut index) = ([Self::BLANK; N], 0);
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
                    Self { role, ..Self::named(about.name) }
                }
                _ => panic!("only objects, tuples and unions have entries"),
            };
            index += 1;
        }
        entries
    }
}

const fn default_texts<const N: usize>(body: &Shape) -> [&'static str; N] {
    let (mut texts, mut index) = ([""; N], 0);
    while let (Kind::Object(object), true) = (&body.kind, index < N) {
        if let Some(text) = object.fields[index].about.default {
            texts[index] = text;
        }
        index += 1;
    }
    texts
}

/// The shape under a type's name, or that of one variant's payload.
#[inline]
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
    #[inline]
    pub(crate) const fn closed(entries: &'static [Entry]) -> Self {
        let mut table = Self { entries, needed: 0, extras: None, flattening: None, defaults: None };
        let (count, mut index) = (entries.len(), 0);
        while index < count {
            let entry = &entries[index];
            index += 1;
            match entry.role {
                Role::Required => table.needed += 1,
                Role::Defaulted => (table.needed, table.defaults) = (table.needed + 1, Some(Defaults::NONE)),
                Role::Optional | Role::Skipped => {}
                Role::Flattened | Role::Remainder => table.flattening = Some(crate::decode::FLATTENING),
            }
        }
        table
    }
}

impl Variants {
    #[inline]
    const fn new(entries: &'static [Entry], body: &Shape) -> Self {
        let Kind::Union(variants, tagging) = body.kind else { panic!("the shape is not a union") };
        let tag_key = match tagging {
            Tagging::Internal(tag) | Tagging::Adjacent(tag, _) => Entry::named(tag).key,
            _ => [0; KEY_ROOM],
        };
        Self { table: Table::closed(entries), tagging, is_plain: is_plain(variants, tagging), tag_key }
    }
}

/// The index of the keyed entry called `key`.
#[inline(never)]
pub(crate) fn position(entries: &[Entry], key: &JsonStr<'_>) -> Option<usize> {
    entries.iter().position(|entry| *key == entry.name && entry.is_keyed())
}

/// Whether `key` is that of an entry, or a fixed key of a flattened one.
pub(crate) fn holds(entries: &[Entry], key: JsonStr<'_>) -> bool {
    find_name(entries, &mut |name| key == name).is_some()
}

fn find_name(entries: &[Entry], wanted: &mut dyn FnMut(&str) -> bool) -> Option<&'static str> {
    for entry in entries.iter().filter(|entry| entry.role != Role::Skipped) {
        let (names, mut start) = (entry.name, 0);
        while start < names.len() + usize::from(entry.is_keyed()) {
            // Names need no escapes, so only a quote stops this.
            let end = scan::plain_run(names.as_bytes(), start);
            let name = scan::slice(names, start, end);
            if wanted(name) {
                return Some(name);
            }
            start = end + 1;
        }
    }
    None
}

impl Names for Table {
    fn name(&self, index: usize) -> Option<&str> {
        let mut seen = 0..;
        find_name(self.entries, &mut |_| seen.next() == Some(index))
    }
}
