//! Anthropic's Messages.

use super::results::{Answer, echo};
use super::wire::Wire;
use super::{Stop, chat};

pub(super) const WIRE: Wire = Wire {
    name: "Anthropic Messages",
    system_key: Some("system"),
    defaults: &[("max_tokens", "4096")],
    system: ["", ""],
    replay: [r#"{"role":"assistant","content":["#, "]}"],
    results: [r#"{"role":"user","content":["#, "]}"],
    write_result: |writer, call, answer| {
        echo(writer.raw(r#"{"type":"tool_result","#), r#""tool_use_id":"#, call.id);
        match answer {
            Answer::Text(text) | Answer::Json(text) => writer.raw(r#""content":"#).string(text),
            // An error without content is refused.
            Answer::Error("") => writer.raw(r#""is_error":true,"content":"failed""#),
            Answer::Error(text) => writer.raw(r#""is_error":true,"content":"#).string(text),
        }
        .raw("}");
    },
    read_member: |walk, key, response| match key {
        "content" => response.read_turn(walk),
        "stop_reason" => walk.string(&mut response.reason),
        _ => Ok(()),
    },
    stops: &[
        ("tool_use", Stop::Done),
        ("end_turn", Stop::Done),
        ("stop_sequence", Stop::Done),
        ("pause_turn", Stop::Paused),
        ("max_tokens", Stop::Truncated),
        ("model_context_window_exceeded", Stop::Truncated),
        ("refusal", Stop::Refused),
    ],
    ..chat::OPENAI
};
