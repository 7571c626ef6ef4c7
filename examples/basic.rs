//! Asks a model for a person, with a schema that is built at run time.

use toolschema_ext::{FieldType, ObjectSchema};

/// A scripted stand-in for any client that turns a prompt into text.
fn model(_prompt: &str) -> &'static str {
    "```json\n{\"name\": \"Ada Lovelace\", \"born\": 1815, \"programmer\": true}\n```"
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let person = ObjectSchema::new("Person")
        .required("name", FieldType::String, "Full name")
        .required("born", FieldType::Integer, "Year of birth")
        .required("programmer", FieldType::Boolean, "Wrote programs")
        .build()?;

    let outcome = person.enforce("Tell me about Ada Lovelace.", model)?;
    let name = outcome.value["name"].as_str().unwrap_or_default();
    println!("{name} ({}), attempts: {}", outcome.value["born"], outcome.attempts);
    Ok(())
}
