//! The members of a message that the protocol reads, found in one pass and in any order.

use crate::json::{Fault, JsonStr, MAX_DEPTH, RawJson, Reader, Token};

/// A member, in the order of [`KEYS`].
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

const KEYS: [&str; 15] = [
    "jsonrpc",
    "id",
    "method",
    "params",
    "result",
    "error",
    "name",
    "arguments",
    "_meta",
    "cursor",
    "protocolVersion",
    "requestId",
    "io.modelcontextprotocol/protocolVersion",
    "io.modelcontextprotocol/clientCapabilities",
    "progressToken",
];

/// The indices of one object's keys.
type Level = core::ops::Range<usize>;

const TOP: Level = 0..Member::Name as usize;
const PARAMS: Level = TOP.end..Member::Version as usize;
const META: Level = PARAMS.end..KEYS.len();

pub(super) struct Envelope<'a> {
    values: [Option<RawJson<'a>>; KEYS.len()],
    /// A proxy could read the other copy of a repeated key, so such a message is refused.
    pub repeats_a_key: bool,
}

impl<'a> Envelope<'a> {
    pub const EMPTY: Self = Self { values: [None; KEYS.len()], repeats_a_key: false };

    /// After a fault, the members before it are kept.
    pub fn read(&mut self, text: &'a str) -> Result<(), Fault> {
        let mut reader = Reader::new(text);
        self.value(&mut reader, TOP)?;
        reader.finish()
    }

    /// Reads a value, looking for the keys of `level` if it is an object. Then `{}` stands for it.
    fn value(&mut self, reader: &mut Reader<'a>, level: Level) -> Result<RawJson<'a>, Fault> {
        if level.is_empty() || !reader.eat(b'{') {
            return reader.skip(MAX_DEPTH);
        }
        let mut first = true;
        while let Some(key) = reader.next_key(core::mem::take(&mut first))? {
            let index = level.clone().find(|&index| KEYS.get(index).is_some_and(|known| key == *known));
            let inner = match index {
                Some(index) if index == Member::Params as usize => PARAMS,
                Some(index) if index == Member::Meta as usize => META,
                _ => 0..0,
            };
            let value = self.value(reader, inner)?;
            // A number that nothing follows may have lost digits.
            if let (Some(place), b',' | b'}') =
                (index.and_then(|index| self.values.get_mut(index)), reader.peek())
            {
                self.repeats_a_key |= place.replace(value).is_some();
            }
        }
        Ok(RawJson { text: "{}" })
    }

    #[inline]
    pub fn get(&self, member: Member) -> Option<RawJson<'a>> {
        self.values[member as usize]
    }

    /// The member, unless it is `null`, which some clients send for one that they leave out.
    pub fn given(&self, member: Member) -> Option<RawJson<'a>> {
        self.get(member).filter(|value| !value.is_null())
    }

    #[inline(never)]
    pub fn string(&self, member: Member) -> Option<JsonStr<'a>> {
        self.get(member)?.as_string()
    }

    #[inline(never)]
    pub fn identifier(&self, member: Member) -> Option<RawJson<'a>> {
        self.get(member).filter(is_identifier)
    }
}

/// Ids and progress tokens are strings or integers.
fn is_identifier(value: &RawJson<'_>) -> bool {
    match value.token() {
        Token::Number(number) => number.is_integer(),
        token => matches!(token, Token::String(_)),
    }
}

/// The id of a message that cannot be read through, if it is the last member, as the TypeScript client sends it.
#[inline(never)]
pub(super) fn trailing_id(tail: &[u8]) -> Option<RawJson<'_>> {
    const KEY: &[u8] = br#""id":"#;
    let members = tail.trim_ascii_end().strip_suffix(b"}")?;
    let (before, last) = members.split_at_checked(members.windows(KEY.len()).rposition(|key| key == KEY)?)?;
    let id = RawJson::parse(core::str::from_utf8(last.get(KEY.len()..)?).ok()?).ok()?;
    (before.trim_ascii_end().ends_with(b",") && is_identifier(&id)).then_some(id)
}
