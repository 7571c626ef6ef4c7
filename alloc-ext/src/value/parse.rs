//! Reads a value from strict JSON text.

use alloc::vec::Vec;
use core::str::FromStr;

use toolschema::error::{Expected, Found, Step};
use toolschema::json::{Fault, JsonStr, Reader, Token};
use toolschema::{DEPTH_LIMIT, Error, ErrorKind};

use super::map::{Member, SMALL};
use super::text::Text;
use super::{Array, Map, Number, Value};
use crate::errors::path_of;

/// Refuses repeated keys, and nesting past [`DEPTH_LIMIT`].
impl FromStr for Value {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse_nested(text, DEPTH_LIMIT)
    }
}

impl Value {
    /// Parses text that may nest `room` levels deep.
    pub(crate) fn parse_nested(text: &str, room: usize) -> Result<Self, Error> {
        let mut parser = Parser { text, reader: Reader::new(text), trail: Vec::new(), widths: [0; 8] };
        let mut value = Self::Null;
        match parser.value(&mut value, room).and_then(|()| Ok(parser.reader.finish()?)) {
            Ok(()) => Ok(value),
            Err(stop) => Err(parser.error(stop)),
        }
    }
}

#[derive(Clone, Copy)]
enum Stop {
    Syntax(Fault),
    RepeatedKey,
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Syntax(fault)
    }
}

struct Parser<'a> {
    text: &'a str,
    reader: Reader<'a>,
    /// After a failure, the keys and indices that lead to it, innermost first.
    trail: Vec<Result<Text, usize>>,
    /// The size of the last object at each depth, modulo 8. Neighbours tend to be alike.
    widths: [u8; 8],
}

impl Parser<'_> {
    /// Reads into `place`, which holds `null`: building a value where it stays saves moving it.
    #[inline(always)]
    fn value(&mut self, place: &mut Value, room: usize) -> Result<(), Stop> {
        let mut put = |value| core::mem::forget(core::mem::replace(place, value));
        match self.reader.peek() {
            b'"' => put(Value::String(self.reader.known_string()?.to_cow().into_owned())),
            b'-' | b'0'..=b'9' => {
                put(Value::Number(Number(Text::within(self.text, self.reader.known_number()?.as_str()))));
            }
            b'[' | b'{' if room == 0 => return Err(Fault::TooDeep.into()),
            b'[' => return self.array(place, room - 1),
            b'{' => return self.object(place, room - 1),
            _ => {
                if let Token::Bool(value) = self.reader.token()? {
                    put(Value::Bool(value));
                }
            }
        }
        Ok(())
    }

    fn array(&mut self, place: &mut Value, room: usize) -> Result<(), Stop> {
        self.reader.eat(b'[');
        let mut items = Vec::new();
        while self.reader.next_item(items.is_empty())? {
            let at = items.len();
            if at == 0 {
                items = Vec::with_capacity(4);
            }
            items.push(Value::Null);
            self.value(&mut items[at], room).inspect_err(|_| self.trail.push(Err(at)))?;
        }
        *place = Value::Array(Array(items));
        Ok(())
    }

    fn object(&mut self, place: &mut Value, room: usize) -> Result<(), Stop> {
        self.reader.eat(b'{');
        let mut members: Vec<Member> = Vec::new();
        // One bit for each key so far, so that most keys are known to be new without a search.
        let mut sketch = 0u64;
        while let Some(key) = self.reader.next_key(members.is_empty())? {
            let at = members.len();
            if at == 0 {
                let width = self.widths[room % 8];
                members = Vec::with_capacity(if width == 0 { 8 } else { width.max(4).into() });
            }
            let bit;
            if let Some(plain) = key.as_plain() {
                bit = sketch_bit(plain);
                members.push((Text::within(self.text, plain), Value::Null));
            } else {
                let decoded = key.to_cow();
                bit = sketch_bit(&decoded);
                members.push((Text::new(&decoded), Value::Null));
            }
            let (earlier, newest) = members.split_at_mut(at);
            let (key, value) = &mut newest[0];
            let repeated = sketch & bit != 0 && at < SMALL && earlier.iter().any(|(other, _)| other == key);
            sketch |= bit;
            if repeated { Err(Stop::RepeatedKey) } else { self.value(value, room) }
                .inspect_err(|_| self.trail.push(Ok(key.clone())))?;
        }
        self.widths[room % 8] = members.len().min(16) as u8;
        *place = Value::Object(Map::from_members(members).map_err(|key| {
            self.trail.push(Ok(key));
            Stop::RepeatedKey
        })?);
        Ok(())
    }

    #[cold]
    fn error(&self, stop: Stop) -> Error {
        let path = path_of(self.trail.iter().rev().map(|step| match step {
            Ok(key) => Step::Key(JsonStr::verbatim(key.as_str())),
            Err(index) => Step::Index(*index),
        }));
        let Stop::Syntax(fault) = stop else {
            return Error::new(ErrorKind::RepeatedKey, &path, Expected::Nothing, Found::Nothing);
        };
        let error = self.reader.error(fault);
        let found = match self.text.get(error.at..) {
            None | Some("") => Found::Nothing,
            Some(rest) => Found::Text(JsonStr::verbatim(rest)),
        };
        Error::new(fault.into(), &path, Expected::Syntax(error), found)
    }
}

#[inline]
fn sketch_bit(key: &str) -> u64 {
    let byte = |byte: Option<&u8>| byte.map_or(0, |&byte| usize::from(byte));
    1 << ((key.len() * 11 + byte(key.as_bytes().first()) * 5 + byte(key.as_bytes().last())) % 64)
}
