//! `Validator` and `Value` beside jsonschema and serde_json. Both validators assert formats.

use std::hint::black_box;

use jsonschema::json::JsonText;
use serde_json::{Value as Json, json};
use toolschema::format::Format;
use toolschema_benches::{Race, data};
use toolschema_ext::{Validator, Value};

/// A schema, and text that fits it.
struct Case {
    schema: String,
    text: String,
}

impl Case {
    fn new(schema: impl ToString, text: impl ToString) -> Self {
        Self { schema: schema.to_string(), text: text.to_string() }
    }
}

const BOOKING_SCHEMA: &str = r#"{"type":"object","properties":{
    "passenger":{"type":"string","minLength":1,"maxLength":80,"description":"Full name"},
    "email":{"type":"string","format":"email"},
    "origin":{"type":"string","pattern":"^[A-Z]{3}$"},
    "date":{"type":"string","format":"date"},
    "seats":{"type":"integer","minimum":1,"maximum":9},
    "cabin":{"type":"string","enum":["economy","premium","business"]},
    "budget":{"type":"number","exclusiveMinimum":0},
    "notes":{"type":"array","items":{"type":"string"},"maxItems":8}},
    "required":["passenger","email","origin","date","seats"],"additionalProperties":false}"#;

fn booking(number: usize) -> String {
    let (seats, cabin) = (1 + number % 9, ["business", "economy", "premium"][number % 3]);
    format!(
        r#"{{"passenger":"Ada Lovelace","email":"ada{number}@example.com","origin":"LHR","date":"2027-03-14","seats":{seats},"cabin":"{cabin}","budget":{}.5,"notes":["window seat","vegetarian meal","late check-in"]}}"#,
        1250 + number
    )
}

fn megabyte() -> Case {
    let bookings: Vec<String> = (0..5200).map(booking).collect();
    Case::new(format!(r#"{{"type":"array","items":{BOOKING_SCHEMA}}}"#), format!("[{}]", bookings.join(",")))
}

fn read(path: &str) -> Option<String> {
    Some(std::fs::read_to_string(data(path)?).unwrap())
}

fn bfcl() -> Option<Vec<Case>> {
    let rows = read("tool-calls/bfcl.jsonl")?;
    let rows = rows.lines().map(|line| line.parse::<Value>().unwrap()).filter(|row| row["valid"] == true);
    Some(rows.map(|row| Case::new(&row["schema"], &row["arguments"])).collect())
}

/// Messages against their own types, and then against the union of all messages.
fn mcp() -> Option<[Vec<Case>; 2]> {
    let document: Value = read("mcp-schema/2025-11-25.json")?.parse().unwrap();
    let case = |name: &str, text: &str| {
        let mut schema = document.clone();
        schema.as_object_mut().unwrap().insert("$ref", format!("#/$defs/{name}"));
        Case::new(schema, text)
    };
    let request =
        |method, params: &str| format!(r#"{{"jsonrpc":"2.0","id":7,"method":"{method}","params":{params}}}"#);
    let client = r#"{"protocolVersion":"2025-11-25","capabilities":{"roots":{"listChanged":true}},"clientInfo":{"name":"host","version":"1.4.0"}}"#;
    let initialize = request("initialize", client);
    let call = request("tools/call", &format!(r#"{{"name":"book_flight","arguments":{}}}"#, booking(0)));
    let result = r#"{"content":[{"type":"text","text":"Booked.\nReference QX41Z"},{"type":"resource_link","uri":"file:///tickets/QX41Z.pdf","name":"ticket"}],"isError":false}"#;
    let schema: Value = BOOKING_SCHEMA.parse().unwrap();
    let tool = format!(r#"{{"name":"book_flight","description":"Books a flight.","inputSchema":{schema}}}"#);
    let tools = format!(r#"{{"tools":[{}]}}"#, [tool.as_str(); 4].join(","));
    let response = format!(r#"{{"jsonrpc":"2.0","id":7,"result":{result}}}"#);
    Some([
        vec![
            case("InitializeRequest", &initialize),
            case("CallToolRequest", &call),
            case("CallToolResult", result),
            case("ListToolsResult", &tools),
        ],
        vec![
            case("JSONRPCMessage", &initialize),
            case("JSONRPCMessage", &response),
            case("ClientRequest", &call),
            case("ServerResult", result),
        ],
    ])
}

fn peer(schema: &str) -> jsonschema::Validator {
    jsonschema::options().should_validate_formats(true).build(&schema.parse().unwrap()).unwrap()
}

fn text_peer(schema: &str) -> jsonschema::Validator<JsonText> {
    let options = jsonschema::options_for::<JsonText>().should_validate_formats(true);
    options.build(&schema.parse::<Json>().unwrap()).unwrap()
}

/// Runs `work` on each case with what was prepared for it, and insists that all pass.
fn all<T>(cases: &[Case], prepare: impl Fn(&Case) -> T, work: impl Fn(&T, &str) -> bool) -> impl FnMut() {
    let prepared: Vec<T> = cases.iter().map(prepare).collect();
    move || assert!(prepared.iter().zip(cases).all(|(prepared, case)| work(prepared, black_box(&case.text))))
}

fn race(name: &str, cases: &[Case]) {
    let ours = |case: &Case| Validator::new(&case.schema).unwrap();
    let from_text = |peer: &jsonschema::Validator<JsonText>, text: &str| {
        peer.is_valid(JsonText::parse(text.as_bytes()).unwrap().root())
    };
    Race::default()
        .with("toolschema", all(cases, ours, |validator, text| validator.validate_str(text).is_ok()))
        .with("jsonschema json-text", all(cases, |case| text_peer(&case.schema), from_text))
        .with(
            "jsonschema",
            all(cases, |case| peer(&case.schema), |peer, text| peer.is_valid(&text.parse().unwrap())),
        )
        .run(&format!("validate text: {name}"));

    let our_pair = |case: &Case| (ours(case), case.text.parse::<Value>().unwrap());
    let their_pair = |case: &Case| (peer(&case.schema), case.text.parse::<Json>().unwrap());
    Race::default()
        .with("toolschema", all(cases, our_pair, |(validator, value), _| validator.is_valid(value)))
        .with("jsonschema", all(cases, their_pair, |(peer, value), _| peer.is_valid(value)))
        .run(&format!("validate value: {name}"));

    Race::default()
        .with("toolschema", || cases.iter().for_each(|case| drop(black_box(ours(case)))))
        .with("jsonschema", || cases.iter().for_each(|case| drop(black_box(peer(&case.schema)))))
        .run(&format!("compile: {name}"));

    Race::default()
        .with("toolschema", all(cases, |_| (), |(), text| black_box(text.parse::<Value>()).is_ok()))
        .with("serde_json", all(cases, |_| (), |(), text| black_box(text.parse::<Json>()).is_ok()))
        .run(&format!("parse value: {name}"));

    let print = |value: &dyn ToString| !black_box(value.to_string()).is_empty();
    let their_print = |value: &Json, _: &str| black_box(serde_json::to_string(value)).is_ok();
    Race::default()
        .with("toolschema", all(cases, |case| case.text.parse::<Value>().unwrap(), |value, _| print(value)))
        .with("serde_json", all(cases, |case| case.text.parse::<Json>().unwrap(), their_print))
        .run(&format!("print value: {name}"));
}

/// One format or pattern of the core, against a schema of that keyword alone.
fn race_string(keyword: &str, rule: &str, text: &str, accepts: impl Fn(&str) -> bool) {
    let (peer, value) = (peer(&json!({keyword: rule}).to_string()), json!(text));
    Race::default()
        .with("toolschema", || assert!(accepts(black_box(text))))
        .with("jsonschema", || assert!(peer.is_valid(black_box(&value))))
        .run(&format!("{keyword}: {rule}"));
}

fn main() {
    race("one call", &[Case::new(BOOKING_SCHEMA, booking(0))]);
    race("1 MB", &[megabyte()]);
    if let Some(cases) = bfcl() {
        race("BFCL calls", &cases);
    }
    if let Some([messages, unions]) = mcp() {
        race("MCP messages", &messages);
        race("MCP unions", &unions);
    }
    for format in [Format::EMAIL, Format::DATE, Format::UUID, Format::DATE_TIME, Format::URI] {
        race_string("format", format.name(), format.example(), |text| format.accepts(text));
    }
    let patterns = [
        (toolschema::pattern!("^[A-Z]{3}$"), "LHR"),
        (toolschema::pattern!("^[a-z0-9_-]{1,64}$"), "a_slug-of-thirty-two-characters_"),
        (toolschema::pattern!("^[a-z]+(-[a-z]+)*$"), "a-slug-of-thirty-two-characterss"),
        (toolschema::pattern!(r"^(\+\d{1,3} )?\(?\d{3}\)?[ .-]?\d{3}[ .-]?\d{4}$"), "+1 (415) 555-0132"),
        (toolschema::pattern!(r"^(0|[1-9]\d*)(\.(0|[1-9]\d*)){2}(-[0-9A-Za-z.-]+)?$"), "12.4.103-beta.2"),
        (toolschema::pattern!("^#([0-9a-fA-F]{3}|[0-9a-fA-F]{6})$"), "#1b6ca8"),
        (toolschema::pattern!("^(/[^/]+)+$"), "/home/ada/projects/engine/notes/caf\u{e9}.txt"),
        (toolschema::pattern!(r"^[^@\s]+@[^@\s]+\.[^@\s]+$"), "ada.lovelace@example.com"),
        (toolschema::pattern!(r"^\d{4}-\d{2}-\d{2}$"), "2027-03-14"),
    ];
    for (pattern, text) in patterns {
        race_string("pattern", pattern.source(), text, |text| pattern.is_match(text));
    }
}
