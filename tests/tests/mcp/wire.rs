//! Builds requests, and holds replies to the official schemas.

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::{LazyLock, Mutex};

use serde_json::{Value, json};
use toolschema::mcp::Revision;

pub const LEGACY: Revision = Revision::V2025_11_25;
pub const MODERN: Revision = Revision::V2026_07_28;

thread_local! {
    pub static WITH_SCHEMAS: Cell<bool> = const { Cell::new(false) };
}

/// Makes two tests of each function: a plain one, and one in which [`checked`] validates every message.
macro_rules! scenarios {
    ($($name:ident),* $(,)?) => {
        mod plain {
            $(#[test] fn $name() { super::$name() })*
        }
        mod with_schemas {
            $(#[test] #[ignore = "needs TOOLSCHEMA_TEST_DATA"] fn $name() {
                crate::wire::WITH_SCHEMAS.set(true);
                super::$name()
            })*
        }
    };
}

pub fn request(revision: Revision, id: impl Into<Value>, method: &str, mut params: Value) -> Value {
    if revision.is_stateless() {
        params["_meta"]["io.modelcontextprotocol/protocolVersion"] = revision.as_str().into();
        params["_meta"]["io.modelcontextprotocol/clientCapabilities"] = json!({});
    }
    json!({"jsonrpc": "2.0", "id": id.into(), "method": method, "params": params})
}

pub fn call(revision: Revision, id: impl Into<Value>, name: &str, arguments: Value) -> Value {
    request(revision, id, "tools/call", json!({"name": name, "arguments": arguments}))
}

pub fn initialize(version: &str) -> Value {
    let params = json!({"protocolVersion": version, "capabilities": {}, "clientInfo": {"name": "test", "version": "0"}});
    request(LEGACY, 0, "initialize", params)
}

pub fn text(reply: &Value) -> &str {
    reply["result"]["content"][0]["text"].as_str().unwrap_or_else(|| panic!("no text in {reply}"))
}

/// Parses what a server sent.
pub fn checked(revision: Revision, line: &str) -> Value {
    assert!(!line.contains(['\n', '\r']), "{line}");
    let message: Value = serde_json::from_str(line).unwrap_or_else(|error| panic!("{error}: {line}"));
    if WITH_SCHEMAS.get() {
        message.as_array().map_or(std::slice::from_ref(&message), Vec::as_slice).iter().for_each(|message| {
            check_message(revision, message);
        });
    }
    message
}

fn check_message(revision: Revision, message: &Value) {
    let is_anonymous_error = message.get("error").is_some() && message.get("id").is_none();
    validate(if is_anonymous_error { LEGACY } else { revision }, "JSONRPCMessage", message);
    if let Some(result) = message.get("result") {
        let kinds = [
            ("content", "CallToolResult"),
            ("tools", "ListToolsResult"),
            ("protocolVersion", "InitializeResult"),
            ("supportedVersions", "DiscoverResult"),
        ];
        match kinds.iter().find(|(key, _)| result.get(key).is_some()) {
            Some((_, kind)) => validate(revision, kind, result),
            None => assert_eq!(*result, json!({})),
        }
    } else if message.get("method").is_some() {
        validate(revision, "ProgressNotification", message);
    } else if message["error"]["code"] == -32022 {
        validate(MODERN, "UnsupportedProtocolVersionError", message);
    }
}

fn validate(revision: Revision, definition: &'static str, value: &Value) {
    type Validators = HashMap<(&'static str, &'static str), &'static jsonschema::Validator>;
    static VALIDATORS: LazyLock<Mutex<Validators>> = LazyLock::new(Mutex::default);
    let validator = *VALIDATORS.lock().unwrap().entry((revision.as_str(), definition)).or_insert_with(|| {
        let path = toolschema_tests::data(&format!("mcp-schema/{}.json", revision.as_str()));
        let mut schema: Value = std::fs::read_to_string(path).unwrap().parse().unwrap();
        let home = if schema.get("$defs").is_some() { "$defs" } else { "definitions" };
        schema["$ref"] = format!("#/{home}/{definition}").into();
        Box::leak(Box::new(jsonschema::validator_for(&schema).unwrap()))
    });
    if let Err(error) = validator.validate(value) {
        panic!("not a {definition} of {revision:?}: {error}\n{value}");
    }
}
