//! Concurrency, identity, progress, cancellation and shutdown.

use std::io::Read;
use std::net::TcpStream;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use axum::extract::Request;
use axum::middleware::map_request;
use serde_json::{Value, json};
use toolschema::mcp::Revision;
use toolschema::toolbox;
use toolschema_ext::mcp::{Caller, Limits, Listener, Server, Service};

use super::{Post, Site};
use crate::handlers::{Gate, block, eventually, exclusive, shared};
use crate::wire::{LEGACY, MODERN, call, request, text};

scenarios! {
    slow_calls_stall_no_one,
    concurrent_callers_each_see_their_own_identity,
    progress_is_streamed_to_those_who_ask,
    a_closed_response_cancels_a_stateless_call,
    nothing_cancels_an_older_call,
    a_panic_is_an_error_and_the_state_lives_on,
    a_request_without_a_version_may_be_a_batch,
    shutdown_gives_calls_their_grace,
    a_quick_tool_that_turns_slow_stalls_no_one,
}

fn run(site: &Site, revision: Revision, name: &str) -> Post {
    site.post(call(revision, 1, name, json!({})))
}

fn with_token(revision: Revision, name: &str) -> Value {
    request(revision, 1, "tools/call", json!({"name": name, "_meta": {"progressToken": 5}}))
}

fn slow_calls_stall_no_one() {
    let (service, gate) = shared();
    let site = Site::new(service.router());
    let slow = ["wait", "block", "wait", "block"].map(|name| run(&site, MODERN, name).begin());
    gate.await_inside(4);
    assert_eq!(site.post(request(LEGACY, 1, "ping", json!({}))).send().codes(), (200, 0));
    assert_eq!(run(&site, LEGACY, "nap").send().text(), "napped");
    gate.open();
    assert_eq!(slow.map(|call| call.finish().text().to_owned()), ["waited", "blocked", "waited", "blocked"]);
}

/// Only `Listener::serve` runs tools on the threads that do its I/O, and only a signal stops it.
fn a_quick_tool_that_turns_slow_stalls_no_one() {
    toolschema::impl_tool! { enum Pace { Quick, Blocks, Waits } struct Work { pace: Pace } }
    async fn work(gate: &Arc<Gate>, caller: &Caller, work: Work) -> &'static str {
        let is_inline = std::thread::current().name() == Some("mcp");
        match work.pace {
            Pace::Blocks if is_inline => _ = block(gate, caller),
            Pace::Waits if is_inline => gate.pass().await,
            _ => {}
        }
        if is_inline { "inline" } else { "pooled" }
    }
    toolbox! { struct Tools(state: &Arc<Gate>, context: &Caller) { work } }

    let (gate, listener) = (Arc::<Gate>::default(), Listener::bind("127.0.0.1:0").unwrap());
    let (address, app) =
        (listener.address().unwrap(), Service::new(Server::<Tools>::new("t", "1"), gate.clone()).router());
    let site = Site {
        address,
        stop: tokio::sync::oneshot::channel().0,
        server: std::thread::spawn(|| listener.serve(app).unwrap()),
    };
    let work = |pace| site.post(call(MODERN, 1, "work", json!({"pace": pace})));
    assert_eq!(work("Quick").send().text(), "pooled");
    for pace in ["Blocks", "Waits"] {
        // A call that the machine happens to delay sends the next one to the pool, where it returns at once.
        let mut slow = work(pace).begin();
        eventually(|| {
            slow.0.set_nonblocking(true).unwrap();
            if slow.0.peek(&mut [0]).is_ok() {
                slow = work(pace).begin();
            }
            gate.inside.load(SeqCst) == 1
        });
        // Connections go to each core's runtime in turn.
        for _ in 0..std::thread::available_parallelism().unwrap().get() {
            assert_eq!(work("Quick").send().status, 200);
        }
        assert_eq!(gate.inside.load(SeqCst), 1);
        drop(slow);
        gate.await_inside(0);
    }
}

fn concurrent_callers_each_see_their_own_identity() {
    #[derive(Clone)]
    struct Role(&'static str);
    struct User(String);

    impl From<Caller> for User {
        fn from(caller: Caller) -> Self {
            let Role(role) = caller.extensions().get().unwrap();
            Self(format!("{role} {}", caller.headers()["x-user"].to_str().unwrap()))
        }
    }
    async fn whoami<'a>(gate: &Arc<Gate>, user: &'a User) -> &'a str {
        gate.pass().await;
        &user.0
    }
    async fn add_role(mut request: Request) -> Request {
        let role = if request.headers()["x-user"] == "ada" { "admin" } else { "guest" };
        request.extensions_mut().insert(Role(role));
        request
    }
    toolbox! { struct Who(state: &Arc<Gate>, context: &User) { whoami } }

    let gate = Arc::<Gate>::default();
    let mcp =
        Service::new(Server::<Who>::new("who", "1"), gate.clone()).router().layer(map_request(add_role));
    let site = Site::new(axum::Router::new().nest("/api", mcp));
    let calls = ["ada", "bob"].map(|user| {
        Post { start: "POST /api/mcp HTTP/1.0", ..run(&site, MODERN, "whoami").with("X-User", user) }.begin()
    });
    gate.await_inside(2);
    gate.open();
    assert_eq!(calls.map(|call| call.finish().text().to_owned()), ["admin ada", "guest bob"]);
}

fn progress_is_streamed_to_those_who_ask() {
    let site = Site::new(shared().0.router());
    for revision in [LEGACY, MODERN] {
        let answer = site.post(with_token(revision, "report")).send();
        assert!(answer.head.contains("text/event-stream") && answer.head.contains("x-accel-buffering: no"));
        let done: Vec<_> =
            answer.messages.iter().map(|message| message["params"]["progress"].as_u64()).collect();
        assert_eq!((done, answer.text()), (vec![Some(1), Some(2), None], "reported"));
        for plain in [
            site.post(with_token(revision, "report")).with("Accept", "application/json"),
            site.post(with_token(revision, "nap")),
            run(&site, revision, "report"),
        ] {
            let answer = plain.send();
            assert!(answer.head.contains("content-type: application/json") && answer.messages.len() == 1);
        }
    }
}

fn a_closed_response_cancels_a_stateless_call() {
    let (service, gate) = shared();
    let site = Site::new(service.router());
    let plain = ["wait", "block"].map(|name| run(&site, MODERN, name).begin());
    let mut streamed = site.post(with_token(MODERN, "wait")).begin();
    streamed.0.read_exact(&mut [0; 12]).unwrap();
    gate.await_inside(3);
    drop((plain, streamed));
    gate.await_inside(0);
    assert_eq!(gate.passed.load(SeqCst), 0);
}

fn nothing_cancels_an_older_call() {
    let (service, gate) = shared();
    let site = Site::new(service.router());
    let (kept, lost) = (run(&site, LEGACY, "wait").begin(), run(&site, LEGACY, "wait").begin());
    gate.await_inside(2);
    drop(lost);
    let cancel = json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 1}});
    assert_eq!(site.post(cancel).send().codes(), (202, 0));
    std::thread::sleep(Duration::from_millis(50));
    gate.open();
    assert_eq!(kept.finish().text(), "waited");
    eventually(|| gate.passed.load(SeqCst) == 2);
}

fn a_panic_is_an_error_and_the_state_lives_on() {
    let site = Site::new(exclusive().0.router());
    assert_eq!(run(&site, MODERN, "count").send().text(), "0");
    let answer = run(&site, MODERN, "explode").send();
    assert_eq!(answer.codes(), (200, -32603));
    assert!(!answer.messages[0].to_string().contains("hunter2"));
    assert_eq!(run(&site, MODERN, "count").send().text(), "1");
}

fn a_request_without_a_version_may_be_a_batch() {
    let site = Site::new(exclusive().0.router());
    let batch = site.post(json!([call(LEGACY, 1, "count", json!({})), call(LEGACY, 2, "count", json!({}))]));
    assert_eq!(batch.clone().send().codes(), (400, -32600));
    let answer = Post { revision: Revision::V2025_03_26, ..batch }.with("MCP-Protocol-Version", "").send();
    assert_eq!(answer.messages[0].as_array().unwrap().iter().map(text).collect::<Vec<_>>(), ["0", "1"]);
}

fn shutdown_gives_calls_their_grace() {
    let (service, gate) = shared();
    let site = Site::new(service.router());
    let call = run(&site, MODERN, "wait").begin();
    gate.await_inside(1);
    site.stop.send(()).unwrap();
    eventually(|| TcpStream::connect(site.address).is_err());
    gate.open();
    assert_eq!(call.finish().text(), "waited");
    eventually(|| site.server.is_finished());

    let (service, gate) = shared();
    let site =
        Site::limited(service.router(), Limits { grace: Duration::from_millis(20), ..Limits::DEFAULT });
    let _call = run(&site, MODERN, "wait").begin();
    gate.await_inside(1);
    site.stop.send(()).unwrap();
    eventually(|| site.server.is_finished());
    gate.await_inside(0);
}
