//! The chunks of Chat Completions, and Ollama's lines.

use alloc::borrow::ToOwned;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use toolschema::RawJson;
use toolschema::json::{Fault, JsonStr, SyntaxError, Walk};

use super::Assembly;
use super::draft::{Draft, RESTATED, index, pick};
use super::stencil::Stencil;

#[derive(Default)]
pub(super) struct Chat {
    body: Draft,
    message: Draft,
    calls: Vec<StreamedCall>,
    /// Where in `calls` each of the stream's indices is.
    places: BTreeMap<u64, usize>,
    reason: Option<String>,
    has_begun: bool,
    stencil: Stencil,
    /// The call whose arguments the stencil's piece continues, or else the key in the message.
    open_call: Option<usize>,
    open_key: String,
}

#[derive(Default)]
struct StreamedCall {
    index: Option<u64>,
    entry: Draft,
    function: Draft,
}

impl Assembly for Chat {
    fn take(&mut self, event: &str, show: &mut dyn FnMut(JsonStr<'_>)) -> Result<bool, SyntaxError> {
        if let Some(piece) = self.stencil.piece_of(event) {
            match self.open_call {
                Some(place) => self.calls[place].function.extend("arguments", piece.as_json()),
                None => extend_message(&mut self.message, &self.open_key, piece, show),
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
        self.calls.sort_by_key(|call| call.index);
        for StreamedCall { entry, function, .. } in &mut self.calls {
            function.extend("arguments", "\"\"");
            entry.set("function", &function.to_json());
            if entry.get("type").is_none_or(|kind| kind == "null") {
                entry.set("type", "\"function\"");
            }
            self.message.push("tool_calls", &entry.to_json());
        }
        self.message.set("role", "\"assistant\"");
        self.message.set("content", "null");
        let message = self.message.to_json();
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
                extend_message(&mut self.message, key, value, show);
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
        let (mut position, mut arguments, mut has_more) = (None, None, false);
        let delta = walk.object(|walk, key| match key {
            "index" => walk.raw().map(|value| position = index(Some(value))),
            "function" => walk
                .object(|walk, key| match key {
                    "arguments" => walk.raw().map(|value| arguments = Some(value)),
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
        let delta = has_more.then(|| RawJson::parse(delta).ok()).flatten();
        if delta.is_none() && arguments.is_none() {
            return Ok(());
        }
        let place = self.place_for(position, delta);
        match (arguments, delta) {
            (Some(arguments), None) => self.stencil.appended(arguments),
            _ => self.stencil.spoil(),
        }
        self.open_call = Some(place);
        let call = &mut self.calls[place];
        arguments.inspect(|arguments| call.function.extend("arguments", arguments.as_json()));
        for (key, value) in delta.into_iter().flat_map(RawJson::members) {
            match key.raw() {
                "index" => {}
                "function" => value
                    .members()
                    .filter(|(key, _)| *key != "arguments")
                    .for_each(|(key, value)| call.function.extend(key.raw(), value.as_json())),
                key => call.entry.extend(key, value.as_json()),
            }
        }
        Ok(())
    }

    /// Some servers send no index, or the same one for every call. A name under a new id then starts the next.
    fn place_for(&mut self, index: Option<u64>, delta: Option<RawJson<'_>>) -> usize {
        let known = index.map_or(self.calls.len().checked_sub(1), |index| self.places.get(&index).copied());
        let is_another = |call: &StreamedCall| {
            let Some(Ok([Some(id), Some(function)])) =
                delta.map(|delta| pick(delta.as_json(), ["id", "function"]))
            else {
                return false;
            };
            call.entry.get("id").is_some_and(|old| ![old, "\"\""].contains(&id.as_json()))
                && matches!(pick(function.as_json(), ["name"]), Ok([Some(_)]))
        };
        known.filter(|&place| !is_another(&self.calls[place])).unwrap_or_else(|| {
            self.places.extend(index.map(|index| (index, self.calls.len())));
            self.calls.push(StreamedCall { index, ..StreamedCall::default() });
            self.calls.len() - 1
        })
    }
}

#[derive(Default)]
pub(super) struct Ollama {
    body: Draft,
    message: Draft,
}

impl Assembly for Ollama {
    fn take(&mut self, event: &str, show: &mut dyn FnMut(JsonStr<'_>)) -> Result<bool, SyntaxError> {
        let event = RawJson::parse(event)?;
        for (key, value) in event.members() {
            match key.raw() {
                "error" if !value.is_null() => return Ok(false),
                "message" => value
                    .members()
                    .for_each(|(key, part)| extend_message(&mut self.message, key.raw(), part, show)),
                key => self.body.set(key, value.as_json()),
            }
        }
        Ok(true)
    }

    fn finish(&mut self) -> Option<String> {
        self.body.set("message", &self.message.to_json());
        (self.body.get("done") == Some("true")).then(|| self.body.to_json())
    }
}

fn extend_message(message: &mut Draft, key: &str, value: RawJson<'_>, show: &mut dyn FnMut(JsonStr<'_>)) {
    message.extend(key, value.as_json());
    if let ("content" | "refusal", Some(text)) = (key, value.as_string()) {
        show(text);
    }
}
