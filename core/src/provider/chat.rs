//! OpenAI's Chat Completions, and Ollama's variation on it.

use super::results::{Answer, echo};
use super::wire::Wire;
use super::{Response, Stop, ToolCall};
use crate::json::{Fault, Walk, Writer};

pub(super) const OPENAI: Wire = Wire {
    name: "OpenAI Chat Completions",
    messages: "messages",
    system_key: None,
    routes_by_url: false,
    defaults: &[],
    tools: "[]",
    system: [r#"{"role":"system","content":"#, "}"],
    user: [r#"{"role":"user","content":"#, "}"],
    assistant: [r#"{"role":"assistant","content":"#, "}"],
    replay: ["", ""],
    results: ["", ""],
    write_result: |writer, call, answer| write_result(writer, call, answer, false),
    read_member: |walk, key, response| match key {
        "choices" => walk.first(|walk, key| match key {
            "message" => read_message(walk, response),
            "finish_reason" => walk.string(&mut response.reason),
            "error" => response.read_error(walk),
            _ => Ok(()),
        }),
        _ => Ok(()),
    },
    stops: &[
        ("tool_calls", Stop::Done),
        ("stop", Stop::Done),
        ("length", Stop::Truncated),
        ("content_filter", Stop::Refused),
    ],
};

pub(super) const OLLAMA: Wire = Wire {
    name: "Ollama",
    defaults: &[("stream", "false")],
    write_result: |writer, call, answer| write_result(writer, call, answer, true),
    read_member: |walk, key, response| match key {
        "message" => read_message(walk, response),
        "done_reason" => walk.string(&mut response.reason),
        _ => Ok(()),
    },
    ..OPENAI
};

fn read_message<'a>(walk: &mut Walk<'a>, response: &mut Response<'a>) -> Result<(), Fault> {
    let (mut refusal, mut has_more) = (None, false);
    response.turn = walk.object(|walk, key| match key {
        "content" => walk.raw().map(|content| response.text = content.as_json()),
        "refusal" => walk.raw().map(|text| refusal = Some(text)),
        "audio" | "function_call" => walk.raw().map(|value| has_more |= !value.is_null()),
        "tool_calls" => response.read_calls(walk).map(drop),
        _ => Ok(()),
    })?;
    response.is_hollow =
        !has_more && response.calls == 0 && matches!(response.text, "" | "null" | "\"\"" | "[]");
    if let Some(refusal) = refusal.filter(|text| text.as_string().is_some_and(|text| text != "")) {
        (response.text, response.verdict) = (refusal.as_json(), Some(Stop::Refused));
    }
    Ok(())
}

fn write_result(writer: &mut Writer<'_>, call: &ToolCall<'_>, answer: Answer<'_>, with_name: bool) {
    writer.raw(r#"{"role":"tool","#);
    echo(writer, r#""tool_call_id":"#, call.id);
    echo(writer, r#""tool_name":"#, with_name.then_some(call.name));
    answer.write_marked(writer.raw(r#""content":"#));
    writer.raw("}");
}
