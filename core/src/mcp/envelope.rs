//! The members of a message that the protocol reads, found in one pass and in any order.

use crate::json::{Fault, JsonStr, MAX_DEPTH, Number, RawJson, Reader, as_text, scan};
use crate::phrases::Phrases;

#[derive(Clone, Copy)]
pub(super) enum Member {
    JsonRpc,
    Id,
    Method,
    Params,
    Result,
    Error,
    // Inside `params`.
    Name,
    Arguments,
    Meta,
    Cursor,
    OfferedVersion,
    RequestId,
    // Inside `_meta`.
    Version,
    Capabilities,
    ProgressToken,
}

const KEYS: &Phrases = phrases! {
    Member::JsonRpc => "jsonrpc",
    Member::Id => "id",
    Member::Method => "method",
    Member::Params => "params",
    Member::Result => "result",
    Member::Error => "error",
    Member::Name => "name",
    Member::Arguments => "arguments",
    Member::Meta => "_meta",
    Member::Cursor => "cursor",
    Member::OfferedVersion => "protocolVersion",
    Member::RequestId => "requestId",
    Member::Version => "io.modelcontextprotocol/protocolVersion",
    Member::Capabilities => "io.modelcontextprotocol/clientCapabilities",
    Member::ProgressToken => "progressToken",
};

/// The members of one object.
type Level = core::ops::Range<usize>;

const TOP: Level = 0..Member::Name as usize;
const PARAMS: Level = TOP.end..Member::Version as usize;
const META: Level = PARAMS.end..KEYS.ends.len();

#[derive(Clone, Copy, Debug)]
pub(super) struct Envelope<'a> {
    values: [Option<RawJson<'a>>; META.end],
    /// A proxy could read the other copy of a repeated key, so such a message is refused.
    pub repeats_a_key: bool,
}

impl<'a> Envelope<'a> {
    pub const EMPTY: Self = Self { values: [None; META.end], repeats_a_key: false };

    /// After a fault, the members before it are kept.
    pub fn read(&mut self, reader: &mut Reader<'a>) -> Result<(), Fault> {
        self.value(reader, TOP)?;
        reader.finish()
    }

    /// Reads a value, looking for the members of `level` if it is an object.
    fn value(&mut self, reader: &mut Reader<'a>, level: Level) -> Result<(), Fault> {
        if level.is_empty() || !reader.eat(b'{') {
            return reader.pass_value(MAX_DEPTH);
        }
        let mut first = true;
        while let Some(key) = reader.next_key(core::mem::take(&mut first))? {
            let index = KEYS.find(&key, level.clone()).unwrap_or(META.end);
            let inner = match index {
                _ if index == Member::Params as usize => PARAMS,
                _ if index == Member::Meta as usize => META,
                _ => 0..0,
            };
            reader.peek();
            let start = reader.at;
            self.value(reader, inner)?;
            let value = RawJson { text: reader.since(start) };
            // A number that nothing follows may have lost digits.
            if let (Some(place), b',' | b'}') = (self.values.get_mut(index), reader.peek()) {
                self.repeats_a_key |= place.replace(value).is_some();
            }
        }
        Ok(())
    }

    #[inline]
    pub fn get(&self, member: Member) -> Option<RawJson<'a>> {
        self.values[member as usize]
    }

    #[inline]
    pub fn has(&self, member: Member) -> bool {
        self.get(member).is_some()
    }

    /// The member, unless it is `null`, which some clients send for one that they leave out.
    #[inline]
    pub fn given(&self, member: Member) -> Option<RawJson<'a>> {
        self.get(member).filter(|_| self.initial(member) != b'n')
    }

    shared! {
        /// The byte that starts the member, and so tells its type. An absent one counts as `null`.
        pub fn initial(&self, member: Member) -> u8 {
            self.get(member).map_or(b'n', |value| scan::byte(value.text.as_bytes(), 0))
        }
    }

    #[inline(never)]
    pub fn string(&self, member: Member) -> Option<JsonStr<'a>> {
        self.get(member)?.as_string()
    }

    /// Which of `phrases` the member is, or else their number.
    #[inline(never)]
    pub fn find(&self, member: Member, phrases: &Phrases) -> usize {
        let count = phrases.ends.len();
        self.string(member).and_then(|string| phrases.find(&string, 0..count)).unwrap_or(count)
    }

    #[inline]
    pub fn identifier(&self, member: Member) -> Option<RawJson<'a>> {
        identifier(self.get(member)?)
    }
}

/// Ids and progress tokens are strings or integers.
#[inline(never)]
fn identifier(value: RawJson<'_>) -> Option<RawJson<'_>> {
    let is_sound = match scan::byte(value.text.as_bytes(), 0) {
        b'-' | b'0'..=b'9' => Number { text: value.text }.is_integer(),
        first => first == b'"',
    };
    is_sound.then_some(value)
}

/// The id of a message that cannot be read through, if it is the last member, as the TypeScript client sends it.
#[inline(never)]
pub(super) fn trailing_id(tail: &[u8]) -> Option<RawJson<'_>> {
    let mut at = tail.len();
    let rest = loop {
        at = at.checked_sub(1)?;
        if let Some([b'"', b'i', b'd', b'"', b':', rest @ ..]) = tail.get(at..) {
            break rest;
        }
    };
    let mut reader = Reader::new(as_text(rest, rest.len()));
    let id = reader.skip(0).ok()?;
    let follows_comma = tail.get(..at)?.iter().rfind(|&&byte| byte > b' ') == Some(&b',');
    if follows_comma && reader.eat(b'}') && reader.finish().is_ok() { identifier(id) } else { None }
}
