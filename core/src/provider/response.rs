//! What a model answered.

use core::fmt::{self, Display};

use super::block::{Block, Filling, for_each_block};
use super::{Api, Calls, Error, ErrorKind, ToolCall};
use crate::json::{Fault, JsonStr, RawJson, Walk};

/// Why the model stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// It has finished its answer.
    Done,
    /// It waits for the results of its calls.
    Calls,
    /// The provider paused a long turn, which goes on when the conversation is sent again.
    Paused,
    /// It ran out of tokens.
    Truncated,
    /// It declined, or a filter stopped it.
    Refused,
    /// For another [reason](Response::reason), or for none that was given.
    Other,
}

/// A checked view of a response body. Where a body offers several choices, this is the first.
#[derive(Clone, Copy, Debug)]
pub struct Response<'a> {
    pub(super) api: Api,
    /// What to replay.
    pub(super) turn: &'a str,
    /// Whether the turn is a message that says nothing.
    pub(super) is_hollow: bool,
    /// Whether the turn is blocks, of which some are blank.
    has_blanks: bool,
    /// A string or an array of blocks.
    pub(super) text: &'a str,
    first_call: Option<ToolCall<'a>>,
    after_first_call: Walk<'a>,
    pub(super) calls: usize,
    pub(super) reason: Option<JsonStr<'a>>,
    /// What the content shows, whatever the reason says.
    pub(super) verdict: Option<Stop>,
    pub(super) error: Option<RawJson<'a>>,
    stop: Stop,
}

impl<'a> Response<'a> {
    /// Reads a body, whatever its HTTP status was: a provider's error becomes an [`Error`] with its message.
    pub fn parse(api: Api, body: &'a str) -> Result<Self, Error> {
        let body = body.strip_prefix('\u{feff}').unwrap_or(body);
        let mut response = Self {
            api,
            turn: "",
            is_hollow: false,
            has_blanks: false,
            text: "",
            first_call: None,
            after_first_call: Walk::new(""),
            calls: 0,
            reason: None,
            verdict: None,
            error: None,
            stop: Stop::Other,
        };
        Walk::text(body, |walk, key| response.read_member(walk, key))
            .map_err(|error| Error::not_json(error, body))?;
        if response.error.is_some() || response.turn.is_empty() && response.reason.is_none() {
            return Err(Error::in_body(response.error, RawJson { text: body.trim_ascii() }));
        }
        let stated = api.0.stops.iter().find(|(word, _)| response.reason.is_some_and(|given| given == *word));
        response.stop = match response.verdict.or(stated.map(|(_, stop)| *stop)) {
            Some(Stop::Done) if response.calls > 0 => Stop::Calls,
            stop => stop.unwrap_or(Stop::Other),
        };
        Ok(response)
    }

    /// [`parse`](Self::parse) for bytes, which must be UTF-8.
    pub fn from_slice(api: Api, body: &'a [u8]) -> Result<Self, Error> {
        match core::str::from_utf8(body) {
            Ok(body) => Self::parse(api, body),
            Err(_) => Err(Error::new(ErrorKind::Malformed, &"invalid UTF-8")),
        }
    }

    #[inline]
    fn read_member(&mut self, walk: &mut Walk<'a>, key: &str) -> Result<(), Fault> {
        if key == "error" { self.read_error(walk) } else { (self.api.0.read_member)(walk, key, self) }
    }

    pub(super) fn read_error(&mut self, walk: &mut Walk<'a>) -> Result<(), Fault> {
        walk.raw().map(|error| self.error = self.error.or((!error.is_null()).then_some(error)))
    }

    /// Reads the array that holds the calls. Returns its text, and whether any block is blank.
    pub(super) fn read_calls(&mut self, walk: &mut Walk<'a>) -> Result<(&'a str, bool), Fault> {
        let mut has_blanks = false;
        self.calls = 0;
        let blocks = walk.array(|walk, _| {
            let mut block = Block::default();
            block.read(walk)?;
            if let Some(call) = block.call() {
                if self.calls == 0 {
                    (self.first_call, self.after_first_call) = (Some(call), *walk);
                }
                self.calls += 1;
                self.verdict = self.verdict.or(block.is_incomplete().then_some(Stop::Truncated));
            }
            if block.is_refusal() {
                self.verdict = Some(Stop::Refused);
            }
            has_blanks |= matches!(block.filling(), Some(Filling::Nothing | Filling::Space));
            Ok(())
        })?;
        Ok((blocks, has_blanks))
    }

    /// Reads an array that is the whole turn, text and calls alike. The turn is what its brackets enclose.
    pub(super) fn read_turn(&mut self, walk: &mut Walk<'a>) -> Result<(), Fault> {
        (self.text, self.has_blanks) = self.read_calls(walk)?;
        let inside = self.text.get(1..self.text.len().saturating_sub(1)).unwrap_or_default();
        self.turn = if inside.trim_ascii_start().is_empty() { "" } else { inside };
        Ok(())
    }

    /// The turn in pieces for commas to join. Providers send what they then refuse: an empty turn, an empty text, and
    /// white space as the only text.
    pub(super) fn replayed(&self) -> impl Iterator<Item = &'a str> + Clone {
        let blocks = RawJson { text: if self.has_blanks { self.text } else { "[]" } }.items().map(|json| {
            let mut block = Block::default();
            (json.as_json(), block.read(&mut Walk::new(json.as_json())).ok().and_then(|()| block.filling()))
        });
        let has_words = blocks.clone().any(|(_, filling)| filling == Some(Filling::Words));
        let kept = blocks.filter(move |(_, filling)| {
            filling.is_none_or(|filling| has_words && filling != Filling::Nothing)
        });
        let is_whole = !(self.turn.is_empty() || self.is_hollow || self.has_blanks);
        is_whole.then_some(self.turn).into_iter().chain(kept.map(|(json, _)| json))
    }

    /// Why the model stopped.
    #[inline]
    pub fn stop(&self) -> Stop {
        self.stop
    }

    /// The provider's own word for that, such as `max_tokens`.
    #[inline]
    pub fn reason(&self) -> Option<JsonStr<'a>> {
        self.reason
    }

    /// The calls to run. There are none unless the stop is [`Stop::Calls`], so that a call from a truncated or
    /// refused reply cannot be run by mistake.
    #[inline]
    pub fn calls(&self) -> Calls<'a> {
        let left = if self.stop == Stop::Calls { self.calls } else { 0 };
        Calls { first: self.first_call, later: self.after_first_call, left }
    }

    /// The text for the user, or that of a refusal. Thinking is left out.
    pub fn text(&self) -> impl Display + use<'a> {
        Text(self.text)
    }
}

struct Text<'a>(&'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(text) = (RawJson { text: self.0 }).as_string() {
            return text.fmt(f);
        }
        let mut result = Ok(());
        _ = for_each_block(&mut Walk::new(self.0), &mut |block| {
            block.for_each_text(&mut |text| result = result.and_then(|()| text.fmt(f)));
        });
        result
    }
}
