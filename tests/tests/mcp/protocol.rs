//! JSON-RPC, the two eras and the tool list.

use serde_json::{Value, json};
use toolschema::Toolbox;
use toolschema::mcp::{Failure, Revision, Server, Session};

use crate::tools::{Client, Guarded, Open, User};
use crate::wire::{LEGACY, MODERN, call, checked, initialize, request, text};

scenarios! {
    initialize_agrees_on_a_revision,
    stateless_requests_need_no_opening,
    ids_echo_unchanged_in_any_member_order,
    bad_messages_get_the_right_code,
    notifications_and_stray_replies_get_no_reply,
    a_message_cut_anywhere_never_gets_a_wrong_id,
    an_unreadable_message_keeps_its_last_id,
    a_list_comes_straight_from_the_constant,
    hidden_tools_are_neither_listed_nor_called,
    pages_fit_their_limit_and_miss_nothing,
}

fn initialize_agrees_on_a_revision() {
    let mut client = Client::new(LEGACY);
    for unknown in ["2026-07-28", "1999-01-01"] {
        let expected = json!({
            "protocolVersion": "2025-11-25", "capabilities": {"tools": {}}, "instructions": "Be\nkind.",
            "serverInfo": {"name": "test \"server\"", "version": "1.0"},
        });
        assert_eq!(client.send(&initialize(unknown))["result"], expected);
    }
    assert_eq!(client.ask("ping", json!({}))["result"], json!({}));
}

fn stateless_requests_need_no_opening() {
    let mut client = Client::new(MODERN);
    let expected = json!({
        "resultType": "complete", "supportedVersions": ["2026-07-28"], "capabilities": {"tools": {}},
        "instructions": "Be\nkind.", "ttlMs": 0, "cacheScope": "public",
        "_meta": {"io.modelcontextprotocol/serverInfo": {"name": "test \"server\"", "version": "1.0"}},
    });
    assert_eq!(client.ask("server/discover", json!({}))["result"], expected);
    for gone in ["ping", "initialize"] {
        assert_eq!(client.ask(gone, json!({}))["error"]["code"], -32601);
    }
    for key in ["protocolVersion", "clientCapabilities"] {
        let mut list = request(MODERN, 1, "tools/list", json!({}));
        list["params"]["_meta"].as_object_mut().unwrap().remove(&format!("io.modelcontextprotocol/{key}"));
        assert_eq!(client.send(&list)["error"]["code"], -32602);
    }
    let mut list = request(MODERN, 1, "tools/list", json!({}));
    list["params"]["_meta"]["io.modelcontextprotocol/protocolVersion"] = "v\"9".into();
    let error = &client.send(&list)["error"];
    assert_eq!(error["code"], -32022);
    assert_eq!(error["data"], json!({"supported": ["2026-07-28"], "requested": "v\"9"}));
}

fn ids_echo_unchanged_in_any_member_order() {
    let mut client = Client::new(LEGACY);
    for id in ["0", "-7", "9007199254740993", "1.0", r#""""#, r#""7""#, r#""\u0041$t\"é""#] {
        let id = format!(r#""id":{id}"#);
        let params = r#""params" : {"arguments":{"text":"hi"},"x":{"name":1,"id":2},"n\u0061me":"echo"}"#;
        let mut members = [&id, r#""jsonrpc":"2.0""#, r#""method":"tools\/call""#, params];
        for turn in 0..8 {
            if turn == 4 {
                members.reverse()
            } else {
                members.rotate_left(1)
            }
            let reply =
                client.send_bytes(format!("\u{feff}{{{}}}\r\n", members.join(", ")).as_bytes()).unwrap();
            assert_eq!(text(&reply), "hi");
            assert!(client.line.contains(&format!("{id},")), "{}", client.line);
        }
    }
}

fn bad_messages_get_the_right_code() {
    let cases: [(&[u8], i32, Option<i32>); 15] = [
        (b"hello", -32700, None),
        (b"\xff", -32700, None),
        (b"{\"id\":1,\"method\":\"\xff\"}", -32700, Some(1)),
        (br#"{"jsonrpc":"2.0","id":1,"method":"ping"}}"#, -32700, Some(1)),
        (b"7", -32600, None),
        (br#"[{"jsonrpc":"2.0","id":1,"method":"ping"}]"#, -32600, None),
        (br#"{"jsonrpc":"1.0","id":1,"method":"ping"}"#, -32600, Some(1)),
        (br#"{"jsonrpc":"2.0","id":null,"method":"ping"}"#, -32600, None),
        (br#"{"jsonrpc":"2.0","id":1.5,"method":"ping"}"#, -32600, None),
        (br#"{"jsonrpc":"2.0","id":1,"method":"ping","method":"tools/list"}"#, -32600, Some(1)),
        (br#"{"jsonrpc":"2.0","id":1,"method":"prompts/list"}"#, -32601, Some(1)),
        (br#"{"jsonrpc":"2.0","id":1,"method":"tools/list","params":[]}"#, -32602, Some(1)),
        (br#"{"jsonrpc":"2.0","id":1,"method":"tools/list","params":{"cursor":1}}"#, -32602, Some(1)),
        (br#"{"jsonrpc":"2.0","id":1,"method":"tools/call"}"#, -32602, Some(1)),
        (
            br#"{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"echo","arguments":[]}}"#,
            -32602,
            Some(1),
        ),
    ];
    for &revision in &Revision::ALL[..4] {
        let mut client = Client::new(revision);
        for (message, code, id) in cases {
            let reply = client.send_bytes(message).unwrap();
            assert_eq!(reply["error"]["code"], code, "{}", message.escape_ascii());
            assert_eq!(reply.get("id"), id.map(Value::from).as_ref(), "{}", message.escape_ascii());
        }
    }
}

fn notifications_and_stray_replies_get_no_reply() {
    let mut client = Client::new(LEGACY);
    let cancel = r#"{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":"a"}}"#;
    for message in [
        " \r\n",
        cancel,
        r#"{"jsonrpc":"2.0","method":"notifications/initialized"}"#,
        r#"{"jsonrpc":"2.0","method":"tools/call","params":{"name":"add","arguments":{"amount":1}}}"#,
        r#"{"jsonrpc":"2.0","id":1,"result":{}}"#,
        r#"{"jsonrpc":"2.0","id":null,"error":{"code":-32700,"message":""}}"#,
    ] {
        assert_eq!(client.send_bytes(message.as_bytes()), None, "{message}");
    }
    assert_eq!(client.total, 0);
    assert_eq!(Session::new().read(cancel.as_bytes()).cancels().unwrap().as_json(), r#""a""#);
}

fn a_message_cut_anywhere_never_gets_a_wrong_id() {
    let mut client = Client::new(LEGACY);
    let message =
        r#"{"params":{"name":"add","arguments":{"note":"é","id":5}},"id":123,"method":"tools/call"}"#;
    for end in 1..message.len() {
        let reply = client.send_bytes(&message.as_bytes()[..end]).unwrap();
        assert_eq!(reply["error"]["code"], -32700);
        assert_eq!(reply.get("id"), (end > message.find(r#","method"#).unwrap()).then_some(&json!(123)));
    }
}

fn an_unreadable_message_keeps_its_last_id() {
    let mut client = Client::new(LEGACY);
    for value in [r#""\ud800""#.into(), "[".repeat(100_000) + &"]".repeat(100_000)] {
        let message =
            format!(r#"{{"method":"tools/call","params":{{"arguments":{value}}},"jsonrpc":"2.0","id":9}}"#);
        assert_eq!(client.send_bytes(message.as_bytes()).unwrap()["id"], 9);
    }
    for (head, tail, id) in [
        (r#"{"id":"a","params":{"te"#, r#"xt","id":2}}"#, Some(json!("a"))),
        (r#"{"params":{"te"#, r#"xt"}, "id": 2}"#, Some(json!(2))),
        (r#"{"params":{"te"#, r#"xt","id":2}}"#, None),
    ] {
        let request = client.session.read_oversized(head.as_bytes(), tail.as_bytes());
        let reply = checked(LEGACY, &request.fail(request.failure().unwrap()).to_string());
        assert_eq!((reply.get("id"), &reply["error"]["code"]), (id.as_ref(), &json!(-32600)));
    }
    let message = call(LEGACY, "x", "echo", json!({})).to_string();
    let reply = client.session.read(message.as_bytes()).fail(Failure::REPLY_TOO_LARGE).to_string();
    let error = json!({"code": -32603, "message": "the reply is too large to send"});
    assert_eq!(checked(LEGACY, &reply), json!({"jsonrpc": "2.0", "id": "x", "error": error}));
}

fn a_list_comes_straight_from_the_constant() {
    let server = Server::<Open>::new("open", "1");
    for &revision in Revision::ALL {
        let message = request(revision, 1, "tools/list", json!({})).to_string();
        let request = Session::resume(revision).read(message.as_bytes());
        let response = server.respond_in((), &(), &request, &mut [], &mut []).unwrap();
        assert!(response.chunks().any(|chunk| chunk.len() == Open::MCP_TOOLS.len() - "[]".len()));
        let result = &checked(revision, &response.to_string())["result"];
        assert_eq!(result["tools"], Open::MCP_TOOLS.parse::<Value>().unwrap());
        assert_eq!(result["cacheScope"].as_str(), revision.is_stateless().then_some("public"));
    }
}

fn names(reply: &Value) -> Vec<String> {
    reply["result"]["tools"]
        .as_array()
        .unwrap()
        .iter()
        .map(|tool| tool["name"].as_str().unwrap().into())
        .collect()
}

fn hidden_tools_are_neither_listed_nor_called() {
    let mut client = Client::new(MODERN);
    let list = client.ask("tools/list", json!({}));
    assert_eq!(names(&list), ["add", "maybe", "echo", "fail", "raw", "image", "mixed"]);
    assert_eq!(list["result"]["cacheScope"], "private");
    assert_eq!(client.ask("tools/list", json!({"cursor": "secret_2"}))["error"]["code"], -32602);
    let error = &client.call("secret", json!({}))["error"];
    assert_eq!(error["code"], -32602);
    assert!(!error["message"].as_str().unwrap().contains("secret_2"));
    client.user = User("admin");
    assert_eq!(names(&client.ask("tools/list", json!({}))), Guarded::NAMES);
    assert_eq!(text(&client.call("secret", json!({}))), "42");
    client.user = User("nobody");
    assert!(names(&client.ask("tools/list", json!({}))).is_empty());
}

fn pages_fit_their_limit_and_miss_nothing() {
    for (revision, user) in [(LEGACY, "guest"), (MODERN, "guest"), (MODERN, "admin")] {
        let mut client = Client { user: User(user), ..Client::new(revision) };
        let all = names(&client.ask("tools/list", json!({})));
        for limit in (0..2600).step_by(13) {
            client.server = Server::new("paged", "1").page_bytes(limit);
            let (mut seen, mut params, mut pages) = (Vec::new(), json!({}), 0);
            loop {
                let page = client.ask("tools/list", params);
                assert!(client.line.len() <= limit || names(&page).len() == 1, "{limit}: {}", client.line);
                seen.extend(names(&page));
                pages += 1;
                let Some(cursor) = page["result"].get("nextCursor") else { break };
                params = json!({"cursor": cursor});
            }
            assert_eq!(seen, all);
            assert!(limit < 2500 || pages == 1);
        }
    }
}
