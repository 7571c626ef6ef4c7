//! OpenAI's Responses.

use super::results::echo;
use super::wire::Wire;
use super::{Stop, chat};

pub(super) const WIRE: Wire = Wire {
    name: "OpenAI Responses",
    messages: "input",
    system_key: Some("instructions"),
    system: ["", ""],
    write_result: |writer, call, answer| {
        echo(writer.raw(r#"{"type":"function_call_output","#), r#""call_id":"#, call.id);
        answer.write_marked(writer.raw(r#""output":"#));
        writer.raw("}");
    },
    read_member: |walk, key, response| match key {
        "output" => response.read_turn(walk),
        // The reason in the details is the more exact one, whichever comes first.
        "status" if response.reason.is_none() => walk.string(&mut response.reason),
        "incomplete_details" => walk
            .object(|walk, key| if key == "reason" { walk.string(&mut response.reason) } else { Ok(()) })
            .map(drop),
        _ => Ok(()),
    },
    stops: &[
        ("completed", Stop::Done),
        ("max_output_tokens", Stop::Truncated),
        ("content_filter", Stop::Refused),
    ],
    ..chat::OPENAI
};
