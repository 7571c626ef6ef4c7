//! The chunks of Gemini's `streamGenerateContent?alt=sse`, each a response with some more parts.

use alloc::format;
use alloc::string::{String, ToString};

use toolschema::RawJson;
use toolschema::json::{JsonStr, SyntaxError};

use super::Assembly;
use super::draft::{Draft, index, pick};

#[derive(Default)]
pub(super) struct Gemini {
    body: Draft,
    candidate: Draft,
    content: Draft,
    has_ended: bool,
}

impl Assembly for Gemini {
    fn take(&mut self, event: &str, show: &mut dyn FnMut(JsonStr<'_>)) -> Result<bool, SyntaxError> {
        let event = RawJson::parse(event)?;
        for (key, value) in event.members() {
            match key.raw() {
                "error" if !value.is_null() => return Ok(false),
                "candidates" => value.items().for_each(|candidate| self.take_candidate(candidate, show)),
                key => {
                    self.has_ended |= key == "promptFeedback" && pick(value, ["blockReason"])[0].is_some();
                    self.body.set(key, value.as_json());
                }
            }
        }
        Ok(true)
    }

    fn finish(&mut self) -> Option<String> {
        self.candidate.set("content", &self.content.to_string());
        self.body.set("candidates", &format!("[{}]", self.candidate));
        self.has_ended.then(|| self.body.to_string())
    }
}

impl Gemini {
    fn take_candidate(&mut self, candidate: RawJson<'_>, show: &mut dyn FnMut(JsonStr<'_>)) {
        let [position, content, reason] = pick(candidate, ["index", "content", "finishReason"]);
        if index(position).unwrap_or(0) != 0 {
            return;
        }
        self.has_ended |= reason.is_some();
        self.candidate.set_all(candidate);
        let Some(parts) = content.and_then(|content| content.get("parts")) else { return };
        self.content.set("role", "\"model\"");
        for part in parts.items() {
            let [text, thought] = pick(part, ["text", "thought"]);
            let text = text.and_then(RawJson::as_string);
            // The last chunk often has an empty text, which is refused when replayed unless it carries a signature.
            if text.is_none_or(|text| text != "") || part.members().count() > 1 {
                self.content.extend("parts", &format!("[{part}]"));
            }
            if let Some(text) = text.filter(|_| thought.is_none_or(|thought| thought.as_json() != "true")) {
                show(text);
            }
        }
    }
}
