//! The chunks of Chat Completions.

use alloc::borrow::ToOwned;
use alloc::string::String;

use toolschema::RawJson;
use toolschema::json::{Fault, JsonStr, Walk};

use super::calls::{Calls, Delta};
use super::draft::{Draft, RESTATED, index};
use super::message::Message;
use super::stencil::Stencil;
use super::{Assembly, StreamError};

#[derive(Default)]
pub(super) struct Chat {
    body: Draft,
    message: Message,
    calls: Calls,
    reason: Option<String>,
    has_begun: bool,
    stencil: Stencil,
    /// The call whose arguments the stencil's piece continues, or else the key in the message.
    open_call: Option<usize>,
    open_key: String,
}

impl Assembly for Chat {
    fn take(&mut self, event: &str, show: &mut dyn FnMut(JsonStr<'_>)) -> Result<bool, StreamError> {
        if let Some(piece) = self.stencil.piece_of(event) {
            match self.open_call {
                Some(place) => self.calls.extend_arguments(place, piece),
                None => self.message.extend(&self.open_key, piece, show),
            }
            return Ok(true);
        }
        self.stencil.begin(event);
        // Every chunk repeats the id and the model, and only the last ones add anything.
        let (is_first, mut is_sound) = (!core::mem::replace(&mut self.has_begun, true), true);
        Walk::text(event, |walk, key| match key {
            "error" => walk.raw().map(|error| is_sound &= error.is_null()),
            "choices" => {
                walk.array(|walk, _| self.take_choice(walk, show).map(|sound| is_sound &= sound)).map(drop)
            }
            "object" => Ok(()),
            _ if is_first || self.reason.is_some() || key == "usage" => {
                walk.raw().map(|value| self.body.set(key, value.as_json()))
            }
            _ => walk.raw().map(|value| self.stencil.ignored(value)),
        })?;
        if is_first || self.reason.is_some() {
            self.stencil.spoil();
        }
        self.stencil.end(event);
        Ok(is_sound)
    }

    fn finish(&mut self) -> Option<String> {
        let reason = self.reason.take()?;
        self.calls.finish(&mut self.message.members);
        self.message.members.set("role", "\"assistant\"");
        self.message.members.set("content", "null");
        let message = self.message.finish();
        let choices = [r#"[{"index":0,"message":"#, &message, r#","finish_reason":""#, &reason, r#""}]"#];
        self.body.set("choices", &choices.concat());
        Some(self.body.to_json())
    }
}

impl Chat {
    /// Returns `false` if the choice reports an error.
    fn take_choice(&mut self, walk: &mut Walk<'_>, show: &mut dyn FnMut(JsonStr<'_>)) -> Result<bool, Fault> {
        let (mut position, mut later, mut reason, mut is_sound) = (None, None, None, true);
        walk.object(|walk, key| match key {
            "index" => walk.raw().map(|value| position = index(Some(value))),
            "delta" if position == Some(0) => self.take_delta(walk, show),
            "delta" => {
                later = Some(*walk);
                Ok(())
            }
            "finish_reason" => walk.string(&mut reason),
            "error" => walk.raw().map(|error| is_sound = error.is_null()),
            _ => Ok(()),
        })?;
        if position.unwrap_or(0) == 0 {
            later.map_or(Ok(()), |mut delta| self.take_delta(&mut delta, show))?;
            if let Some(reason) = reason.filter(|reason| *reason != "") {
                self.reason = Some(reason.raw().into());
            }
        }
        Ok(is_sound)
    }

    fn take_delta(&mut self, walk: &mut Walk<'_>, show: &mut dyn FnMut(JsonStr<'_>)) -> Result<(), Fault> {
        walk.object(|walk, key| match key {
            "tool_calls" => walk.array(|walk, _| self.take_call(walk)).map(drop),
            _ => walk.raw().map(|value| {
                self.message.extend(key, value, show);
                let is_restated = RESTATED.contains(&key) && value.as_json().starts_with('"');
                if !is_restated && !matches!(value.as_json(), "null" | "\"\"") {
                    self.stencil.appended(value);
                    self.open_call = None;
                    key.clone_into(&mut self.open_key);
                }
            }),
        })
        .map(drop)
    }

    fn take_call(&mut self, walk: &mut Walk<'_>) -> Result<(), Fault> {
        let (mut delta, mut has_more) = (Delta::default(), false);
        let whole = walk.object(|walk, key| match key {
            "index" => walk.raw().map(|value| delta.index = index(Some(value))),
            "function" => walk
                .object(|walk, key| match key {
                    "arguments" => walk.raw().map(|value| delta.arguments = Some(value)),
                    _ => {
                        has_more = true;
                        Ok(())
                    }
                })
                .map(drop),
            _ => {
                has_more = true;
                Ok(())
            }
        })?;
        delta.whole = has_more.then(|| RawJson::parse(whole).ok()).flatten();
        match (delta.arguments, delta.whole) {
            (None, None) => return Ok(()),
            (Some(arguments), None) => self.stencil.appended(arguments),
            _ => self.stencil.spoil(),
        }
        self.open_call = Some(self.calls.take(&delta));
        Ok(())
    }
}
