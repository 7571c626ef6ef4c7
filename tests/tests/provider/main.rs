//! Provider messages and stream assembly.

mod conversation;
mod recorded;
mod responses;
mod streams;

use serde_json::{Value, json};
use toolschema::provider::{Api, Conversation};
use toolschema::{impl_tool, toolbox};

const APIS: [Api; 5] = [Api::OPENAI, Api::OPENAI_RESPONSES, Api::ANTHROPIC, Api::GEMINI, Api::OLLAMA];

impl_tool! {
    struct Note<'a> { #[schema(max_length = 200)] text: &'a str }
}

fn note<'a>(notes: &mut Vec<String>, note: Note<'a>) -> &'a str {
    notes.push(note.text.into());
    note.text
}

fn count(notes: &mut Vec<String>) -> usize {
    notes.push("counted".into());
    notes.len()
}

toolbox! {
    struct Notes(state: &mut Vec<String>) { note, count }
}

/// A finished reply of `api` with some text and these calls, whose ids count from `c0`.
fn reply(api: Api, text: &str, calls: &[(&str, Value)]) -> Value {
    let calls =
        calls.iter().enumerate().map(|(index, (name, arguments))| (format!("c{index}"), name, arguments));
    let after = |first: Value, calls: &mut dyn Iterator<Item = Value>| {
        Value::from_iter([first].into_iter().chain(calls))
    };
    match api {
        _ if api == Api::OPENAI => {
            let calls = calls.map(|(id, name, arguments)| {
                json!({"id": id, "type": "function", "function": {"name": name, "arguments": arguments.to_string()}})
            });
            let message = json!({"role": "assistant", "content": text, "refusal": null, "tool_calls": Value::from_iter(calls)});
            json!({"choices": [{"message": message, "finish_reason": "stop"}]})
        }
        _ if api == Api::OPENAI_RESPONSES => {
            let mut calls = calls.map(|(id, name, arguments)| {
                json!({"type": "function_call", "id": "fc", "call_id": id, "name": name, "arguments": arguments.to_string()})
            });
            let text = json!({"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": text}]});
            json!({"error": null, "incomplete_details": null, "output": after(text, &mut calls), "status": "completed"})
        }
        _ if api == Api::ANTHROPIC => {
            let mut calls = calls
                .map(|(id, name, input)| json!({"type": "tool_use", "id": id, "name": name, "input": input}));
            json!({"content": after(json!({"type": "text", "text": text}), &mut calls), "stop_reason": "end_turn"})
        }
        _ if api == Api::GEMINI => {
            let mut calls = calls.map(|(_, name, args)| json!({"functionCall": {"name": name, "args": args}, "thoughtSignature": "c2ln"}));
            let content = json!({"role": "model", "parts": after(json!({"text": text}), &mut calls)});
            json!({"candidates": [{"content": content, "finishReason": "STOP"}]})
        }
        _ => {
            let calls =
                calls.map(|(_, name, arguments)| json!({"function": {"name": name, "arguments": arguments}}));
            let message =
                json!({"role": "assistant", "content": text, "tool_calls": Value::from_iter(calls)});
            json!({"message": message, "done": true, "done_reason": "stop"})
        }
    }
}

fn messages(chat: &Conversation<'_>) -> Vec<Value> {
    serde_json::from_str(&format!("[{}]", chat.messages())).unwrap()
}
