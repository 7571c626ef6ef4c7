//! Ollama's lines, each a response with some more of the message.

use alloc::string::String;

use toolschema::RawJson;
use toolschema::json::JsonStr;

use super::draft::Draft;
use super::message::Message;
use super::{Assembly, StreamError};

#[derive(Default)]
pub(super) struct Ollama {
    body: Draft,
    message: Message,
}

impl Assembly for Ollama {
    fn take(&mut self, event: &str, show: &mut dyn FnMut(JsonStr<'_>)) -> Result<bool, StreamError> {
        for (key, value) in RawJson::parse(event)?.members() {
            match key.raw() {
                "error" if !value.is_null() => return Ok(false),
                "message" => {
                    value.members().for_each(|(key, part)| self.message.extend(key.raw(), part, show))
                }
                key => self.body.set(key, value.as_json()),
            }
        }
        Ok(true)
    }

    fn finish(&mut self) -> Option<String> {
        self.body.set("message", &self.message.finish());
        (self.body.get("done") == Some("true")).then(|| self.body.to_json())
    }
}
