//! The HTTP transport, on ports of 127.0.0.1 that the tests open.

mod calls;
mod guards;

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::thread::{self, JoinHandle};

use axum::Router;
use serde_json::Value;
use tokio::sync::oneshot;
use toolschema::mcp::Revision;
use toolschema_ext::mcp::{Limits, Listener};

use crate::handlers::PATIENCE;
use crate::wire::{LEGACY, MODERN, checked};

/// Stops when it is dropped.
struct Site {
    address: SocketAddr,
    stop: oneshot::Sender<()>,
    server: JoinHandle<()>,
}

/// A request that can be spoiled before it is sent.
#[derive(Clone)]
struct Post {
    address: SocketAddr,
    revision: Revision,
    start: &'static str,
    headers: Vec<(String, String)>,
    body: String,
}

struct Pending(TcpStream, Revision);

struct Answer {
    status: u16,
    /// In lower case.
    head: String,
    /// The body, or each of its events.
    messages: Vec<Value>,
}

impl Site {
    fn new(app: Router) -> Self {
        Self::limited(app, Limits::DEFAULT)
    }

    fn limited(app: Router, limits: Limits) -> Self {
        let listener = Listener::bind("127.0.0.1:0").unwrap().limits(limits);
        let (address, (stop, stopped)) = (listener.address().unwrap(), oneshot::channel());
        let server = thread::spawn(move || {
            // With one thread, any handler that ran on it would stall all the others.
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
            runtime.block_on(listener.serve_until(app, async { _ = stopped.await })).unwrap();
        });
        Self { address, stop, server }
    }

    fn post(&self, message: Value) -> Post {
        let is_modern = message.to_string().contains("io.modelcontextprotocol/");
        let (revision, body) = (if is_modern { MODERN } else { LEGACY }, message.to_string());
        // HTTP/1.0 keeps chunks out of the answer.
        Post { address: self.address, revision, start: "POST /mcp HTTP/1.0", headers: Vec::new(), body }
            .with("Host", &self.address.to_string())
            .with("Content-Type", "application/json")
            .with("Accept", "application/json, text/event-stream")
            .with("MCP-Protocol-Version", revision.as_str())
            .with("Mcp-Method", message["method"].as_str().filter(|_| is_modern).unwrap_or_default())
            .with("Mcp-Name", message["params"]["name"].as_str().filter(|_| is_modern).unwrap_or_default())
            .with("Content-Length", &message.to_string().len().to_string())
    }
}

impl Post {
    /// Replaces a header, or removes it if `value` is empty.
    fn with(mut self, name: &str, value: &str) -> Self {
        self.headers.retain(|header| header.0 != name);
        self.headers.extend((!value.is_empty()).then(|| (name.into(), value.into())));
        self
    }

    fn body(self, body: &str) -> Self {
        Self { body: body.into(), ..self }.with("Content-Length", &body.len().to_string())
    }

    fn begin(self) -> Pending {
        let mut stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let headers: String =
            self.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        stream.write_all(format!("{}\r\n{headers}\r\n{}", self.start, self.body).as_bytes()).unwrap();
        Pending(stream, self.revision)
    }

    fn send(self) -> Answer {
        self.begin().finish()
    }
}

impl Pending {
    fn finish(mut self) -> Answer {
        let mut text = String::new();
        self.0.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        let events =
            body.split_terminator("\n\n").map(|event| event.trim_start_matches("event: message\ndata: "));
        let messages = events.map(|message| checked(self.1, message)).collect();
        Answer {
            status: head["HTTP/1.0 ".len()..][..3].parse().unwrap(),
            head: head.to_lowercase(),
            messages,
        }
    }
}

impl Answer {
    /// The status, and the JSON-RPC error's code or 0.
    fn codes(&self) -> (u16, i64) {
        (self.status, self.messages.last().and_then(|reply| reply["error"]["code"].as_i64()).unwrap_or(0))
    }

    fn text(&self) -> &str {
        crate::wire::text(self.messages.last().unwrap())
    }
}
