//! What is refused, and with which status.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use axum::Extension;
use axum::extract::ConnectInfo;
use serde_json::json;
use toolschema_ext::mcp::Limits;

use super::{Post, Site};
use crate::handlers::{PATIENCE, eventually, shared};
use crate::wire::{LEGACY, MODERN, call, request};

scenarios! {
    only_loopback_and_named_hosts_and_origins_are_served,
    a_remote_peer_cannot_pass_as_localhost,
    statuses_follow_the_revision,
    mirrored_headers_must_agree_with_the_body,
    a_large_body_is_refused_before_it_arrives,
    calls_in_flight_are_capped,
    a_client_that_does_not_read_holds_its_bytes_until_it_is_dropped,
    slow_senders_are_dropped,
}

fn ping(site: &Site) -> Post {
    site.post(request(LEGACY, 1, "ping", json!({})))
}

fn only_loopback_and_named_hosts_and_origins_are_served() {
    let service = shared().0.allow_host("mcp.example").allow_host("other.example:81");
    let named = Site::new(service.allow_origin("https://app.example/").allow_origin("null").router());
    let plain = Site::new(shared().0.router());
    for (header, value, statuses) in [
        ("Host", "LocalHost", [200, 200]),
        ("Host", "[::1]:9", [200, 200]),
        ("Host", "MCP.example:8443", [403, 200]),
        ("Host", "other.example:81", [403, 200]),
        ("Host", "other.example:82", [403, 403]),
        ("Host", "localhost.evil.example", [403, 403]),
        ("Host", "localhost:80@evil.example", [403, 403]),
        ("Host", "", [403, 403]),
        ("Origin", "http://localhost:3000", [200, 200]),
        ("Origin", "https://app.example", [403, 200]),
        ("Origin", "http://app.example", [403, 403]),
        ("Origin", "http://127.0.0.1.evil.example", [403, 403]),
        ("Origin", "null", [403, 403]),
        ("Content-Type", "Application/JSON; charset=utf-8", [200, 200]),
        ("Content-Type", "text/plain; application/json", [415, 415]),
        ("Content-Type", "", [415, 415]),
    ] {
        let answers = [&plain, &named].map(|site| ping(site).with(header, value).send());
        assert!(answers.iter().all(|answer| !answer.head.contains("access-control")));
        assert_eq!(answers.map(|answer| answer.status), statuses, "{header}: {value}");
    }
}

fn a_remote_peer_cannot_pass_as_localhost() {
    // The layer only relabels a loopback connection.
    let remote = Extension(ConnectInfo(SocketAddr::from(([192, 0, 2, 1], 1))));
    assert_eq!(ping(&Site::new(shared().0.router().layer(remote))).send().status, 403);
    let site = Site::new(shared().0.allow_host("mcp.example").router().layer(remote));
    assert_eq!(ping(&site).with("Host", "mcp.example").send().status, 200);
}

fn statuses_follow_the_revision() {
    let site = Site::new(shared().0.router());
    let ask = |revision, method| site.post(request(revision, 1, method, json!({})));
    let mut future = request(MODERN, 1, "tools/list", json!({}));
    future["params"]["_meta"]["io.modelcontextprotocol/protocolVersion"] = "2099-01-01".into();
    let cases = [
        (Post { start: "GET /mcp HTTP/1.0", ..ping(&site).body("") }, (405, -32600)),
        (Post { start: "OPTIONS /mcp HTTP/1.0", ..ping(&site).body("") }, (405, -32600)),
        (ping(&site).body("{"), (400, -32700)),
        (ping(&site).body(""), (400, -32600)),
        (ping(&site).body(r#"{"jsonrpc":"2.0","method":"notifications/initialized"}"#), (202, 0)),
        (ping(&site).with("MCP-Protocol-Version", "1999-01-01"), (400, -32600)),
        (ping(&site).with("MCP-Protocol-Version", "2026-07-28"), (400, -32602)),
        (ask(LEGACY, "prompts/list"), (200, -32601)),
        (ask(MODERN, "prompts/list"), (404, -32601)),
        (site.post(call(MODERN, 1, "missing", json!({}))), (200, -32602)),
        (site.post(call(MODERN, 1, "fill", json!({}))), (200, 0)),
        (site.post(future).with("MCP-Protocol-Version", "2099-01-01"), (400, -32022)),
    ];
    for (index, (post, codes)) in cases.into_iter().enumerate() {
        assert_eq!(post.send().codes(), codes, "case {index}");
    }
}

fn mirrored_headers_must_agree_with_the_body() {
    let site = Site::new(shared().0.router());
    let post = site.post(call(MODERN, 1, "routed", json!({"a": {"n": 42}}))).with("Mcp-Param-N", "42");
    for (header, value) in
        [("Mcp-Name", "=?base64?cm91dGVk?="), ("Mcp-Param-N", "42.0"), ("Mcp-Param-Other", "1")]
    {
        assert_eq!(post.clone().with(header, value).send().codes(), (200, 0), "{header}: {value}");
    }
    for (header, value) in [
        ("MCP-Protocol-Version", ""),
        ("MCP-Protocol-Version", "2025-11-25"),
        ("Mcp-Method", ""),
        ("Mcp-Method", "TOOLS/CALL"),
        ("Mcp-Name", "wait"),
        ("Mcp-Name", "=?base64?!?="),
        ("mcp-name", "a second copy"),
        ("Mcp-Param-N", ""),
        ("Mcp-Param-N", "43"),
    ] {
        assert_eq!(post.clone().with(header, value).send().codes(), (400, -32020), "{header}: {value}");
    }
    let without = site.post(call(MODERN, 1, "routed", json!({"a": {"n": null}})));
    assert_eq!(without.clone().send().codes(), (200, 0));
    assert_eq!(without.with("Mcp-Param-N", "42").send().codes(), (400, -32020));
}

fn a_large_body_is_refused_before_it_arrives() {
    let site = Site::new(shared().0.router());
    let announced = ping(&site).body("").with("Content-Length", &((16 << 20) + 1).to_string());
    assert_eq!(announced.send().codes(), (413, -32600));
    let mut longest = request(LEGACY, 1, "ping", json!({})).to_string();
    longest += &" ".repeat((16 << 20) - longest.len());
    assert_eq!(ping(&site).body(&longest).send().codes(), (200, 0));

    let site = Site::new(shared().0.limits(Limits { message_bytes: 15, ..Limits::DEFAULT }).router());
    let chunked =
        Post { start: "POST /mcp HTTP/1.1", body: "10\r\n0123456789abcdef\r\n".into(), ..ping(&site) };
    assert_eq!(chunked.with("Content-Length", "").with("Transfer-Encoding", "chunked").send().status, 413);
}

fn calls_in_flight_are_capped() {
    let (service, gate) = shared();
    let site = Site::new(service.limits(Limits { calls: 1, ..Limits::DEFAULT }).router());
    let wait = site.post(call(MODERN, "id", "wait", json!({})));
    let first = wait.clone().begin();
    gate.await_inside(1);
    let refused = wait.clone().send();
    assert_eq!((refused.codes(), &refused.messages[0]["id"]), ((503, -32603), &json!("id")));
    assert!(refused.head.contains("retry-after"));
    assert_eq!(ping(&site).send().status, 200);
    gate.open();
    assert_eq!([first.finish().text(), wait.send().text()], ["waited"; 2]);
}

fn a_client_that_does_not_read_holds_its_bytes_until_it_is_dropped() {
    let limits = Limits { buffered_bytes: 16 << 20, slow_client: Duration::from_secs(2), ..Limits::DEFAULT };
    let site = Site::limited(shared().0.limits(limits).router(), limits);
    let fill = |bytes| site.post(call(LEGACY, 1, "fill", json!({"bytes": bytes})));
    let mut stalled = fill(48 << 20).begin();
    stalled.0.read_exact(&mut [0; 12]).unwrap();
    assert_eq!(fill(1).send().status, 503);
    assert_eq!(ping(&site).send().status, 200);
    eventually(|| fill(1).send().status == 200);
}

fn slow_senders_are_dropped() {
    let limits = Limits { slow_client: Duration::from_millis(500), connections: 1, ..Limits::DEFAULT };
    let site = Site::limited(shared().0.limits(limits).router(), limits);
    assert_eq!(ping(&site).with("Content-Length", "999").send().status, 408);

    let mut stalled = TcpStream::connect(site.address).unwrap();
    stalled.set_read_timeout(Some(PATIENCE)).unwrap();
    stalled.write_all(b"POST /mcp HT").unwrap();
    // With room for one connection, the next is served only once this one is closed.
    assert_eq!(ping(&site).send().status, 200);
    stalled.set_nonblocking(true).unwrap();
    assert_eq!(stalled.read(&mut [0]).unwrap(), 0);
}
