//! The events of OpenAI's Responses, whose last one repeats the whole reply.

use alloc::string::String;

use toolschema::RawJson;
use toolschema::json::JsonStr;

use super::draft::{Draft, pick};
use super::{Assembly, StreamError};

#[derive(Default)]
pub(super) struct Responses {
    /// Has the finished items as its `output` until the last event brings its own.
    body: Draft,
    has_ended: bool,
}

impl Assembly for Responses {
    fn take(&mut self, event: &str, show: &mut dyn FnMut(JsonStr<'_>)) -> Result<bool, StreamError> {
        let [kind, delta, item, response, error] =
            pick(event, ["type", "delta", "item", "response", "error"])?;
        match (kind.and_then(RawJson::as_string).unwrap_or_default().raw(), item, response) {
            ("error", ..) => return Ok(false),
            ("response.output_text.delta" | "response.refusal.delta", ..) => {
                delta.and_then(RawJson::as_string).into_iter().for_each(show);
            }
            ("response.output_item.done", Some(item), _) => self.body.push("output", item.as_json()),
            ("response.completed" | "response.incomplete" | "response.failed", _, Some(response)) => {
                for (key, value) in response.members() {
                    if key != "output" || value.items().next().is_some() {
                        self.body.set(key.raw(), value.as_json());
                    }
                }
                self.has_ended = true;
            }
            _ => {}
        }
        Ok(error.is_none())
    }

    fn finish(&mut self) -> Option<String> {
        self.has_ended.then(|| self.body.to_json())
    }
}
