//! The assistant's message in Chat Completions and Ollama.

use alloc::string::String;

use toolschema::RawJson;
use toolschema::json::JsonStr;

use super::draft::Draft;

#[derive(Default)]
pub(super) struct Message {
    pub members: Draft,
    /// Mistral's `content` is now a string and now an array of parts. This has the parts up to the last array, and
    /// `members` the string since.
    earlier: Draft,
}

impl Message {
    /// Adds a member of a delta, and shows its text for the user.
    pub fn extend(&mut self, key: &str, value: RawJson<'_>, show: &mut dyn FnMut(JsonStr<'_>)) {
        if key == "content" && value.items().next().is_some() {
            self.close_text();
            self.earlier.extend(key, value.as_json());
            let is_text =
                |part: &RawJson<'_>| part.get("type").is_none_or(|kind| kind.as_json() == "\"text\"");
            return value
                .items()
                .filter(is_text)
                .filter_map(|part| part.get("text")?.as_string())
                .for_each(show);
        }
        self.members.extend(key, value.as_json());
        if let ("content" | "refusal", Some(text)) = (key, value.as_string()) {
            show(text);
        }
    }

    pub fn finish(&mut self) -> String {
        if self.earlier.get("content").is_some() {
            self.close_text();
            self.members.set("content", self.earlier.get("content").unwrap_or_default());
        }
        self.members.to_json()
    }

    fn close_text(&mut self) {
        if let Some(text) =
            self.members.remove("content").filter(|text| text.starts_with('"') && text != "\"\"")
        {
            self.earlier.push("content", &[r#"{"type":"text","text":"#, &text, "}"].concat());
        }
    }
}
