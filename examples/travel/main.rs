//! An MCP server with four tools. Its weather and flights are made-up samples.
//!
//! ```sh
//! cargo run --example travel                                  # stdio
//! cargo run --example travel --features http -- --port 8080   # http://127.0.0.1:8080/mcp
//! ```
//!
//! For a desktop client, run `cargo build --release --example travel` and add this to its configuration:
//!
//! ```json
//! {"mcpServers": {"travel": {"command": "/path/to/toolschema/target/release/examples/travel"}}}
//! ```

mod agency;
mod types;

use std::error::Error;
use std::process::ExitCode;

use agency::Agency;
use toolschema_ext::mcp::{Server, Service};

toolschema::toolbox! {
    struct Travel(state: &mut Agency) {
        Agency::get_weather,
        Agency::list_flights,
        Agency::book_flight,
        Agency::cancel,
    }
}

fn serve(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let service = Service::new(Server::<Travel>::new("travel", "1.0.0"), Agency::default());
    match arguments {
        [] => Ok(service.serve_stdio()?),
        #[cfg(feature = "http")]
        [flag, port] if flag == "--port" => {
            let port =
                port.parse().ok().filter(|&port| port > 0).ok_or("the port must be from 1 to 65535")?;
            eprintln!("serving http://127.0.0.1:{port}/mcp");
            Ok(service.serve_http(port)?)
        }
        #[cfg(not(feature = "http"))]
        [flag, _] if flag == "--port" => Err("--port needs `--features http`".into()),
        _ => Err("usage: travel [--port PORT]".into()),
    }
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    serve(&arguments)
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
