//! Checks a model's reply against a JSON Schema, with no model in the loop.
//!
//! ```sh
//! cargo run --example validate -- schema.json reply.txt
//! ```
//!
//! The value goes to standard output, and repairs and errors to standard error. The exit status is 1 if the reply
//! gives no value, and 2 if it could not be checked. Add `--features full` for schemas with lookaround or with
//! relative URIs.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use toolschema_ext::Validator;

const USAGE: &str =
    "usage: validate SCHEMA_FILE [REPLY_FILE]\nWithout REPLY_FILE, or with -, reads standard input.";

fn read(path: &Path) -> Result<String, String> {
    let text =
        if path == Path::new("-") { io::read_to_string(io::stdin()) } else { std::fs::read_to_string(path) };
    text.map_err(|error| format!("{}: {error}", path.display()))
}

fn run(arguments: &[OsString]) -> Result<ExitCode, String> {
    let (schema, reply) = match arguments {
        [help] if help == "--help" || help == "-h" => {
            println!("{USAGE}");
            return Ok(ExitCode::SUCCESS);
        }
        [schema] => (Path::new(schema), Path::new("-")),
        [schema, reply] => (Path::new(schema), Path::new(reply)),
        _ => return Err(USAGE.into()),
    };
    let validator =
        Validator::new(&read(schema)?).map_err(|error| format!("{}: {error}", schema.display()))?;
    match validator.extract(&read(reply)?) {
        Ok(found) => {
            found.repairs.iter().for_each(|repair| eprintln!("repair: {repair}"));
            writeln!(io::stdout(), "{:#}", found.value).map_err(|error| error.to_string())?;
            Ok(ExitCode::SUCCESS)
        }
        Err(error) => {
            eprintln!("{error}");
            Ok(ExitCode::FAILURE)
        }
    }
}

fn main() -> ExitCode {
    run(&std::env::args_os().skip(1).collect::<Vec<_>>()).unwrap_or_else(|error| {
        eprintln!("{error}");
        ExitCode::from(2)
    })
}
