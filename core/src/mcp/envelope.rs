//! The members of a message that the protocol reads, found in one pass and in any order.

use crate::json::{Fault, JsonStr, MAX_DEPTH, RawJson, Reader, Token, as_text, scan};

#[derive(Clone, Copy)]
pub(super) enum Member {
    JsonRpc,
    Id,
    Method,
    Params,
    Result,
    Error,
    Name,
    Arguments,
    Meta,
    Cursor,
    OfferedVersion,
    RequestId,
    Version,
    Capabilities,
    ProgressToken,
}

impl Member {
    const COUNT: usize = Self::ProgressToken as usize + 1;
    const TOP: &[Self] = &[Self::JsonRpc, Self::Id, Self::Method, Self::Params, Self::Result, Self::Error];

    /// The members to look for inside this one.
    fn inner(self) -> &'static [Self] {
        match self {
            Self::Params => &[
                Self::Name,
                Self::Arguments,
                Self::Meta,
                Self::Cursor,
                Self::OfferedVersion,
                Self::RequestId,
            ],
            Self::Meta => &[Self::Version, Self::Capabilities, Self::ProgressToken],
            _ => &[],
        }
    }

    fn key(self) -> &'static str {
        let keys = phrases! {
            Self::JsonRpc => "jsonrpc",
            Self::Id => "id",
            Self::Method => "method",
            Self::Params => "params",
            Self::Result => "result",
            Self::Error => "error",
            Self::Name => "name",
            Self::Arguments => "arguments",
            Self::Meta => "_meta",
            Self::Cursor => "cursor",
            Self::OfferedVersion => "protocolVersion",
            Self::RequestId => "requestId",
            Self::Version => "io.modelcontextprotocol/protocolVersion",
            Self::Capabilities => "io.modelcontextprotocol/clientCapabilities",
            Self::ProgressToken => "progressToken",
        };
        keys.get(self as usize)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Envelope<'a> {
    values: [Option<RawJson<'a>>; Member::COUNT],
    /// A proxy could read the other copy of a repeated key, so such a message is refused.
    pub repeats_a_key: bool,
}

impl<'a> Envelope<'a> {
    pub const EMPTY: Self = Self { values: [None; Member::COUNT], repeats_a_key: false };

    /// After a fault, the members before it are kept.
    pub fn read(&mut self, reader: &mut Reader<'a>) -> Result<(), Fault> {
        self.value(reader, Member::TOP)?;
        reader.finish()
    }

    /// Reads a value, looking for `members` if it is an object.
    fn value(&mut self, reader: &mut Reader<'a>, members: &[Member]) -> Result<(), Fault> {
        if members.is_empty() || !reader.eat(b'{') {
            return reader.skip(MAX_DEPTH).map(drop);
        }
        let mut first = true;
        while let Some(key) = reader.next_key(core::mem::take(&mut first))? {
            let member = members.iter().find(|member| key == member.key());
            reader.peek();
            let start = reader.at;
            self.value(reader, member.map_or(&[], |member| member.inner()))?;
            let value = RawJson { text: scan::slice(reader.text, start, reader.at) };
            // A number that nothing follows may have lost digits.
            if let (Some(&member), b',' | b'}') = (member, reader.peek()) {
                self.repeats_a_key |= self.values[member as usize].replace(value).is_some();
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

    shared! {
        /// The byte that starts the member, and so tells its type. An absent one counts as `null`, which some
        /// clients send for one that they leave out.
        pub fn initial(&self, member: Member) -> u8 {
            self.get(member).map_or(b'n', |value| scan::byte(value.text.as_bytes(), 0))
        }
    }

    #[inline(never)]
    pub fn string(&self, member: Member) -> Option<JsonStr<'a>> {
        self.get(member)?.as_string()
    }

    /// Whether the member is the string `text`.
    #[inline(never)]
    pub fn is(&self, member: Member, text: &str) -> bool {
        self.string(member).is_some_and(|string| string == text)
    }

    #[inline]
    pub fn identifier(&self, member: Member) -> Option<RawJson<'a>> {
        identifier(self.get(member)?)
    }
}

/// Ids and progress tokens are strings or integers.
#[inline(never)]
fn identifier(value: RawJson<'_>) -> Option<RawJson<'_>> {
    match value.token() {
        Token::Number(number) if number.is_integer() => Some(value),
        Token::String(_) => Some(value),
        _ => None,
    }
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
