//! The MCP server that the official conformance suite asks for, with every kind of result. It keeps no state.
//!
//! `cargo run --example conformance --features http [PORT]` serves HTTP on the port, or else stdio.

use std::error::Error;
use std::time::Duration;

use toolschema::toolbox::Respond;
use toolschema::{RawJson, impl_tool, toolbox};
use toolschema_ext::Validator;
use toolschema_ext::mcp::content::{Audio, Content, Image, TextResource};
use toolschema_ext::mcp::{Caller, Progress, Server, Service};

/// One black pixel.
const PNG: &[u8] = b"\x89PNG\x0d\x0a\x1a\x0a\0\0\0\x0dIHDR\0\0\0\x01\0\0\0\x01\x08\0\0\0\0\x3a\x7e\x9b\
    U\0\0\0\x0aIDATx\x9cc\x60\0\0\0\x02\0\x01H\xaf\xa4q\0\0\0\0IEND\xae\
    B\x60\x82";

/// Two samples of silence.
const WAV: &[u8] = b"RIFF\x26\0\0\0WAVEfmt\x20\x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\
    \x01\0\x08\0data\x02\0\0\0\x80\x80";

const CONTACT: &str = r##"{
    "$schema": "https://json-schema.org/draft/2020-12/schema",
    "type": "object",
    "$defs": {
        "address": {
            "$anchor": "addressDef",
            "type": "object",
            "properties": {"street": {"type": "string"}, "city": {"type": "string"}}
        }
    },
    "properties": {
        "name": {"type": "string"},
        "address": {"$ref": "#/$defs/address"},
        "contactMethod": {"type": "string", "enum": ["phone", "email"]},
        "phone": {"type": "string"},
        "email": {"type": "string"}
    },
    "allOf": [{"anyOf": [{"required": ["phone"]}, {"required": ["email"]}]}],
    "if": {"properties": {"contactMethod": {"const": "phone"}}, "required": ["contactMethod"]},
    "then": {"required": ["phone"]},
    "else": {"required": ["email"]},
    "additionalProperties": false
}"##;

const REGION: &str = r#"{
    "type": "object",
    "properties": {"region": {"type": "string", "x-mcp-header": "Region"}},
    "required": ["region"]
}"#;

impl_tool! {
    /// Adds two numbers.
    struct Add { a: i32, b: i32 }
}

fn add(add: Add) -> i64 {
    i64::from(add.a) + i64::from(add.b)
}

fn test_simple_text() -> &'static str {
    "Some text."
}

fn test_image_content() -> Image<&'static [u8]> {
    Image { data: PNG, mime_type: "image/png" }
}

fn test_audio_content() -> Audio<&'static [u8]> {
    Audio { data: WAV, mime_type: "audio/wav" }
}

fn test_embedded_resource() -> TextResource<&'static str, &'static str> {
    TextResource { uri: "test://note", text: "A note.", mime_type: "text/plain" }
}

fn test_multiple_content_types() -> impl Respond {
    Content((test_simple_text(), test_image_content(), test_embedded_resource()))
}

fn test_error_handling() -> Result<(), &'static str> {
    Err("this tool always fails")
}

fn test_tool_with_progress(caller: &Caller) -> &'static str {
    for done in [0, 50, 100] {
        caller.progress(Progress::new(done).of(100));
        std::thread::sleep(Duration::from_millis(50));
    }
    "Done."
}

/// A tool with a written schema checks its own arguments.
fn check(schema: &str, arguments: RawJson<'_>) -> Result<&'static str, Box<dyn Error>> {
    Validator::new(schema)?.validate_str(arguments.as_json())?;
    Ok("Accepted.")
}

fn json_schema_2020_12_tool(arguments: RawJson<'_>) -> Result<&'static str, Box<dyn Error>> {
    check(CONTACT, arguments)
}

fn test_custom_header(arguments: RawJson<'_>) -> Result<&'static str, Box<dyn Error>> {
    check(REGION, arguments)
}

toolbox! {
    struct Fixtures(context: &Caller) {
        /// Returns text.
        test_simple_text,
        /// Returns an image.
        test_image_content,
        /// Returns a sound.
        test_audio_content,
        /// Returns a file.
        test_embedded_resource,
        /// Returns text, an image and a file.
        test_multiple_content_types,
        /// Fails.
        test_error_handling,
        /// Reports progress three times.
        test_tool_with_progress,
        /// Checks a contact.
        #[tool(schema = CONTACT)]
        json_schema_2020_12_tool,
        /// Takes an argument that HTTP clients repeat in a header.
        #[tool(schema = REGION)]
        test_custom_header,
        /// Returns text, and logs nothing since no client can ask it to.
        #[tool(name = "test_logging_tool")]
        test_simple_text,
        /// Streams progress, and never a request to the client.
        #[tool(name = "test_streaming_elicitation")]
        test_tool_with_progress,
        add,
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let server = Server::<Fixtures>::new("conformance", "1.0.0");
    match std::env::args().nth(1) {
        Some(port) => Service::new(server, ()).serve_http(port.parse()?)?,
        // The suite reads only the first page, so paging is left to the clients over stdio.
        None => Service::new(server.page_bytes(1000), ()).serve_stdio()?,
    }
    Ok(())
}
