//! Bodies recorded from llama.cpp.

use serde_json::{Value, json};
use toolschema::provider::{Api, Conversation, Response, Stop};

use crate::streams::assemble;

const RECORDED: [(Api, &str); 3] =
    [(Api::OPENAI, "chat"), (Api::OPENAI_RESPONSES, "responses"), (Api::ANTHROPIC, "messages")];

fn recording(name: &str) -> String {
    std::fs::read_to_string(toolschema_tests::data(&format!("wire/{name}"))).unwrap()
}

#[test]
#[ignore = "needs TOOLSCHEMA_TEST_DATA"]
fn whole_and_streamed_replies_hold_the_same_call() {
    for (api, name) in RECORDED {
        let streamed = assemble(api, &recording(&format!("{name}-tools-stream.response.sse"))).to_string();
        for body in [recording(&format!("{name}-tools.response.json")), streamed] {
            let [call] = Vec::from_iter(Response::parse(api, &body).unwrap().calls())[..] else {
                panic!("{body}")
            };
            assert!(call.name == "set_pin" && call.id.unwrap().raw().len() >= 32);
            assert_eq!(
                call.arguments.to_cow().parse::<Value>().unwrap(),
                json!({"pin": 13, "level": "high"})
            );
        }
    }
}

#[test]
#[ignore = "needs TOOLSCHEMA_TEST_DATA"]
fn requests_equal_those_that_the_server_accepted() {
    for (api, name) in RECORDED {
        let accepted: Value = recording(&format!("{name}-tools-stream.request.json")).parse().unwrap();
        let keys = ["temperature", "max_tokens", "max_output_tokens", "tools", "tool_choice"];
        let values = keys.map(|key| accepted.get(key).map(Value::to_string));
        let extra = Vec::from_iter(
            keys.into_iter().zip(&values).filter_map(|(key, json)| Some((key, json.as_deref()?))),
        );
        let mut chat = Conversation::new(api);
        chat.user("Set pin 13 high.").unwrap();
        let request = chat.request("SmolLM2-360M-Instruct").streamed().extra(&extra).unwrap();
        assert_eq!(request.to_string().parse::<Value>().unwrap(), accepted);
    }
}

#[test]
#[ignore = "needs TOOLSCHEMA_TEST_DATA"]
fn text_truncation_and_errors_are_told_apart() {
    let read = |name: &str| {
        let body = recording(&format!("chat-{name}.response.json"));
        let response = Response::parse(Api::OPENAI, &body).map_err(|error| error.to_string())?;
        Ok((response.stop(), response.calls().len(), response.text().to_string()))
    };
    assert_eq!(read("tool-result"), Ok((Stop::Done, 0, "<tool_response>ok</tool_response>".into())));
    assert_eq!(read("tools-truncated"), Ok((Stop::Truncated, 0, String::new())));
    assert_eq!(
        read("error"),
        Err::<_, String>("the provider reported an error: 'messages' is required".into())
    );
}
