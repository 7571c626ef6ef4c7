//! The chunks of Gemini's `streamGenerateContent?alt=sse`, each a response with some more parts.

use alloc::string::String;

use toolschema::RawJson;
use toolschema::json::JsonStr;

use super::draft::{Draft, index, pick};
use super::{Assembly, StreamError};

#[derive(Default)]
pub(super) struct Gemini {
    body: Draft,
    candidate: Draft,
    content: Draft,
    has_ended: bool,
}

impl Assembly for Gemini {
    fn take(&mut self, event: &str, show: &mut dyn FnMut(JsonStr<'_>)) -> Result<bool, StreamError> {
        let event = RawJson::parse(event)?;
        for (key, value) in event.members() {
            match key.raw() {
                "error" if !value.is_null() => return Ok(false),
                "candidates" => {
                    value.items().try_for_each(|candidate| self.take_candidate(candidate, show))?
                }
                key => {
                    self.has_ended |=
                        key == "promptFeedback" && pick(value.as_json(), ["blockReason"])?[0].is_some();
                    self.body.set(key, value.as_json());
                }
            }
        }
        Ok(true)
    }

    fn finish(&mut self) -> Option<String> {
        self.candidate.set("content", &self.content.to_json());
        self.body.push("candidates", &self.candidate.to_json());
        self.has_ended.then(|| self.body.to_json())
    }
}

impl Gemini {
    fn take_candidate(
        &mut self,
        candidate: RawJson<'_>,
        show: &mut dyn FnMut(JsonStr<'_>),
    ) -> Result<(), StreamError> {
        let [position, content, reason] = pick(candidate.as_json(), ["index", "content", "finishReason"])?;
        if index(position).unwrap_or(0) != 0 {
            return Ok(());
        }
        self.has_ended |= reason.is_some();
        self.candidate.set_all(candidate);
        let Some(parts) = content.and_then(|content| content.get("parts")) else { return Ok(()) };
        self.content.set("role", "\"model\"");
        for part in parts.items() {
            let [text, thought, call] = pick(part.as_json(), ["text", "thought", "functionCall"])?;
            if let Some(call) = call
                && let [pieces, goes_on] = pick(call.as_json(), ["partialArgs", "willContinue"])?
                && (pieces.is_some() || goes_on.is_some_and(|flag| flag.as_json() == "true"))
            {
                return Err(StreamError::PartialArguments);
            }
            self.content.push("parts", part.as_json());
            let text = text.and_then(RawJson::as_string);
            if let Some(text) = text.filter(|_| thought.is_none_or(|thought| thought.as_json() != "true")) {
                show(text);
            }
        }
        Ok(())
    }
}
