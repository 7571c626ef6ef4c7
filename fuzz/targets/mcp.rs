//! MCP messages, one to a line: every reply is one line of JSON-RPC, as long as it says, with the request's id.
#![no_main]

use serde_json::Value;
use toolschema::mcp::{Server, Session};
use toolschema::{RawJson, impl_tool, toolbox};

impl_tool! {
    struct Say<'a> {
        #[schema(min_length = 1)]
        text: &'a str,
        times: Option<u8>,
        extra: Option<RawJson<'a>>,
    }
}

fn echo(say: Say<'_>) -> Say<'_> {
    say
}

fn text<'a>(say: Say<'a>) -> Result<&'a str, &'a str> {
    if say.times.is_some() { Err(say.text) } else { Ok(say.text) }
}

fn count() -> u8 {
    3
}

toolbox! { struct Tools { echo, text, count } }
static SERVER: Server<Tools> = Server::new("fuzz", "1").page_bytes(600);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut session = Session::new();
    for line in bytes.split(|&byte| byte == b'\n') {
        let (head, tail) = line.split_at(line.len() / 2);
        for request in [session.read(line), session.read_oversized(head, tail)] {
            let (mut scratch, mut output) = ([0; 64], [0; 96]);
            let Some(response) = SERVER.respond_in((), &(), &request, &mut scratch, &mut output) else {
                continue;
            };
            let wire: String = response.chunks().collect();
            assert!(wire.len() == response.len() && !wire.contains(['\n', '\r']), "{wire}");
            let reply = RawJson::parse(&wire).unwrap();
            assert!(reply.get("result").is_some() != reply.get("error").is_some(), "{wire}");
            assert_eq!(reply.get("id"), request.id());
            if let (Ok(sent), Ok(reply)) = (serde_json::from_slice::<Value>(line), wire.parse::<Value>()) {
                assert!(
                    reply["jsonrpc"] == "2.0" && (reply.get("result").is_none() || reply["id"] == sent["id"]),
                    "{wire}"
                );
            }
        }
    }
});
