//! Stop reasons, text, errors and damaged bodies.

use serde_json::{Value, json};
use toolschema::Toolbox;
use toolschema::provider::{Api, Conversation, ErrorKind, Response, Stop};

use crate::{APIS, Notes, messages, reply};

#[test]
fn calls_of_an_unfinished_reply_are_never_run() {
    let refusal = json!({"type": "refusal", "refusal": "No."});
    let cases = [
        (Api::OPENAI, "/choices/0/finish_reason", json!("length"), Stop::Truncated),
        (Api::OPENAI, "/choices/0/finish_reason", json!("content_filter"), Stop::Refused),
        (Api::OPENAI, "/choices/0/finish_reason", Value::Null, Stop::Other),
        (Api::OPENAI, "/choices/0/message/refusal", json!("No."), Stop::Refused),
        (
            Api::OPENAI_RESPONSES,
            "/incomplete_details",
            json!({"reason": "max_output_tokens"}),
            Stop::Truncated,
        ),
        (Api::OPENAI_RESPONSES, "/incomplete_details", json!({"reason": "content_filter"}), Stop::Refused),
        (Api::OPENAI_RESPONSES, "/status", json!("in_progress"), Stop::Other),
        (Api::OPENAI_RESPONSES, "/output/0/content/0", refusal, Stop::Refused),
        (
            Api::OPENAI_RESPONSES,
            "/output/0",
            json!({"type": "function_call", "status": "incomplete"}),
            Stop::Truncated,
        ),
        (Api::ANTHROPIC, "/stop_reason", json!("max_tokens"), Stop::Truncated),
        (Api::ANTHROPIC, "/stop_reason", json!("refusal"), Stop::Refused),
        (Api::ANTHROPIC, "/stop_reason", json!("schema_enforcement_failed"), Stop::Other),
        (Api::GEMINI, "/candidates/0/finishReason", json!("MAX_TOKENS"), Stop::Truncated),
        (Api::GEMINI, "/candidates/0/finishReason", json!("SAFETY"), Stop::Refused),
        (Api::GEMINI, "/candidates/0/finishReason", json!("MALFORMED_FUNCTION_CALL"), Stop::Other),
        (Api::GEMINI, "", json!({"promptFeedback": {"blockReason": "OTHER"}}), Stop::Refused),
        (Api::OLLAMA, "/done_reason", json!("length"), Stop::Truncated),
    ];
    for (api, pointer, value, stop) in cases {
        let mut body = reply(api, "", &[("count", json!({}))]);
        *body.pointer_mut(pointer).unwrap() = value;
        let body = body.to_string();
        let (response, mut chat) = (Response::parse(api, &body).unwrap(), Conversation::new(api));
        assert_eq!((response.stop(), response.calls().count()), (stop, 0), "{body}");
        assert_eq!(response.text().to_string() == "No.", body.contains("No."));
        assert_eq!(
            chat.respond(&response, |_| unreachable!()).unwrap_err().kind(),
            ErrorKind::Unfinished(stop)
        );
        assert_eq!(chat.messages(), "");
    }
}

#[test]
fn thinking_and_the_providers_own_tools_are_replayed_but_neither_shown_nor_run() {
    let text = |text| json!({"type": "text", "text": text});
    let anthropic = json!({"stop_reason": "pause_turn", "content": [
        {"type": "thinking", "thinking": "hidden", "signature": "s"}, text("a"),
        {"type": "server_tool_use", "id": "s", "name": "count", "input": {}},
        {"type": "mcp_tool_result", "content": [text("hidden")]}, text("b"),
    ]});
    let responses = json!({"status": "completed", "output": [
        {"type": "reasoning", "content": [{"type": "reasoning_text", "text": "hidden"}]},
        {"type": "mcp_call", "name": "count", "arguments": "{}"},
        {"type": "message", "content": [{"type": "output_text", "text": "a"}, {"type": "output_text", "text": "b"}]},
    ]});
    let gemini = json!({"candidates": [
        {"finishReason": "STOP", "content": {"parts": [{"text": "hidden", "thought": true}, {"text": "ab"}]}},
        {"finishReason": "STOP", "content": {"parts": [{"functionCall": {"name": "count"}}]}},
    ]});
    for (api, body, stop) in [
        (Api::ANTHROPIC, anthropic, Stop::Paused),
        (Api::OPENAI_RESPONSES, responses, Stop::Done),
        (Api::GEMINI, gemini, Stop::Done),
    ] {
        let (body, mut chat) = (body.to_string(), Conversation::new(api));
        let response = Response::parse(api, &body).unwrap();
        assert_eq!((response.stop(), response.text().to_string()), (stop, "ab".into()));
        chat.respond(&response, |_| unreachable!()).unwrap();
        assert!(chat.messages().contains("hidden"));
    }
}

#[test]
fn an_empty_turn_stays_out_of_the_history() {
    let empty = [Api::OPENAI, Api::ANTHROPIC, Api::GEMINI, Api::OLLAMA].map(|api| (api, reply(api, "", &[])));
    let others = [
        (Api::ANTHROPIC, json!({"content": [], "stop_reason": "end_turn"})),
        (Api::OPENAI, json!({"choices": [{"message": {"content": null}, "finish_reason": "stop"}]})),
    ];
    for (api, body) in empty.into_iter().chain(others) {
        let (body, mut chat) = (format!("{body:#}"), Conversation::new(api));
        let response = Response::parse(api, &body).unwrap();
        chat.respond(&response, |_| unreachable!()).unwrap();
        assert_eq!((response.stop(), chat.messages()), (Stop::Done, ""), "{body}");
    }
    let message = json!({"content": null, "audio": {"id": "a"}});
    let body = json!({"choices": [{"message": message, "finish_reason": "stop"}]}).to_string();
    let mut chat = Conversation::new(Api::OPENAI);
    chat.respond(&Response::parse(Api::OPENAI, &body).unwrap(), |_| unreachable!()).unwrap();
    assert_eq!(messages(&chat), [message]);
}

#[test]
fn blank_text_is_left_out_of_a_turn() {
    let calls = [("count", json!({})), ("count", json!({}))];
    let mut signed = reply(Api::GEMINI, "", &calls);
    signed["candidates"][0]["content"]["parts"][0]["thoughtSignature"] = json!("c2ln");
    let mut spaced = reply(Api::ANTHROPIC, " ", &calls);
    spaced["content"][1] = json!({"type": "text", "text": "word"});
    for (api, body, blanks) in [
        (Api::ANTHROPIC, reply(Api::ANTHROPIC, "", &calls), 1),
        (Api::ANTHROPIC, reply(Api::ANTHROPIC, "\n \n", &calls), 1),
        (Api::ANTHROPIC, reply(Api::ANTHROPIC, "\n.", &calls), 0),
        (Api::GEMINI, reply(Api::GEMINI, "", &calls), 1),
        (Api::ANTHROPIC, spaced, 0),
        (Api::GEMINI, signed, 0),
    ] {
        let (text, mut chat) = (body.to_string(), Conversation::new(api));
        chat.respond(&Response::parse(api, &text).unwrap(), |call| Notes::call(&mut Vec::new(), call))
            .unwrap();
        let (blocks, key) = match api == Api::GEMINI {
            true => (&body["candidates"][0]["content"]["parts"], "parts"),
            false => (&body["content"], "content"),
        };
        assert_eq!(messages(&chat)[0][key], json!(blocks.as_array().unwrap()[blanks..]), "{text}");
    }
}

#[test]
fn nothing_beside_the_wrapper_of_broken_arguments_is_dropped() {
    let input = json!({"INVALID_JSON": "{}", "dry_run": true});
    let body = reply(Api::ANTHROPIC, "hi", &[("count", input.clone())]).to_string();
    let call = Response::parse(Api::ANTHROPIC, &body).unwrap().calls().next().unwrap();
    assert_eq!(call.arguments.to_string(), input.to_string());
}

#[test]
fn arguments_may_be_a_string_an_object_blank_or_broken() {
    let cut_off = "Error: the JSON is cut off at byte 1";
    for (arguments, result) in
        [(json!({}), "1"), (json!(" "), "1"), (Value::Null, "1"), (json!("null"), "1"), (json!("{"), cut_off)]
    {
        let mut body = reply(Api::OPENAI, "", &[("count", json!({}))]);
        body["choices"][0]["message"]["tool_calls"][0]["function"]["arguments"] = arguments;
        let (body, mut chat) = (body.to_string(), Conversation::new(Api::OPENAI));
        chat.respond(&Response::parse(Api::OPENAI, &body).unwrap(), |call| {
            Notes::call(&mut Vec::new(), call)
        })
        .unwrap();
        assert_eq!(messages(&chat)[1]["content"], result);
    }
}

#[test]
fn error_bodies_give_the_providers_message() {
    let bodies = [
        r#"{"error": {"message": "no \"key\"", "type": "invalid_request_error"}}"#,
        r#"{"type": "error", "error": {"type": "overloaded_error", "message": "no \"key\""}}"#,
        r#"{"status": "failed", "output": [], "error": {"code": "server_error", "message": "no \"key\""}}"#,
        r#"[{"error": {"code": 400, "message": "no \"key\""}}]"#,
        r#"{"error": "no \"key\""}"#,
        r#"{"object": "error", "message": "no \"key\""}"#,
        r#"{"detail": "no \"key\""}"#,
    ];
    for (api, body) in APIS.into_iter().flat_map(|api| bodies.map(|body| (api, body))) {
        let error = Response::parse(api, body).unwrap_err();
        assert_eq!((error.kind(), error.message()), (ErrorKind::Provider, "no \"key\""), "{api:?} {body}");
    }
    let error = Response::parse(Api::OPENAI, r#"{"error":{"message":"","code":"quota"}}"#).unwrap_err();
    assert_eq!(error.message(), r#"{"message":"","code":"quota"}"#);
}

#[test]
fn other_bodies_are_refused_with_an_excerpt() {
    let message = |body: &str| Response::parse(Api::OPENAI, body).unwrap_err().message().to_owned();
    assert_eq!(
        message("<h1>Bad Gateway</h1>"),
        r#"expected a JSON value at byte 0 of "<h1>Bad Gateway</h1>""#
    );
    assert_eq!(message(r#"{"choices": []}"#), r#"no reply in {"choices": []}"#);
    assert!(message(&"[".repeat(1 << 20)).starts_with("nested too deeply"));
    assert_eq!(Response::from_slice(Api::OPENAI, b"\xff").unwrap_err().kind(), ErrorKind::Malformed);
    for (api, other) in APIS.into_iter().flat_map(|api| APIS.map(|other| (api, other))) {
        assert_eq!(Response::parse(api, &reply(other, "a", &[]).to_string()).is_ok(), api == other);
    }
}

#[test]
fn a_damaged_body_is_refused_or_leaves_a_well_formed_history() {
    let mut random = fastrand::Rng::with_seed(6);
    for api in APIS {
        let body = reply(api, "hi", &[("note", json!({"text": "a\nb"})), ("count", json!({}))]).to_string();
        assert!((0..body.len()).all(|end| Response::parse(api, &body[..end]).is_err()));
        for _ in 0..4000 {
            let (mut damaged, at) = (body.clone(), random.usize(..body.len()));
            let patch = random.choice(["", "\"", "\\", "{", "}", "[", "]", ",", "null", "0", "[]"]).unwrap();
            damaged.replace_range(at..body.len().min(at + random.usize(..12)), patch);
            let Ok(response) = Response::parse(api, &damaged) else { continue };
            damaged.parse::<Value>().unwrap();
            assert_eq!(response.calls().len(), response.calls().count());
            let mut chat = Conversation::new(api);
            let answered = chat.respond(&response, |call| Notes::call(&mut Vec::new(), call)).is_ok();
            assert!(answered || messages(&chat).is_empty());
            messages(&chat);
        }
    }
}
