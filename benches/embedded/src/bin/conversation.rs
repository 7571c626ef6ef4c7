//! One turn of a conversation with one provider, which must link no other's words.
#![no_std]
#![no_main]

use embedded_bench::tools::Water;
use embedded_bench::{keep, measure};
use toolschema::provider::{Api, Conversation, Response};
use toolschema::{Toolbox, toolbox};

const BODY: &str =
    r#"{"content":[{"type":"tool_use","id":"a","name":"water","input":{}}],"stop_reason":"tool_use"}"#;

fn water(water: Water) -> u8 {
    water.flow
}

toolbox! { struct Tools { water } }

const API: Api = Api::anthropic::<Tools>();

#[cortex_m_rt::entry]
fn main() -> ! {
    measure(&[BODY], |_, body| {
        let (mut history, mut scratch, mut output, mut request) = ([0; 512], [0; 64], [0; 256], [0; 2048]);
        let mut chat = Conversation::new_in(API, &mut history, &mut scratch, &mut output);
        Response::parse(API, body)
            .and_then(|reply| chat.respond(&reply, |call| Tools::call((), call)))
            .is_ok()
            && keep(chat.request("model").to_slice(&mut request))
    })
}
