//! The stdio transport, over pipes.

use std::io::{self, BufRead, BufReader, PipeWriter, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use serde_json::{Value, json};
use toolschema::mcp::Revision;
use toolschema_ext::mcp::{Limits, Service};

use crate::handlers::{PATIENCE, eventually, exclusive, shared};
use crate::wire::{LEGACY, MODERN, call, checked, initialize, request, text};

scenarios! {
    slow_calls_stall_nothing,
    exclusive_state_is_lent_in_order_while_pings_get_through,
    a_burst_is_slowed_and_not_refused,
    a_cancelled_call_stops_and_gets_no_reply,
    a_panic_is_an_error_and_the_state_lives_on,
    progress_rises_and_comes_before_the_reply,
    bad_lines_never_end_the_session,
    an_endless_line_is_refused_before_it_ends,
    calls_and_bytes_in_flight_are_capped,
    only_2025_03_26_has_batches,
    the_end_of_input_gives_calls_their_grace,
    around_enters_a_runtime,
}

struct Pipe {
    input: Option<PipeWriter>,
    lines: Receiver<String>,
    server: JoinHandle<io::Result<()>>,
    revision: Revision,
}

impl Pipe {
    fn new(service: Service) -> Self {
        let ((requests, input), (output, replies)) = (io::pipe().unwrap(), io::pipe().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || BufReader::new(output).lines().try_for_each(|line| sender.send(line.unwrap())));
        let server = thread::spawn(|| service.serve_lines(requests, replies));
        Self { input: Some(input), lines, server, revision: LEGACY }
    }

    fn write(&self, bytes: impl AsRef<[u8]>) {
        self.input.as_ref().unwrap().write_all(bytes.as_ref()).unwrap();
    }

    fn send(&self, message: Value) {
        self.write(format!("{message}\n"));
    }

    fn call(&self, id: impl Into<Value>, name: &str) {
        self.send(call(self.revision, id, name, json!({})));
    }

    fn cancel(&self, id: &str) {
        self.write(
            format!(
                r#"{{"jsonrpc":"2.0","method":"notifications/cancelled","params":{{"requestId":{id}}}}}"#
            ) + "\n",
        );
    }

    fn next(&self) -> Value {
        checked(self.revision, &self.lines.recv_timeout(PATIENCE).unwrap())
    }

    /// Also shows that nothing else was waiting to be read.
    #[track_caller]
    fn ping(&self) {
        self.send(request(LEGACY, "ping", "ping", json!({})));
        assert_eq!(self.next(), json!({"jsonrpc": "2.0", "id": "ping", "result": {}}));
    }

    /// Ends the input, and returns the replies that had not been read.
    fn close(mut self) -> Vec<Value> {
        self.input = None;
        eventually(|| self.server.is_finished());
        self.server.join().unwrap().unwrap();
        self.lines.iter().map(|line| checked(self.revision, &line)).collect()
    }
}

fn slow_calls_stall_nothing() {
    let (service, gate) = shared();
    let pipe = Pipe::new(service);
    (0..20).for_each(|id| pipe.call(id, ["wait", "block"][id % 2]));
    gate.await_inside(20);
    pipe.ping();
    pipe.call(99, "report");
    assert_eq!(text(&pipe.next()), "reported");
    gate.open();
    let mut replies = pipe.close();
    replies.sort_by_key(|reply| reply["id"].as_u64());
    assert_eq!(replies.iter().map(text).collect::<Vec<_>>(), ["waited", "blocked"].repeat(10));
}

fn exclusive_state_is_lent_in_order_while_pings_get_through() {
    let (service, gate) = exclusive();
    let pipe = Pipe::new(service);
    pipe.call("first", "block");
    pipe.call("dropped", "count");
    (0..20).for_each(|id| pipe.call(id, "count"));
    pipe.cancel(r#""dropped""#);
    pipe.ping();
    pipe.send(request(LEGACY, 1, "tools/list", json!({})));
    assert_eq!(pipe.next()["result"]["tools"][0]["name"], "count");
    gate.open();
    assert_eq!(text(&pipe.next()), "blocked");
    for id in 0..20 {
        let reply = pipe.next();
        assert_eq!((&reply["id"], text(&reply)), (&json!(id), &*id.to_string()));
    }
}

fn a_burst_is_slowed_and_not_refused() {
    let pipe = Pipe { revision: MODERN, ..Pipe::new(exclusive().0) };
    pipe.write((0..5000).map(|id| format!("{}\n", call(MODERN, id, "count", json!({})))).collect::<String>());
    let replies = pipe.close();
    assert_eq!(replies.len(), 5000);
    assert!(replies.iter().all(|reply| text(reply) == reply["id"].to_string().as_str()));
}

fn a_cancelled_call_stops_and_gets_no_reply() {
    let (service, gate) = shared();
    let pipe = Pipe::new(service);
    pipe.call(1, "wait");
    pipe.call("a", "block");
    pipe.call("1", "wait");
    gate.await_inside(3);
    ["1", r#""\u0061""#, "404"].into_iter().for_each(|id| pipe.cancel(id));
    gate.await_inside(1);
    pipe.ping();
    gate.open();
    assert_eq!(pipe.close().iter().map(|reply| &reply["id"]).collect::<Vec<_>>(), ["1"]);
}

fn a_panic_is_an_error_and_the_state_lives_on() {
    let pipe = Pipe::new(exclusive().0);
    [(1, "count"), (2, "explode"), (3, "count")].into_iter().for_each(|(id, name)| pipe.call(id, name));
    let replies = pipe.close();
    let error = json!({"code": -32603, "message": "the server failed while handling the request"});
    assert_eq!(replies[1], json!({"jsonrpc": "2.0", "id": 2, "error": error}));
    assert_eq!([text(&replies[0]), text(&replies[2])], ["0", "1"]);
}

fn progress_rises_and_comes_before_the_reply() {
    for &revision in Revision::ALL {
        let pipe = Pipe { revision, ..Pipe::new(shared().0) };
        pipe.send(request(
            revision,
            1,
            "tools/call",
            json!({"name": "report", "_meta": {"progressToken": "t"}}),
        ));
        for done in [1, 2] {
            let expected = json!({"progressToken": "t", "progress": done, "total": 2, "message": "a\nb"});
            assert_eq!(pipe.next()["params"], expected);
        }
        assert_eq!(text(&pipe.next()), "reported");
    }
}

fn bad_lines_never_end_the_session() {
    let pipe = Pipe::new(shared().0.limits(Limits { message_bytes: 100, ..Limits::DEFAULT }));
    pipe.write(b"\xef\xbb\xbf\r\n\n{oops\n\xff\0\n");
    assert_eq!([pipe.next(), pipe.next()].map(|reply| reply["error"]["code"].clone()), [-32700, -32700]);
    for len in [100, 101, 5000, 1 << 20] {
        for (front, back) in [
            (r#"{"id":7,"x":""#, r#"","jsonrpc":"2.0","method":"ping"}"#),
            (r#"{"x":""#, r#"","jsonrpc":"2.0","method":"ping","id":7}"#),
        ] {
            pipe.write([front, &"a".repeat(len - front.len() - back.len()), back, "\r\n"].concat());
            let reply = pipe.next();
            assert_eq!(reply["id"], 7);
            assert_eq!(reply["error"]["message"].as_str(), (len > 100).then_some("the message is too large"));
        }
    }
    pipe.write(request(LEGACY, "unended", "ping", json!({})).to_string());
    assert_eq!(pipe.close()[0]["id"], "unended");
}

fn an_endless_line_is_refused_before_it_ends() {
    let pipe = Pipe::new(shared().0);
    pipe.write(r#"{"id":1,"x":""#);
    pipe.write(vec![b'a'; 16 << 20]);
    assert_eq!(pipe.next()["error"]["code"], -32600);
    pipe.write("\n");
    pipe.ping();
}

fn calls_and_bytes_in_flight_are_capped() {
    let two_calls = Limits { calls: 2, ..Limits::DEFAULT };
    for limits in [two_calls, Limits { message_bytes: 200, buffered_bytes: 200, ..Limits::DEFAULT }] {
        let (service, gate) = shared();
        let pipe = Pipe::new(service.limits(limits));
        (1..=4).for_each(|id| pipe.call(id, "wait"));
        for id in [3, 4] {
            let reply = pipe.next();
            assert_eq!((&reply["id"], &reply["error"]["code"]), (&json!(id), &json!(-32603)));
        }
        pipe.ping();
        gate.open();
        assert_eq!([text(&pipe.next()), text(&pipe.next())], ["waited"; 2]);
        eventually(|| {
            pipe.call(5, "report");
            pipe.next().get("result").is_some()
        });
    }
}

fn only_2025_03_26_has_batches() {
    let revision = Revision::V2025_03_26;
    let pipe = Pipe { revision, ..Pipe::new(exclusive().0) };
    let (note, count) = (
        json!({"jsonrpc": "2.0", "method": "notifications/initialized"}),
        call(LEGACY, 1, "count", json!({})),
    );
    pipe.send(json!([count]));
    assert_eq!(pipe.next()["error"]["code"], -32600);
    pipe.send(initialize(revision.as_str()));
    pipe.next();
    pipe.send(json!([note]));
    pipe.send(json!([
        note,
        count,
        call(LEGACY, 2, "explode", json!({})),
        note,
        initialize("2025-06-18"),
        call(MODERN, 3, "count", json!({}))
    ]));
    let replies = pipe.next();
    assert_eq!(text(&replies[0]), "0");
    let codes: Vec<_> =
        replies.as_array().unwrap()[1..].iter().map(|reply| &reply["error"]["code"]).collect();
    assert_eq!(codes, [-32603, -32600, -32600]);
    for refused in [json!([]), Value::from(vec![count; 101])] {
        pipe.send(refused);
        assert_eq!(pipe.next()["error"]["code"], -32600);
    }
}

fn the_end_of_input_gives_calls_their_grace() {
    let (service, gate) = shared();
    let mut pipe = Pipe::new(service);
    pipe.call(1, "wait");
    gate.await_inside(1);
    pipe.input = None;
    thread::sleep(Duration::from_millis(50));
    gate.open();
    assert_eq!(text(&pipe.close()[0]), "waited");

    let (service, gate) = shared();
    let pipe = Pipe::new(service.limits(Limits { grace: Duration::from_millis(20), ..Limits::DEFAULT }));
    pipe.call(1, "wait");
    gate.await_inside(1);
    assert!(pipe.close().is_empty());
    gate.await_inside(0);
}

fn around_enters_a_runtime() {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let pipe = Pipe::new(shared().0.around(move |call| {
        let _inside = runtime.enter();
        call();
    }));
    pipe.call(1, "nap");
    assert_eq!(text(&pipe.next()), "napped");
}

#[test]
fn a_client_that_stops_reading_ends_the_server_without_an_error() {
    let ((requests, mut input), (_, replies)) = (io::pipe().unwrap(), io::pipe().unwrap());
    writeln!(input, "{}", request(LEGACY, 1, "ping", json!({}))).unwrap();
    shared().0.serve_lines(requests, replies).unwrap();
}
