//! What a decoder finds wrong. Words are put to it only here, so a silent decoder links none.

use core::fmt::Display;

use crate::error::{Comparison, ErrorKind, Expected, Found, Unit};
use crate::json::{Fault, JsonStr, RawJson, Reader, scan};
use crate::shape::rule::Test;
use crate::table::Table;

/// A JSON type.
#[derive(Clone, Copy)]
pub(crate) enum Sort {
    Null,
    Boolean,
    Integer,
    Number,
    String,
    Array,
    Object,
}

/// What is wrong with the value just read.
#[derive(Clone, Copy)]
pub(crate) enum Flaw<'a> {
    Syntax(Fault),
    /// The kind says it all.
    Plain(ErrorKind),
    /// A string needs more than these bytes of scratch space.
    NoScratch(usize),
    Not(Sort),
    /// It breaks a check, and has this length.
    Broken(&'static Test, usize),
    /// It is not what the phrase says.
    Unlike(ErrorKind, &'static &'static str),
    TooManyPlaces(u8),
    /// Its length must compare so with the first count, and is the second.
    Length(Comparison, Unit, usize, usize),
    NotAName(&'static Table),
    UnknownVariant(&'static Table),
    UnknownKey(Option<&'static Table>, &'a JsonStr<'a>),
    /// The object lacks a key, which may be the tag of these variants.
    MissingKey(&'a &'a str, Option<&'static Table>),
    Rejected(&'a dyn Display),
}

impl<'a> Flaw<'a> {
    pub fn kind(&self) -> ErrorKind {
        match *self {
            Self::Syntax(fault) => fault.into(),
            Self::Broken(test, _) => test.kind(),
            Self::Plain(kind) | Self::Unlike(kind, _) => kind,
            Self::NoScratch(_) => ErrorKind::BufferFull,
            Self::Not(_) | Self::NotAName(_) => ErrorKind::WrongType,
            Self::TooManyPlaces(_) => ErrorKind::OutOfRange,
            Self::Length(..) => ErrorKind::WrongLength,
            Self::UnknownVariant(_) => ErrorKind::UnknownVariant,
            Self::UnknownKey(..) => ErrorKind::UnknownKey,
            Self::MissingKey(..) => ErrorKind::MissingKey,
            Self::Rejected(_) => ErrorKind::Rejected,
        }
    }

    #[inline(never)]
    pub fn expected(&self, reader: &Reader<'_>) -> Expected<'static> {
        match *self {
            Self::Syntax(fault) => Expected::Syntax(reader.error(fault)),
            Self::NoScratch(room) => Expected::Count(Comparison::AtMost, room, Unit::Bytes),
            Self::Not(sort) => Expected::Text(sort.phrase()),
            Self::Broken(test, _) => test.expected(),
            Self::Unlike(_, phrase) => Expected::Text(phrase),
            Self::TooManyPlaces(most) => Expected::Count(Comparison::AtMost, most.into(), Unit::Places),
            Self::Length(comparison, unit, limit, _) => Expected::Count(comparison, limit, unit),
            Self::NotAName(table)
            | Self::UnknownVariant(table)
            | Self::UnknownKey(Some(table), _)
            | Self::MissingKey(_, Some(table)) => Expected::Names(table),
            _ => Expected::Nothing,
        }
    }

    /// `value` is the text of the value just read.
    #[inline(never)]
    pub fn found(&self, reader: &Reader<'a>, value: &'a str) -> Found<'a> {
        match *self {
            Self::Syntax(_) if reader.at < reader.text.len() => {
                Found::Text(JsonStr::verbatim(scan::slice(reader.text, reader.at, reader.text.len())))
            }
            Self::Syntax(_)
            | Self::MissingKey(..)
            | Self::Plain(ErrorKind::TooComplex | ErrorKind::RepeatedKey) => Found::Nothing,
            Self::NoScratch(_) => {
                Found::Message(&const { JsonStr::verbatim("a string with escapes needs more scratch space") })
            }
            Self::Broken(Test::Size(..), length) | Self::Length(.., length) => Found::Count(length),
            // A device suggests no name, and shows the same either way.
            Self::UnknownVariant(_) if !crate::SMALL => {
                RawJson { text: value }.as_string().map_or(Found::Json(value), Found::Text)
            }
            Self::UnknownKey(_, key) => Found::Text(*key),
            Self::Rejected(message) => Found::Message(message),
            _ => Found::Json(value),
        }
    }
}

impl Sort {
    fn phrase(self) -> &'static str {
        let phrases = phrases! {
            Self::Null => "null",
            Self::Boolean => "true or false",
            Self::Integer => "an integer",
            Self::Number => "a number",
            Self::String => "a string",
            Self::Array => "an array",
            Self::Object => "an object",
        };
        phrases.get(self as usize)
    }
}
