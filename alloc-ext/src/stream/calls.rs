//! The tool calls in the deltas of Chat Completions.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use toolschema::RawJson;
use toolschema::json::JsonStr;

use super::draft::Draft;

#[derive(Default)]
pub(super) struct Calls {
    calls: Vec<Call>,
    /// Where in `calls` each of the stream's indices is.
    places: BTreeMap<u64, usize>,
}

#[derive(Default)]
struct Call {
    index: Option<u64>,
    entry: Draft,
    function: Draft,
    /// Whether the arguments were found unfinished once. Looking again at each delta would not be linear.
    comes_in_pieces: bool,
}

/// One item of a delta's `tool_calls`.
#[derive(Default)]
pub(super) struct Delta<'a> {
    pub index: Option<u64>,
    pub arguments: Option<RawJson<'a>>,
    /// The whole item, if it has more than those two.
    pub whole: Option<RawJson<'a>>,
}

impl Calls {
    /// Returns the place of the call that it went to.
    pub fn take(&mut self, delta: &Delta<'_>) -> usize {
        let known =
            delta.index.map_or(self.calls.len().checked_sub(1), |index| self.places.get(&index).copied());
        let place = known.filter(|&place| !self.calls[place].ends_before(delta)).unwrap_or_else(|| {
            self.places.extend(delta.index.map(|index| (index, self.calls.len())));
            self.calls.push(Call { index: delta.index, ..Call::default() });
            self.calls.len() - 1
        });
        delta.arguments.inspect(|&arguments| self.extend_arguments(place, arguments));
        delta.whole.inspect(|&whole| self.calls[place].extend(whole));
        place
    }

    pub fn extend_arguments(&mut self, place: usize, piece: RawJson<'_>) {
        self.calls[place].function.extend("arguments", piece.as_json());
    }

    /// Adds the calls to `message`. One that was sent again under its id is still one call.
    pub fn finish(&mut self, message: &mut Draft) {
        self.calls.sort_by_key(|call| call.index);
        let mut seen = BTreeSet::new();
        for Call { entry, function, .. } in &mut self.calls {
            function.extend("arguments", "\"\"");
            let function = function.to_json();
            entry.set("function", &function);
            if stated(entry.get("type")).is_none() {
                entry.set("type", "\"function\"");
            }
            if stated(entry.get("id")).is_none_or(|id| seen.insert((id, function))) {
                message.push("tool_calls", &entry.to_json());
            }
        }
    }
}

impl Call {
    /// Whether `delta` starts another call. Some servers send no index, or the same one for every call, and some do
    /// that with ids too. A doubt goes to the reading that gives an error if it is wrong, and runs nothing.
    fn ends_before(&mut self, delta: &Delta<'_>) -> bool {
        let (Some(whole), Some(own_name)) = (delta.whole, stated(self.function.get("name"))) else {
            return false;
        };
        let name = whole.get("function").and_then(|function| function.get("name"));
        let Some(name) = stated(name.map(RawJson::as_json)) else { return false };
        let id = whole.get("id").filter(|id| !id.is_null()).map(RawJson::as_json);
        let (own_id, arguments) = (stated(self.entry.get("id")), stated(self.function.get("arguments")));
        if stated(id).zip(own_id).is_some_and(|(id, own_id)| id != own_id) {
            return true;
        }
        if name != own_name {
            let is_rest_of_name = delta.index.is_some() && id != Some("\"\"") && arguments.is_none();
            return !is_rest_of_name;
        }
        let opens_object =
            delta.arguments.is_some_and(|new| new.as_json().trim_start_matches('"').starts_with('{'));
        let (None, false, true, Some(arguments)) = (own_id, self.comes_in_pieces, opens_object, arguments)
        else {
            return false;
        };
        self.comes_in_pieces = !is_filled_object(arguments);
        !self.comes_in_pieces
    }

    /// Takes all of an item but its index and arguments.
    fn extend(&mut self, item: RawJson<'_>) {
        for (key, value) in item.members() {
            match key.raw() {
                "index" => {}
                "function" => value.members().for_each(|(key, value)| match key.raw() {
                    "arguments" => {}
                    "name" if self.function.get("name") != Some(value.as_json()) => {
                        self.function.concatenate("name", value.as_json())
                    }
                    key => self.function.extend(key, value.as_json()),
                }),
                key => self.entry.extend(key, value.as_json()),
            }
        }
    }
}

/// Servers fill in `null` or `""` for what a delta does not state.
fn stated(json: Option<&str>) -> Option<&str> {
    json.filter(|json| !matches!(*json, "null" | "\"\""))
}

/// Whether arguments are a whole object with members, or a string that holds one. `{}` may be a placeholder.
fn is_filled_object(arguments: &str) -> bool {
    let text =
        RawJson::parse(arguments).ok().and_then(RawJson::as_string).map_or(arguments.into(), JsonStr::to_cow);
    RawJson::parse(&text).is_ok_and(|object| object.members().next().is_some())
}
