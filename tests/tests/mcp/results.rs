//! What calls return.

use serde_json::{Value, json};
use toolschema::Toolbox;
use toolschema::mcp::{Revision, Server, Session};

use crate::tools::{Client, Guarded, Open, User};
use crate::wire::{LEGACY, MODERN, call, checked, text};

scenarios! {
    structured_content_fits_the_output_schema,
    text_stays_text,
    errors_are_results_that_the_model_can_read,
    content_suits_the_revision,
    data_is_base64,
    a_result_that_does_not_fit_is_an_error,
}

fn structured_content_fits_the_output_schema() {
    for &revision in Revision::ALL {
        let mut client = Client::new(revision);
        for (name, arguments, expected) in [
            ("maybe", Value::Null, json!({"result": null})),
            ("add", json!({"amount": "2"}), json!({"total": 2})),
            ("maybe", json!({}), json!({"result": {"total": 2}})),
        ] {
            let reply = client.call(name, arguments);
            assert_eq!(reply["result"]["structuredContent"], expected);
            assert_eq!(text(&reply).parse::<Value>().unwrap(), expected);
            let tool = Guarded::TOOLS.iter().find(|tool| tool.name == name).unwrap();
            assert!(jsonschema::is_valid(&tool.output_schema.unwrap().parse().unwrap(), &expected));
        }
    }
}

fn text_stays_text() {
    let mut client = Client::new(LEGACY);
    let awkward: String = ('\0'..='\u{7f}').chain("$t$j é😀\"".chars()).collect();
    let reply = client.call("echo", json!({"text": awkward}));
    assert_eq!(reply["result"], json!({"content": [{"type": "text", "text": awkward}]}));
    assert_eq!(text(&client.call("raw", json!({"any": [1]}))), r#"{"any":[1]}"#);
}

fn errors_are_results_that_the_model_can_read() {
    for &revision in Revision::ALL {
        let mut client = Client::new(revision);
        let invalid = client.call("add", json!({"amount": 101, "note": 1}));
        let failed = client.call("fail", json!({}));
        client.user = User("reader");
        let refused = client.call("add", json!({"amount": 1}));
        for (reply, expected) in [
            (invalid, "amount: expected at most 100, got 101\nnote: expected a string, got 1"),
            (failed, "no \"luck\"\ntoday"),
            (refused, "readers may not add"),
        ] {
            assert_eq!((text(&reply), &reply["result"]["isError"]), (expected, &json!(true)));
            assert_eq!(reply["result"].get("structuredContent"), None);
        }
        assert_eq!(client.total, 0);
    }
}

fn content_suits_the_revision() {
    let words = |text| json!({"type": "text", "text": text});
    for &revision in Revision::ALL {
        let mut expected = json!([
            words("a\n"),
            words("b"),
            {"type": "audio", "mimeType": "audio/wav", "data": "d2F2"},
            {"type": "resource_link", "uri": "file:///a", "name": "A"},
            {"type": "resource", "resource": {"uri": "file:///b", "mimeType": "text/plain", "text": "\"b\""}},
            {"type": "resource", "resource": {"uri": "file:///c", "mimeType": "application/pdf", "blob": "/w=="}},
        ]);
        if revision < Revision::V2025_06_18 {
            expected[3] = words("A: file:///a");
        }
        if revision < Revision::V2025_03_26 {
            expected[2] = words("(audio/wav left out: this version of MCP cannot carry audio)");
        }
        assert_eq!(Client::new(revision).call("mixed", json!({}))["result"]["content"], expected);
    }
}

fn data_is_base64() {
    use base64::prelude::*;

    let (mut client, mut random) = (Client::new(MODERN), fastrand::Rng::with_seed(1));
    for len in (0..8).chain(766..772).chain([2000]) {
        let data: Vec<u8> = (0..len).map(|_| random.u8(..)).collect();
        let reply = client.call("image", json!({"data": data}));
        assert_eq!(reply["result"]["content"][0]["data"], BASE64_STANDARD.encode(data));
    }
}

fn a_result_that_does_not_fit_is_an_error() {
    let (server, mut output) = (Server::<Open>::new("open", "1"), [0; 100]);
    let message = call(LEGACY, 1, "mixed", json!({})).to_string();
    let request = Session::new().read(message.as_bytes());
    let reply =
        checked(LEGACY, &server.respond_in((), &(), &request, &mut [], &mut output).unwrap().to_string());
    assert_eq!(reply["result"]["isError"], true);
    assert!(text(&reply).ends_with("too large for the output buffer"));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_reply_can_be_drained_between_awaits_in_a_spawned_task() {
    static SERVER: Server<Open> = Server::new("open", "1");
    let task = tokio::spawn(async {
        let (message, mut output) = (call(LEGACY, 1, "echo", json!({"text": "hi"})).to_string(), [0; 8]);
        let request = Session::new().read(message.as_bytes());
        let response = SERVER.respond_async_in((), &(), &request, &mut [], &mut output).await.unwrap();
        let mut sent = String::new();
        for chunk in response.chunks() {
            tokio::task::yield_now().await;
            sent += chunk;
        }
        sent
    });
    assert_eq!(text(&checked(LEGACY, &task.await.unwrap())), "hi");
}
