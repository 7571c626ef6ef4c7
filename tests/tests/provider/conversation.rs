//! Requests, and the history that calls and results leave.

use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};
use toolschema::json::{BufferFull, Writer};
use toolschema::provider::{Api, Conversation, ErrorKind, Response, Stop};
use toolschema::{RawJson, Toolbox, toolbox};

use crate::{APIS, Notes, messages, reply};

const AWKWARD: &str = "a \"quote\", a \\, a\nline and 😀";

#[test]
fn requests_have_each_apis_form() {
    let (system, user) =
        (json!({"role": "system", "content": "s\""}), json!({"role": "user", "content": AWKWARD}));
    let assistant = json!({"role": "assistant", "content": "a"});
    let expected = [
        json!({"model": "m\"", "messages": [system, user, assistant]}),
        json!({"model": "m\"", "instructions": "s\"", "input": [user, assistant]}),
        json!({"model": "m\"", "system": "s\"", "messages": [user, assistant], "max_tokens": 4096}),
        json!({
            "systemInstruction": {"parts": [{"text": "s\""}]},
            "contents": [{"role": "user", "parts": [{"text": AWKWARD}]}, {"role": "model", "parts": [{"text": "a"}]}],
        }),
        json!({"model": "m\"", "messages": [system, user, assistant], "stream": false}),
    ];
    for (api, mut expected) in APIS.into_iter().zip(expected) {
        let mut chat = Conversation::new(api);
        chat.user(AWKWARD).and_then(|()| chat.assistant("a")).unwrap();
        let request = chat.request("m\"").system("s\"");
        assert_eq!(request.to_string().parse::<Value>().unwrap(), expected);

        let list = json!([{"name": "made by hand"}]);
        let tools = list.to_string();
        let request = request
            .tools(RawJson::parse(&tools).unwrap())
            .streamed()
            .extra(&[("seed", "7"), ("max_tokens", "9")])
            .unwrap();
        (expected["tools"], expected["seed"], expected["max_tokens"]) = (list, json!(7), json!(9));
        if api != Api::GEMINI {
            expected["stream"] = json!(true);
        }
        let text = request.to_string();
        // Unlike serde_json, this refuses a repeated key.
        text.parse::<toolschema_ext::Value>().unwrap();
        assert_eq!(text.parse::<Value>().unwrap(), expected);

        assert_eq!((request.content_length(), &request.to_json()), (text.len(), &text));
        assert_eq!(request.to_slice(&mut vec![0; text.len()]), Ok(&*text));
        assert_eq!(request.to_slice(&mut vec![0; text.len() - 1]), Err(BufferFull { needed: text.len() }));
        let mut sent = String::new();
        request.write(&mut Writer::streaming(&mut [], &mut |part| sent.push_str(part)));
        assert_eq!(sent, text);
    }
}

#[test]
fn an_api_offers_its_own_dialect_of_a_toolbox() {
    let cases = [
        (Api::openai::<Notes>(), Api::OPENAI, Notes::OPENAI_TOOLS),
        (Api::openai_strict::<Notes>(), Api::OPENAI, Notes::OPENAI_STRICT_TOOLS),
        (Api::openai_responses::<Notes>(), Api::OPENAI_RESPONSES, Notes::OPENAI_RESPONSES_TOOLS),
        (
            Api::openai_responses_strict::<Notes>(),
            Api::OPENAI_RESPONSES,
            Notes::OPENAI_RESPONSES_STRICT_TOOLS,
        ),
        (Api::anthropic::<Notes>(), Api::ANTHROPIC, Notes::ANTHROPIC_TOOLS),
        (Api::anthropic_strict::<Notes>(), Api::ANTHROPIC, Notes::ANTHROPIC_STRICT_TOOLS),
        (Api::gemini::<Notes>(), Api::GEMINI, Notes::GEMINI_TOOLS),
        (Api::ollama::<Notes>(), Api::OLLAMA, Notes::OLLAMA_TOOLS),
    ];
    for (api, format, list) in cases {
        assert_eq!(api, format);
        let (chat, bare) = (Conversation::new(api), Conversation::new(format).request("m").to_json());
        let mut expected: Value = bare.parse().unwrap();
        expected["tools"] = list.parse().unwrap();
        assert_eq!(chat.request("m").to_json().parse::<Value>().unwrap(), expected);
        assert_eq!(chat.request("m").tools(RawJson::parse(" [ ] ").unwrap()).to_json(), bare);
    }
}

#[test]
fn a_wrong_extra_member_is_named() {
    let chat = Conversation::new(Api::OPENAI);
    let refusal = |extra| chat.request("m").extra(extra).unwrap_err();
    let error = refusal(&[("seed", "7"), ("user", r#"1, "model": "other""#)]);
    assert_eq!(error.kind(), ErrorKind::Extra);
    assert!(error.to_string().starts_with(r#"the request's extra member "user" is not JSON: "#), "{error}");
    assert_eq!(refusal(&[("seed", "7"), ("n", "1"), ("seed", "8")]).message(), r#""seed" is given twice"#);
}

#[test]
fn two_turns_run_in_fixed_buffers() {
    let (mut history, mut scratch, mut output, mut body) = ([0; 1024], [0; 128], [0; 128], [0; 2048]);
    let mut chat = Conversation::new_in(Api::openai::<Notes>(), &mut history, &mut scratch, &mut output);
    let mut notes = Vec::new();
    chat.user("Take a note.").unwrap();
    let turn = r#"{ "role" : "assistant", "content":null, "tool_calls":[{"id":"a\u0031","type":"function",
        "function":{"name":"no\u0074e","arguments":"{\"text\": \"say \\\"h\\u00e9\\\"\\n\\\\ \ud83d\ude00\"}"}}]}"#;
    let first = format!(r#"{{"choices":[{{"finish_reason":"tool_calls","message":{turn}}}]}}"#);
    let response = Response::parse(Api::OPENAI, &first).unwrap();
    chat.respond(&response, |call| Notes::call(&mut notes, call)).unwrap();
    assert_eq!(notes, ["say \"hé\"\n\\ 😀"]);

    let request = chat.request("m").to_slice(&mut body).unwrap();
    assert!(request.contains(turn));
    let result = json!({"role": "tool", "tool_call_id": "a1", "content": notes[0]});
    assert_eq!(request.parse::<Value>().unwrap()["messages"][2], result);

    let second = reply(Api::OPENAI, "Noted.", &[]).to_string();
    let response = Response::parse(Api::OPENAI, &second).unwrap();
    chat.respond(&response, |_| unreachable!()).unwrap();
    assert_eq!((response.stop(), response.text().to_string()), (Stop::Done, "Noted.".into()));
    assert_eq!(messages(&chat).len(), 4);
}

#[test]
fn every_call_gets_a_result_in_each_apis_form() {
    let calls = [("note", json!({"text": AWKWARD})), ("note", json!({"text": 5})), ("count", json!({}))];
    let (error, marked) = ("text: expected a string, got 5", "Error: text: expected a string, got 5");
    let chat_result = |key: &str, id, text| json!({"role": "tool", key: id, "content": text});
    let output = |id, text| json!({"type": "function_call_output", "call_id": id, "output": text});
    let part = |name, response| json!({"functionResponse": {"name": name, "response": response}});
    let expected = [
        vec![
            chat_result("tool_call_id", "c0", AWKWARD),
            chat_result("tool_call_id", "c1", marked),
            chat_result("tool_call_id", "c2", "2"),
        ],
        vec![output("c0", AWKWARD), output("c1", marked), output("c2", "2")],
        vec![json!({"role": "user", "content": [
            {"type": "tool_result", "tool_use_id": "c0", "content": AWKWARD},
            {"type": "tool_result", "tool_use_id": "c1", "content": error, "is_error": true},
            {"type": "tool_result", "tool_use_id": "c2", "content": "2"},
        ]})],
        vec![json!({"role": "user", "parts": [
            part("note", json!({"output": AWKWARD})), part("note", json!({"error": error})), part("count", json!({"output": 2})),
        ]})],
        vec![
            chat_result("tool_name", "note", AWKWARD),
            chat_result("tool_name", "note", marked),
            chat_result("tool_name", "count", "2"),
        ],
    ];
    for (index, (api, results)) in APIS.into_iter().zip(expected).enumerate() {
        let body = reply(api, "On it.", &calls);
        let turn = match index {
            0 => vec![body["choices"][0]["message"].clone()],
            1 => body["output"].as_array().unwrap().clone(),
            2 => vec![json!({"role": "assistant", "content": body["content"]})],
            3 => vec![body["candidates"][0]["content"].clone()],
            _ => vec![body["message"].clone()],
        };
        for text in [body.to_string(), format!("\u{feff}{body:#}\r\n")] {
            let response = Response::parse(api, &text).unwrap();
            assert_eq!((response.stop(), response.text().to_string()), (Stop::Calls, "On it.".into()));
            let (mut chat, mut notes) = (Conversation::new(api), Vec::new());
            chat.respond(&response, |call| Notes::call(&mut notes, call)).unwrap();
            assert_eq!(messages(&chat), [turn.clone(), results.clone()].concat(), "{api:?}");
        }
    }
}

#[test]
fn a_history_of_any_size_runs_and_answers_all_calls_or_none() {
    let long = "x".repeat(150);
    for api in APIS {
        let body =
            reply(api, "", &[("note", json!({"text": long})), ("nope", json!({})), ("count", json!({}))])
                .to_string();
        let response = Response::parse(api, &body).unwrap();
        let (mut needed, mut replaced, mut whole) = (0, false, false);
        for size in 0..1400 {
            let (mut history, mut scratch, mut output, mut notes) =
                (vec![0; size], [0; 200], [0; 200], Vec::new());
            let mut chat = Conversation::new_in(api, &mut history, &mut scratch, &mut output);
            match chat.respond(&response, |call| Notes::call(&mut notes, call)).map_err(|error| error.kind())
            {
                Err(ErrorKind::HistoryFull(full)) => {
                    assert!(notes.is_empty() && chat.messages().is_empty() && full.needed > size);
                    needed = full.needed;
                }
                result => {
                    assert_eq!((result, notes.len()), (Ok(()), 2));
                    assert!(size >= needed);
                    let text = Value::from(messages(&chat)).to_string();
                    let markers =
                        ["\"role\":\"tool\"", "function_call_output", "tool_result", "functionResponse"];
                    assert_eq!(markers.map(|marker| text.matches(marker).count()).iter().sum::<usize>(), 3);
                    whole = text.matches(&long).count() == 2;
                    assert_ne!(whole, text.contains("its result is too long"));
                    replaced |= !whole;
                }
            }
        }
        assert!(needed > 0 && replaced && whole, "{api:?}");
    }
}

#[test]
fn arguments_past_the_scratch_buffer_are_answered_and_not_run() {
    let body = reply(Api::OPENAI, "", &[("note", json!({"text": "a rather long note"}))]).to_string();
    let (mut history, mut scratch, mut output) = ([0; 512], [0; 16], [0; 64]);
    let mut chat = Conversation::new_in(Api::OPENAI, &mut history, &mut scratch, &mut output);
    chat.respond(&Response::parse(Api::OPENAI, &body).unwrap(), |_| unreachable!()).unwrap();
    assert_eq!(messages(&chat)[1]["content"], "Error: the arguments are too long");
}

#[test]
fn results_made_elsewhere_are_recorded_in_order() {
    let body = reply(Api::OPENAI, "", &[("a", json!({})), ("b", json!({})), ("c", json!({}))]).to_string();
    let mut chat = Conversation::new(Api::OPENAI);
    chat.record(&Response::parse(Api::OPENAI, &body).unwrap(), [Ok("yes"), Err("no")]).unwrap();
    let results = Value::from_iter(messages(&chat)[1..].iter().map(|message| message["content"].clone()));
    assert_eq!(results, json!(["yes", "Error: no", "Error: the call was interrupted"]));
}

#[test]
fn a_call_is_handed_out_once_even_if_its_slot_is_dropped() {
    let body = reply(Api::OPENAI, "", &[("a", json!({})), ("b", json!({}))]).to_string();
    let mut chat = Conversation::new(Api::OPENAI);
    let mut turn = chat.turn(&Response::parse(Api::OPENAI, &body).unwrap()).unwrap();
    assert_eq!(
        [0; 3].map(|_| turn.next_call().map(|(call, _)| call.name().to_string()).unwrap_or_default()),
        ["a", "b", ""]
    );
    drop(turn);
    assert_eq!(messages(&chat).len(), 3);
}

#[tokio::test(flavor = "multi_thread")]
async fn an_async_turn_can_be_spawned_and_cancelled() {
    async fn quick(greeting: &Arc<str>) -> &str {
        tokio::task::yield_now().await;
        greeting
    }
    async fn stuck() {
        std::future::pending().await
    }
    toolbox! { struct Waiting(state: &Arc<str>) { quick, stuck } }

    let task = tokio::spawn(async {
        let body = reply(Api::OPENAI, "", &[("quick", json!({})), ("stuck", json!({}))]).to_string();
        let (response, greeting) = (Response::parse(Api::OPENAI, &body).unwrap(), Arc::from("hello"));
        let mut chat = Conversation::new(Api::OPENAI);
        let turn = async {
            let mut turn = chat.turn(&response).unwrap();
            while let Some((call, slot)) = turn.next_call() {
                slot.fill(&Waiting::call_async(&greeting, call).await);
            }
        };
        assert!(tokio::time::timeout(Duration::from_millis(20), turn).await.is_err());
        messages(&chat)
    });
    let messages = task.await.unwrap();
    assert_eq!(
        [&messages[1]["content"], &messages[2]["content"]],
        ["hello", "Error: the call was interrupted"]
    );
}

#[test]
fn old_exchanges_are_forgotten_whole() {
    for api in APIS {
        let body = reply(api, "", &[("count", json!({}))]).to_string();
        let exchange = |chat: &mut Conversation<'_>, text| {
            chat.user(text).unwrap();
            chat.record(&Response::parse(api, &body).unwrap(), [Ok("1")]).unwrap();
        };
        let (mut history, mut last) = ([0; 2048], Conversation::new(api));
        exchange(&mut last, "second");
        for mut chat in [Conversation::new_in(api, &mut history, &mut [], &mut []), Conversation::new(api)] {
            exchange(&mut chat, "first");
            exchange(&mut chat, "second");
            assert_eq!((chat.forget_oldest(), chat.forget_oldest()), (true, false));
            assert_eq!(chat.messages(), last.messages());
            chat.clear();
            chat.push(RawJson::parse(r#"{"role": "user"}"#).unwrap()).unwrap();
            assert_eq!(chat.messages(), r#"{"role": "user"}"#);
        }
    }
}
