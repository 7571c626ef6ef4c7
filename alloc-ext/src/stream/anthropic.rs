//! The events of Anthropic's Messages.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;

use toolschema::RawJson;
use toolschema::json::JsonStr;

use super::draft::{Draft, index, pick};
use super::{Assembly, StreamError};

#[derive(Default)]
pub(super) struct Anthropic {
    body: Draft,
    usage: Draft,
    blocks: BTreeMap<Option<u64>, Draft>,
}

impl Assembly for Anthropic {
    fn take(&mut self, event: &str, show: &mut dyn FnMut(JsonStr<'_>)) -> Result<bool, StreamError> {
        let [position, delta, block, message, usage, error] =
            pick(event, ["index", "delta", "content_block", "message", "usage", "error"])?;
        if let Some(message) = message {
            self.body.set_all(message);
        }
        if let Some(usage) = usage.or_else(|| message?.get("usage")) {
            self.usage.set_all(usage);
        }
        match (index(position), block, delta) {
            (index, Some(block), _) => self.blocks.entry(index).or_default().set_all(block),
            (None, _, Some(delta)) => self.body.set_all(delta),
            (index, _, Some(delta)) => extend_block(self.blocks.entry(index).or_default(), delta, show),
            _ => {}
        }
        Ok(error.is_none())
    }

    fn finish(&mut self) -> Option<String> {
        self.body.get("stop_reason").filter(|reason| *reason != "null")?;
        self.body.set("content", "[]");
        for block in self.blocks.values_mut() {
            settle_input(block);
            self.body.push("content", &block.to_json());
        }
        self.body.set("usage", &self.usage.to_json());
        Some(self.body.to_json())
    }
}

fn extend_block(block: &mut Draft, delta: RawJson<'_>, show: &mut dyn FnMut(JsonStr<'_>)) {
    for (key, value) in delta.members() {
        match key.raw() {
            "type" => {}
            "citation" => block.push("citations", value.as_json()),
            key => block.extend(key, value.as_json()),
        }
        if let ("text", Some(text)) = (key.raw(), value.as_string()) {
            show(text);
        }
    }
}

/// Turns the streamed text of a call's arguments into its `input`, which must be an object to be replayed.
fn settle_input(block: &mut Draft) {
    let quoted = block.remove("partial_json").unwrap_or_default();
    let text = RawJson::parse(&quoted).ok().and_then(RawJson::as_string).unwrap_or_default().to_cow();
    if RawJson::parse(&text).is_ok_and(RawJson::is_object) {
        block.set("input", &text);
    } else if !text.trim_ascii().is_empty() {
        block.set("input", &format!(r#"{{"INVALID_JSON":{quoted}}}"#));
    } else if block.get("type") == Some("\"tool_use\"") && block.get("input").is_none() {
        block.set("input", "{}");
    }
}
