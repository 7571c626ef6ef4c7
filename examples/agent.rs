//! An agent that drives a board's pins through any OpenAI-compatible endpoint.
//!
//! ```sh
//! TOOLSCHEMA_URL=http://127.0.0.1:8080/v1 TOOLSCHEMA_MODEL=my-model \
//!     cargo run --example agent --features client -- "Set pin 13 high."
//! ```

mod client;

use std::error::Error;
use std::process::ExitCode;

use toolschema::provider::{Api, Conversation, Response, Stop};
use toolschema::{Toolbox, impl_tool, toolbox};

const MOST_TURNS: usize = 8;

impl_tool! {
    /// Drives a GPIO pin.
    struct SetPin {
        #[schema(max = 31)]
        pin: u8,
        level: Level,
    }

    /// Reads a GPIO pin.
    struct ReadPin {
        #[schema(max = 31)]
        pin: u8,
    }

    #[derive(Clone, Copy)]
    #[schema(rename_all = "lowercase")]
    enum Level { High, Low }
}

struct Board {
    pins: [Level; 32],
}

impl Board {
    fn set_pin(&mut self, SetPin { pin, level }: SetPin) -> Result<&'static str, &'static str> {
        if pin == 0 {
            return Err("pin 0 is the reset line and cannot be driven");
        }
        self.pins[usize::from(pin)] = level;
        Ok("done")
    }

    fn read_pin(&self, ReadPin { pin }: ReadPin) -> Level {
        self.pins[usize::from(pin)]
    }
}

toolbox! {
    struct Pins(state: &mut Board) { Board::set_pin, Board::read_pin }
}

fn run(task: &str) -> Result<(), Box<dyn Error>> {
    let client = client::Client::from_env()?;
    let mut board = Board { pins: [Level::Low; 32] };
    let api = Api::openai::<Pins>();
    let mut chat = Conversation::new(api);
    chat.user(task)?;
    for _ in 0..MOST_TURNS {
        let request = chat.request(&client.model).system("You operate a circuit board.");
        let body = client.send(&request)?;
        let response = Response::parse(api, &body)?;
        chat.respond(&response, |call| {
            print!("{} {} -> ", call.name(), call.arguments());
            let outcome = Pins::call(&mut board, call);
            println!("{outcome}");
            outcome
        })?;
        if response.stop() == Stop::Done {
            println!("{}", response.text());
            return Ok(());
        }
    }
    Err(format!("no answer after {MOST_TURNS} turns").into())
}

fn main() -> ExitCode {
    let task = std::env::args().nth(1).unwrap_or_else(|| "Set pin 13 high.".into());
    run(&task)
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
