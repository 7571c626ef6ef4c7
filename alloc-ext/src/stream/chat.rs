//! The chunks of Chat Completions, and Ollama's lines.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use toolschema::RawJson;
use toolschema::json::JsonStr;

use super::Assembly;
use super::draft::{Draft, index, pick};

#[derive(Default)]
pub(super) struct Chat {
    body: Draft,
    message: Draft,
    calls: Vec<StreamedCall>,
    /// Where in `calls` each of the stream's indices is.
    places: BTreeMap<u64, usize>,
    reason: Option<String>,
}

#[derive(Default)]
struct StreamedCall {
    index: Option<u64>,
    entry: Draft,
    function: Draft,
}

impl Assembly for Chat {
    fn take(&mut self, event: RawJson<'_>, show: &mut dyn FnMut(JsonStr<'_>)) -> bool {
        for (key, value) in event.members() {
            match key.raw() {
                "error" if !value.is_null() => return false,
                "choices" if !value.items().all(|choice| self.take_choice(choice, show)) => return false,
                "choices" | "object" => {}
                key => self.body.set(key, value.as_json()),
            }
        }
        true
    }

    fn finish(&mut self) -> Option<String> {
        let reason = self.reason.take()?;
        self.calls.sort_by_key(|call| call.index);
        for StreamedCall { entry, function, .. } in &mut self.calls {
            function.extend("arguments", "\"\"");
            entry.set("function", &function.to_string());
            if entry.get("type").is_none_or(|kind| kind == "null") {
                entry.set("type", "\"function\"");
            }
            self.message.extend("tool_calls", &format!("[{entry}]"));
        }
        self.message.set("role", "\"assistant\"");
        self.message.set("content", "null");
        self.body.set(
            "choices",
            &format!(r#"[{{"index":0,"message":{},"finish_reason":{reason}}}]"#, self.message),
        );
        Some(self.body.to_string())
    }
}

impl Chat {
    /// Returns `false` if the choice reports an error.
    fn take_choice(&mut self, choice: RawJson<'_>, show: &mut dyn FnMut(JsonStr<'_>)) -> bool {
        let [position, delta, reason, error] = pick(choice, ["index", "delta", "finish_reason", "error"]);
        if index(position).unwrap_or(0) != 0 {
            return true;
        }
        for (key, value) in delta.into_iter().flat_map(RawJson::members) {
            match key.raw() {
                "tool_calls" => value.items().for_each(|delta| self.take_call(delta)),
                key => extend_message(&mut self.message, key, value, show),
            }
        }
        if let Some(reason) = reason.filter(|reason| reason.as_json() != "\"\"") {
            self.reason = Some(reason.as_json().into());
        }
        error.is_none()
    }

    /// Some servers send no index, or the same one for every call. A name under a new id then starts the next.
    fn take_call(&mut self, delta: RawJson<'_>) {
        let [position, id, function] = pick(delta, ["index", "id", "function"]);
        let index = index(position);
        let known = index.map_or(self.calls.len().checked_sub(1), |index| self.places.get(&index).copied());
        let is_another = |call: &StreamedCall| {
            let ids = id.map(RawJson::as_json).zip(call.entry.get("id"));
            let is_named = || function.is_some_and(|function| pick(function, ["name"])[0].is_some());
            ids.is_some_and(|(new, old)| new != old && new != "\"\"" && is_named())
        };
        let place = known.filter(|&place| !is_another(&self.calls[place])).unwrap_or_else(|| {
            self.places.extend(index.map(|index| (index, self.calls.len())));
            self.calls.push(StreamedCall { index, ..StreamedCall::default() });
            self.calls.len() - 1
        });
        let call = &mut self.calls[place];
        for (key, value) in delta.members() {
            match key.raw() {
                "index" => {}
                "function" => call.function.extend_all(value),
                key => call.entry.extend(key, value.as_json()),
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Ollama {
    body: Draft,
    message: Draft,
}

impl Assembly for Ollama {
    fn take(&mut self, event: RawJson<'_>, show: &mut dyn FnMut(JsonStr<'_>)) -> bool {
        for (key, value) in event.members() {
            match key.raw() {
                "error" if !value.is_null() => return false,
                "message" => value
                    .members()
                    .for_each(|(key, part)| extend_message(&mut self.message, key.raw(), part, show)),
                key => self.body.set(key, value.as_json()),
            }
        }
        true
    }

    fn finish(&mut self) -> Option<String> {
        self.body.set("message", &self.message.to_string());
        (self.body.get("done") == Some("true")).then(|| self.body.to_string())
    }
}

fn extend_message(message: &mut Draft, key: &str, value: RawJson<'_>, show: &mut dyn FnMut(JsonStr<'_>)) {
    message.extend(key, value.as_json());
    if let ("content" | "refusal", Some(text)) = (key, value.as_string()) {
        show(text);
    }
}
