//! Gemini's `generateContent`.

use super::Stop;
use super::results::{Answer, echo};
use super::wire::Wire;

pub(super) const WIRE: Wire = Wire {
    name: "Gemini",
    messages: "contents",
    system_key: Some("systemInstruction"),
    routes_by_url: true,
    defaults: &[],
    tools: "[]",
    system: [r#"{"parts":[{"text":"#, "}]}"],
    user: [r#"{"role":"user","parts":[{"text":"#, "}]}"],
    assistant: [r#"{"role":"model","parts":[{"text":"#, "}]}"],
    replay: [r#"{"role":"model","parts":["#, "]}"],
    results: [r#"{"role":"user","parts":["#, "]}"],
    write_result: |writer, call, answer| {
        echo(writer.raw(r#"{"functionResponse":{"#), r#""id":"#, call.id);
        echo(writer, r#""name":"#, Some(call.name));
        match answer {
            Answer::Text(text) => writer.raw(r#""response":{"output":"#).string(text),
            Answer::Json(json) => writer.raw(r#""response":{"output":"#).raw(json),
            Answer::Error(text) => writer.raw(r#""response":{"error":"#).string(text),
        }
        .raw("}}}");
    },
    read_member: |walk, key, response| match key {
        "candidates" => walk.first(|walk, key| match key {
            "content" => walk
                .object(|walk, key| if key == "parts" { response.read_turn(walk) } else { Ok(()) })
                .map(drop),
            "finishReason" => walk.string(&mut response.reason),
            _ => Ok(()),
        }),
        "promptFeedback" => walk.raw().map(|feedback| {
            if let Some(reason) = feedback.get("blockReason").and_then(|reason| reason.as_string()) {
                (response.reason, response.verdict) = (Some(reason), Some(Stop::Refused));
            }
        }),
        _ => Ok(()),
    },
    stops: &[
        ("STOP", Stop::Done),
        ("MAX_TOKENS", Stop::Truncated),
        ("CONTINUATION", Stop::Truncated),
        ("SAFETY", Stop::Refused),
        ("RECITATION", Stop::Refused),
        ("BLOCKLIST", Stop::Refused),
        ("PROHIBITED_CONTENT", Stop::Refused),
        ("SPII", Stop::Refused),
    ],
};
