//! Provider messages on recorded bodies, beside serde with borrowing structs that name only what is needed.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use toolschema::provider::{Api, Conversation, Response};
use toolschema::{Toolbox, impl_tool, toolbox};
use toolschema_benches::{Race, data};
use toolschema_ext::Stream;

impl_tool! {
    #[derive(Deserialize)]
    struct SetPin { #[schema(max = 31)] pin: u8, level: Level }

    #[derive(Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum Level { High, Low }
}

fn set_pin(SetPin { pin, level }: SetPin) -> &'static str {
    if let (13, Level::High) = (pin, level) { "ok" } else { "wrong" }
}

toolbox! { struct Pins { set_pin } }

#[derive(Deserialize)]
struct Completion<'a> {
    #[serde(borrow)]
    choices: [Choice<'a>; 1],
}

#[derive(Deserialize)]
struct Choice<'a> {
    finish_reason: Option<&'a str>,
    #[serde(alias = "delta")]
    message: Message<'a>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct Message<'a> {
    role: &'a str,
    content: Option<&'a RawValue>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tool_calls: Vec<ToolCall<'a>>,
    #[serde(skip_serializing_if = "str::is_empty")]
    tool_call_id: &'a str,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct ToolCall<'a> {
    id: &'a str,
    r#type: &'a str,
    function: Function<'a>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default)]
struct Function<'a> {
    name: &'a str,
    #[serde(borrow)]
    arguments: Cow<'a, str>,
}

/// A body of Responses or of Messages.
#[derive(Deserialize)]
struct Blocks<'a> {
    #[serde(alias = "stop_reason")]
    status: &'a str,
    #[serde(alias = "content")]
    output: Vec<Block<'a>>,
}

#[derive(Deserialize)]
struct Block<'a> {
    r#type: &'a str,
    #[serde(alias = "call_id")]
    id: &'a str,
    name: &'a str,
    #[serde(borrow, default)]
    arguments: Cow<'a, str>,
    input: Option<&'a RawValue>,
}

#[derive(Serialize)]
struct Request<'a> {
    model: &'a str,
    messages: &'a [Message<'a>],
    tools: &'a RawValue,
}

/// Both sides must give the same answer before they are timed.
fn race<T: PartialEq + std::fmt::Debug>(workload: &str, ours: impl Fn() -> T, theirs: impl Fn() -> T) {
    assert_eq!(ours(), theirs(), "{workload}");
    Race::default().with("toolschema", ours).with("serde_json", theirs).run(workload);
}

/// The size of the first call's id, name and unescaped arguments.
fn first_call(api: Api, body: &str) -> Option<usize> {
    let call = Response::parse(api, body).ok()?.calls().next()?;
    Some(call.id?.raw().len() + call.name.raw().len() + call.arguments.to_cow().len())
}

fn read_chat(workload: &str, body: &str) {
    race(
        workload,
        || first_call(Api::OPENAI, body),
        || {
            let [choice] = serde_json::from_str::<Completion>(body).ok()?.choices;
            let call =
                choice.message.tool_calls.first().filter(|_| choice.finish_reason == Some("tool_calls"))?;
            Some(call.id.len() + call.function.name.len() + call.function.arguments.len())
        },
    );
}

fn read_blocks(workload: &str, api: Api, body: &str) {
    race(
        workload,
        || first_call(api, body),
        || {
            let Blocks { status: "completed" | "tool_use", output } = serde_json::from_str(body).ok()? else {
                return None;
            };
            let call = output.iter().find(|block| matches!(block.r#type, "function_call" | "tool_use"))?;
            Some(
                call.id.len()
                    + call.name.len()
                    + call.input.map_or(call.arguments.len(), |input| input.get().len()),
            )
        },
    );
}

/// Reads a reply, runs its call and writes the next request, `turns` times over.
fn converse(workload: &str, body: &str, turns: usize) {
    let raw = |json| serde_json::from_str::<&RawValue>(json).unwrap();
    let (tools, question, ok) = (raw(Pins::OPENAI_TOOLS), raw("\"Set pin 13 high.\""), raw("\"ok\""));
    let ours = || {
        let mut chat = Conversation::new(Api::openai::<Pins>());
        chat.user("Set pin 13 high.").unwrap();
        Iterator::sum::<usize>((0..turns).map(|_| {
            chat.respond(&Response::parse(Api::OPENAI, body).unwrap(), |call| Pins::call((), call)).unwrap();
            chat.request("model").to_json().len()
        }))
    };
    race(workload, ours, || {
        let mut messages = vec![Message { role: "user", content: Some(question), ..Message::default() }];
        Iterator::sum((0..turns).map(|_| {
            let [Choice { message, .. }] = serde_json::from_str::<Completion>(body).unwrap().choices;
            let ToolCall { id, ref function, .. } = message.tool_calls[0];
            let content = (set_pin(serde_json::from_str(&function.arguments).unwrap()) == "ok").then_some(ok);
            messages.extend([
                message,
                Message { role: "tool", content, tool_call_id: id, tool_calls: Vec::new() },
            ]);
            serde_json::to_string(&Request { model: "model", messages: &messages, tools }).unwrap().len()
        }))
    });
}

fn assemble(workload: &str, events: &str) {
    let ours = || {
        let mut stream = Stream::new(Api::OPENAI);
        stream.feed(events.as_bytes(), |_| {}).ok()?;
        first_call(Api::OPENAI, &stream.finish().ok()?)
    };
    race(workload, ours, || {
        let (mut whole, mut finished) = ([const { String::new() }; 3], false);
        let lines = std::str::from_utf8(std::hint::black_box(events.as_bytes())).ok()?.lines();
        for event in lines.filter_map(|line| line.strip_prefix("data: ")).filter(|event| *event != "[DONE]") {
            let [choice] = serde_json::from_str::<Completion>(event).ok()?.choices;
            finished |= choice.finish_reason == Some("tool_calls");
            for ToolCall { id, function, .. } in &choice.message.tool_calls {
                whole
                    .iter_mut()
                    .zip([*id, function.name, &function.arguments])
                    .for_each(|(all, part)| all.push_str(part));
            }
        }
        finished.then(|| whole.iter().map(String::len).sum())
    });
}

fn main() {
    let Some(folder) = data("wire") else { return };
    let recording = |name: &str| std::fs::read_to_string(folder.join(name)).unwrap();
    let chat = recording("chat-tools.response.json");
    let prose = "A sentence of ordinary length, which goes on for a while, and then it ends.\\n".repeat(1300);
    read_chat("read: Chat Completions", &chat);
    read_chat(
        "read: Chat Completions, 100 kB of text",
        &chat.replace(r#""content":"""#, &format!(r#""content":"{prose}""#)),
    );
    read_blocks("read: Responses", Api::OPENAI_RESPONSES, &recording("responses-tools.response.json"));
    read_blocks("read: Messages", Api::ANTHROPIC, &recording("messages-tools.response.json"));
    converse("read, run, write: 1 turn", &chat, 1);
    converse("read, run, write: 20 turns", &chat, 20);
    assemble("stream: Chat Completions", &recording("chat-tools-stream.response.sse"));
}
