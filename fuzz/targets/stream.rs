//! Stream assembly and response reading: where the bytes are split changes nothing, and the history is JSON.
#![no_main]

use toolschema::RawJson;
use toolschema::json::Fault;
use toolschema::provider::{Api, Conversation, Response};
use toolschema_ext::Stream;

fn assemble(api: Api, bytes: &[u8], piece: usize) -> Option<(String, String)> {
    let (mut stream, mut shown) = (Stream::new(api), String::new());
    for piece in bytes.chunks(piece) {
        stream.feed(piece, |text| shown.push_str(text)).ok()?;
    }
    Some((stream.finish().ok()?, shown))
}

fn read(api: Api, body: &[u8]) {
    match Response::from_slice(api, body) {
        Ok(response) => {
            let mut chat = Conversation::new(api);
            _ = chat.record(&response, response.calls().map(|_| Ok(response.text().to_string())));
            let history = format!("[{}]", chat.messages());
            assert!(RawJson::parse(&history).map_or_else(|error| error.fault == Fault::TooDeep, |_| true));
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for api in [Api::OPENAI, Api::OPENAI_RESPONSES, Api::ANTHROPIC, Api::GEMINI, Api::OLLAMA] {
        read(api, bytes);
        let whole = assemble(api, bytes, usize::MAX);
        assert_eq!(whole, assemble(api, bytes, 1 + bytes.len() % 7));
        if let Some((body, _)) = whole {
            read(api, body.as_bytes());
        }
    }
});
