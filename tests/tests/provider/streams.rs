//! Streams give the same body however they are split.

use serde_json::{Value, json};
use toolschema::Toolbox;
use toolschema::provider::{Api, Conversation, Response};
use toolschema_ext::{Stream, StreamError};

use crate::{APIS, Notes, messages, reply};

fn events(events: &[Value]) -> String {
    events.iter().map(|event| format!(": ping\n\nevent: next\ndata: {event}\n\n")).collect()
}

fn feed<'a>(api: Api, parts: impl IntoIterator<Item = &'a [u8]>) -> Result<(String, String), StreamError> {
    let (mut stream, mut shown) = (Stream::new(api), String::new());
    parts.into_iter().try_for_each(|part| stream.feed(part, |text| shown.push_str(text)))?;
    Ok((stream.finish()?, shown))
}

/// The body, once every way of delivering the stream has given it and no part of the stream has given other calls.
pub fn assemble(api: Api, stream: &str) -> Value {
    let whole = feed(api, [stream.as_bytes()]).unwrap();
    let calls =
        |body: &str| Response::parse(api, body).map(|reply| format!("{:?}", Vec::from_iter(reply.calls())));
    assert_eq!(Response::parse(api, &whole.0).unwrap().text().to_string(), whole.1);
    for variant in
        [stream.into(), format!("\u{feff}{}", stream.replace('\n', "\r\n")), stream.replace('\n', "\r")]
    {
        for size in [1, 2, 7, 64] {
            assert_eq!(feed(api, variant.as_bytes().chunks(size)).unwrap(), whole);
        }
    }
    for at in 0..stream.len() {
        let (head, tail) = stream.as_bytes().split_at(at);
        assert_eq!(feed(api, [head, tail]).unwrap(), whole);
        if let Some(early) = feed(api, [head]).ok().and_then(|(body, _)| calls(&body).ok()) {
            assert_eq!(early, calls(&whole.0).unwrap(), "cut at {at}");
        }
    }
    whole.0.parse().unwrap()
}

fn chunk(delta: Value) -> Value {
    json!({"id": "r", "choices": [{"index": 0, "delta": delta, "finish_reason": null}]})
}

fn last_chunk() -> Value {
    json!({"choices": [{"index": 0, "delta": {}, "finish_reason": "tool_calls"}]})
}

fn call(id: &str, name: &str, arguments: &str) -> Value {
    json!({"id": id, "type": "function", "function": {"name": name, "arguments": arguments}})
}

#[test]
fn chunks_that_resemble_the_one_before_are_read_as_any_other() {
    let mut random = fastrand::Rng::with_seed(5);
    let deltas = [
        r#"{"content":@}"#,
        r#"{"role":"assistant","content":@,"refusal":null}"#,
        r#"{"content":@,"reasoning":"r"}"#,
        r#"{"reasoning":@,"content":""}"#,
        r#"{"id":@,"list":[1]}"#,
        r#"{"tool_calls":[{"index":0,"function":{"arguments":@}}]}"#,
        r#"{"tool_calls":[{"index":1,"function":{"arguments":@}}]}"#,
        r#"{"tool_calls":[{"function":{"arguments":@}},{"index":2,"function":{"arguments":""}}]}"#,
        r#"{"tool_calls":[{"index":0,"id":"a","note":"n","function":{"arguments":@}}]}"#,
    ];
    let pieces = [r#""a""#, r#""é\"""#, r#""""#, r#" "b" "#, r#""c","more":"d""#, "null", "[2]"];
    let stamps = ["1", "12", r#""é""#, r#"{"a":[]}"#, r#"1,"usage":{"n":3}"#];
    for _ in 0..300 {
        let (mut alike, mut unlike) = (String::new(), String::new());
        for run in 0..4 {
            let (delta, index) = (random.choice(deltas).unwrap(), random.choice([0, 0, 0, 1]).unwrap());
            for step in 0..random.usize(1..6) {
                let delta = delta.replace('@', random.choice(pieces).unwrap());
                let [before, after] = [(); 2].map(|()| random.choice(stamps).unwrap());
                let rest = format!(
                    r#""at":{before},"choices":[{{"index":{index},"delta":{delta}}}],"pad":{after}}}"#
                );
                alike += &format!("data: {{{rest}\n\n");
                unlike += &format!("data: {{{}{rest}\n\n", " ".repeat(run * 6 + step));
            }
        }
        let body = |stream: &str| {
            feed(Api::OPENAI, [stream.as_bytes(), events(&[last_chunk()]).as_bytes()]).unwrap()
        };
        assert_eq!(body(&alike), body(&unlike), "{alike}");
    }
    let good = r#"{"at":1,"choices":[{"index":0,"delta":{"content":"a"}}],"pad":1}"#;
    for bad in [good.replace(r#""a""#, r#""\x""#), good.replace(":1,", ":1x,"), format!("{good}}}")] {
        let stream = [good, good, &bad].map(|event| format!("data: {event}\n\n")).concat();
        assert!(matches!(feed(Api::OPENAI, [stream.as_bytes()]), Err(StreamError::Syntax(_))), "{bad}");
    }
}

#[test]
fn chat_calls_may_interleave() {
    let more = |index, text| {
        chunk(json!({"tool_calls": [{"index": index, "id": null, "function": {"arguments": text}}]}))
    };
    let stream = events(&[
        chunk(json!({"role": "assistant", "content": null, "refusal": null})),
        chunk(json!({"role": "assistant", "content": "é\n"})),
        json!({"choices": [{"index": 1, "delta": {"content": "another choice"}}]}),
        chunk(
            json!({"content": "😀", "tool_calls": [{"index": 1, "id": "b", "function": {"name": "count"}}]}),
        ),
        chunk(
            json!({"tool_calls": [{"index": 0, "id": "a", "type": "function", "function": {"name": "note", "arguments": ""}}]}),
        ),
        more(0, "{\"text\":\"\\"),
        more(1, "{}"),
        more(0, "n\"}"),
        last_chunk(),
        json!({"choices": [], "usage": {"total_tokens": 9}}),
    ]) + "data: [DONE]\n\n";
    let calls = [call("a", "note", r#"{"text":"\n"}"#), call("b", "count", "{}")];
    let message = json!({"role": "assistant", "content": "é\n😀", "refusal": null, "tool_calls": calls});
    let choice = json!({"index": 0, "message": message, "finish_reason": "tool_calls"});
    assert_eq!(
        assemble(Api::OPENAI, &stream),
        json!({"id": "r", "choices": [choice], "usage": {"total_tokens": 9}})
    );
}

#[test]
fn chat_calls_without_their_own_index_stay_apart() {
    let mut calls = [call("a", "count", "{}"), call("b", "count", "{}")];
    calls[0]["extra_content"] = json!({"google": {"thought_signature": "s"}});
    for index in [Value::Null, json!(0)] {
        let [first, second] = calls.clone().map(|mut call| {
            call["index"] = index.clone();
            chunk(json!({"tool_calls": [call]}))
        });
        let body = assemble(Api::OPENAI, &events(&[first, second, last_chunk()]));
        assert_eq!(body["choices"][0]["message"]["tool_calls"], json!(calls));
    }
}

/// The name and arguments of each call that these items of `tool_calls` make, sent one in each chunk.
fn calls_of(items: &[Value]) -> Vec<String> {
    let chunks = items.iter().map(|item| chunk(json!({"tool_calls": [item]}))).chain([last_chunk()]);
    let body = assemble(Api::OPENAI, &events(&Vec::from_iter(chunks))).to_string();
    let calls = Response::parse(Api::OPENAI, &body).unwrap().calls();
    calls.map(|call| format!("{}({})", call.name, call.arguments)).collect()
}

fn item(index: impl Into<Value>, id: impl Into<Value>, name: &str, arguments: impl Into<Value>) -> Value {
    json!({"index": index.into(), "id": id.into(), "function": {"name": name, "arguments": arguments.into()}})
}

#[test]
fn chat_calls_without_their_own_id_stay_apart() {
    let (one, two) = (r#"{"n":1}"#, r#"{"n":2}"#);
    let same_tool = [format!("a({one})"), format!("a({two})")];
    for (index, id) in [(json!(null), json!(null)), (json!(0), json!(""))] {
        let item = |name, arguments: Value| item(index.clone(), id.clone(), name, arguments);
        assert_eq!(calls_of(&[item("a", json!("")), item("b", json!("{}"))]), ["a()", "b({})"]);
        assert_eq!(calls_of(&[item("a", json!("{}")), item("b", json!(""))]), ["a({})", "b()"]);
        assert_eq!(calls_of(&["", one, two].map(|arguments| item("a", json!(arguments)))), same_tool);
        assert_eq!(calls_of(&[1, 2].map(|n| item("a", json!({"n": n})))), same_tool);
    }
    for id in [json!(null), json!("same")] {
        assert_eq!(calls_of(&["a", "b"].map(|name| item(0, id.clone(), name, "{}"))), ["a({})", "b({})"]);
    }
}

#[test]
fn one_chat_call_never_becomes_two() {
    let one = r#"{"n":1}"#;
    assert_eq!(calls_of(&[item(0, "x", "a", ""), item(0, "y", "", "{}")]), ["a({})"]);
    for id in [json!(null), json!("x")] {
        for pieces in [&["", r#"{"n":"#, "{}", "}", ""][..], &[one, "\n"], &["{}", one]] {
            let items = Vec::from_iter(pieces.iter().map(|piece| item(0, id.clone(), "a", *piece)));
            assert_eq!(calls_of(&items), [format!("a({})", pieces.concat())]);
        }
        assert_eq!(calls_of(&[item(0, "x", "cre", ""), item(0, id, "ate", "{}")]), ["create({})"]);
    }
    assert_eq!(calls_of(&[0, 0].map(|index| item(index, "x", "a", one))), [format!("a({one}{one})")]);
    assert_eq!(calls_of(&[0, 1].map(|index| item(index, "x", "a", one))), [format!("a({one})")]);
    assert_eq!(calls_of(&[0, 1].map(|index| item(index, (), "a", "{}"))), ["a({})", "a({})"]);
}

#[test]
fn chat_content_may_be_a_string_and_parts_in_turn() {
    let text = |text| json!({"type": "text", "text": text});
    let thinking = json!({"type": "thinking", "thinking": [text("hm")]});
    let pieces =
        [json!(""), json!([thinking]), json!("a"), json!([]), json!("b"), json!([text("c")]), json!("d")];
    let chunks = pieces.map(|content| chunk(json!({"content": content, "channel": "final"})));
    let body = assemble(Api::OPENAI, &(events(&chunks) + &events(&[last_chunk()])));
    let content = json!([thinking, text("ab"), text("c"), text("d")]);
    assert_eq!(
        body["choices"][0]["message"],
        json!({"role": "assistant", "content": content, "channel": "final"})
    );
}

#[test]
fn anthropic_blocks_are_rebuilt_with_their_signatures() {
    let start = |index, block| json!({"type": "content_block_start", "index": index, "content_block": block});
    let delta = |index, key: &str, value| json!({"type": "content_block_delta", "index": index, "delta": {"type": "a_delta", key: value}});
    let tool = |id, input| json!({"type": "tool_use", "id": id, "name": "count", "input": input});
    let stream = events(&[
        json!({"type": "message_start", "message": {"content": [], "stop_reason": null, "usage": {"input_tokens": 3, "output_tokens": 0}}}),
        start(0, json!({"type": "thinking", "thinking": ""})),
        delta(0, "thinking", "hm"),
        delta(0, "signature", "s"),
        start(1, json!({"type": "text", "text": ""})),
        json!({"type": "ping"}),
        delta(1, "text", "O"),
        delta(1, "text", "K"),
        start(2, tool("a", json!({}))),
        delta(2, "partial_json", "{\"x\": \"\\"),
        delta(2, "partial_json", "\"\"}"),
        start(3, tool("b", json!({}))),
        delta(3, "partial_json", ""),
        start(4, tool("c", json!({}))),
        delta(4, "partial_json", "{"),
        json!({"type": "content_block_stop", "index": 4}),
        json!({"type": "message_delta", "delta": {"stop_reason": "tool_use"}, "usage": {"output_tokens": 5}}),
    ]);
    let body = assemble(Api::ANTHROPIC, &stream);
    let content = json!([
        {"type": "thinking", "thinking": "hm", "signature": "s"}, {"type": "text", "text": "OK"},
        tool("a", json!({"x": "\""})), tool("b", json!({})), tool("c", json!({"INVALID_JSON": "{"})),
    ]);
    assert_eq!(
        body,
        json!({"content": content, "stop_reason": "tool_use", "usage": {"input_tokens": 3, "output_tokens": 5}})
    );

    let (body, mut chat) = (body.to_string(), Conversation::new(Api::ANTHROPIC));
    chat.respond(&Response::parse(Api::ANTHROPIC, &body).unwrap(), |call| Notes::call(&mut Vec::new(), call))
        .unwrap();
    assert_eq!(messages(&chat)[1]["content"][2]["content"], "the JSON is cut off at byte 1");
}

#[test]
fn responses_end_with_the_whole_reply_or_its_items() {
    let whole = reply(Api::OPENAI_RESPONSES, "hi", &[("count", json!({}))]);
    let item = |index: usize| json!({"type": "response.output_item.done", "item": whole["output"][index]});
    for output in [whole["output"].clone(), json!([])] {
        let mut last = json!({"type": "response.completed", "response": whole});
        last["response"]["output"] = output;
        let stream =
            events(&[json!({"type": "response.output_text.delta", "delta": "hi"}), item(0), item(1), last]);
        assert_eq!(assemble(Api::OPENAI_RESPONSES, &stream), whole);
    }
}

#[test]
fn gemini_parts_and_ollama_lines_are_collected() {
    let whole = reply(Api::GEMINI, "hi", &[("count", json!({}))]);
    let part = |index: usize| json!({"candidates": [{"content": {"parts": [whole["candidates"][0]["content"]["parts"][index]]}}]});
    let last = json!({"candidates": [{"content": {"parts": []}, "finishReason": "STOP"}]});
    assert_eq!(assemble(Api::GEMINI, &events(&[part(0), part(1), last])), whole);

    let last = json!({"candidates": [{"content": {"parts": [{"text": ""}]}, "finishReason": "STOP"}]});
    let body = assemble(Api::GEMINI, &events(&[part(0), part(1), last])).to_string();
    let mut chat = Conversation::new(Api::GEMINI);
    chat.record(&Response::parse(Api::GEMINI, &body).unwrap(), [Ok("1")]).unwrap();
    assert_eq!(messages(&chat)[0], whole["candidates"][0]["content"]);

    let whole = reply(Api::OLLAMA, "hi", &[("count", json!({})), ("note", json!({"text": "a"}))]);
    let line = |text, index: usize| json!({"done": false, "message": {"role": "assistant", "content": text, "tool_calls": [whole["message"]["tool_calls"][index]]}});
    let last = json!({"done": true, "done_reason": "stop", "message": {"role": "assistant", "content": ""}});
    assert_eq!(assemble(Api::OLLAMA, &format!("{}\n{}\n{last}", line("h", 0), line("i", 1))), whole);
    assert_eq!(
        assemble(Api::OLLAMA, &format!(" \n{}\n \n{}\nping\n{last}", line("h", 0), line("i", 1))),
        whole
    );
}

#[test]
fn errors_and_plain_bodies_pass_through() {
    let error = json!({"type": "error", "error": {"message": "overloaded"}});
    for api in APIS {
        let begun = events(&[json!({})]);
        for sent in [
            events(&[json!({}), error.clone(), json!({})]),
            error.to_string(),
            format!("{error:#}"),
            format!("{begun}{error:#}"),
            format!("{begun}error: {}\n\ndata: [DONE]\n\n", error["error"]),
        ] {
            let (body, _) = feed(api, sent.as_bytes().chunks(5)).unwrap();
            assert_eq!(Response::parse(api, &body).unwrap_err().message(), "overloaded");
        }
        let whole = reply(api, "hi", &[("count", json!({}))]);
        assert_eq!(feed(api, [whole.to_string().as_bytes()]).unwrap().0.parse::<Value>().unwrap(), whole);
    }
}

#[test]
fn broken_streams_say_why() {
    for api in APIS {
        assert_eq!(feed(api, [&b""[..]]), Err(StreamError::CutOff));
        assert_eq!(feed(api, [&b"data: {}\n\ndata: [DONE]\n\n"[..]]), Err(StreamError::CutOff));
        assert_eq!(feed(api, [&b"data: \xff\n"[..]]), Err(StreamError::InvalidUtf8));
        assert!(matches!(feed(api, [&b"data: {\n\n"[..]]), Err(StreamError::Syntax(_))));
        let mut stream = Stream::new(api).limit(8);
        assert_eq!([0; 2].map(|_| stream.feed(b"data: {}", |_| {})), [Ok(()), Err(StreamError::TooLong(8))]);
        assert_eq!(stream.finish(), Err(StreamError::TooLong(8)));
        assert_eq!(feed(api, [&b"data: {}\n\ndat"[..]]), Err(StreamError::CutOff));
    }
    for call in [json!({"name": "count", "willContinue": true}), json!({"partialArgs": []})] {
        let stream = events(&[json!({"candidates": [{"content": {"parts": [{"functionCall": call}]}}]})]);
        assert_eq!(feed(Api::GEMINI, [stream.as_bytes()]), Err(StreamError::PartialArguments));
    }
}
