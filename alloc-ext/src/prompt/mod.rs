//! All that is said to a model: the instructions for a schema, and the feedback on a reply.

mod constraints;
mod notation;

use alloc::format;
use alloc::string::String;

use toolschema::Schema;

use crate::source::Source;
use crate::{ExtractError, ExtractErrorKind, Validator};

/// Instructions that ask for a `T`, with its descriptions and constraints. [`enforce`](crate::enforce()) appends them
/// to its prompt.
///
/// They show the shape of the answer. Given JSON Schema itself, a small model often repeats it.
///
/// ```
/// let instructions = toolschema_ext::schema_to_prompt::<Vec<u8>>();
/// assert!(instructions.contains("array of integers (each: 0 to 255)"));
/// ```
pub fn schema_to_prompt<T: Schema + ?Sized>() -> String {
    instructions(Source::Declared(T::SCHEMA))
}

impl Validator {
    /// Instructions that ask for a value of this schema, as [`schema_to_prompt`] gives for a declared type.
    pub fn to_prompt(&self) -> String {
        instructions(Source::Compiled(self))
    }
}

pub(crate) fn instructions(source: Source<'_>) -> String {
    let schema = source.schema();
    if let (Source::Declared(text), true) = (source, schema.is_null()) {
        return format!("Reply with JSON that fits this JSON Schema:\n{text}");
    }
    let shape = notation::write(&schema);
    let mut text = match shape.text.split(' ').next() {
        Some("array" | "string" | "number" | "integer" | "boolean") => {
            format!("Reply with only a JSON {}", shape.text)
        }
        _ => format!("Reply with JSON only, in this form:\n{}", shape.text),
    };
    if shape.takes_null {
        text.push_str("\nIf there is no answer, reply null.");
    }
    text
}

/// The first message.
pub(crate) fn request(task: &str, instructions: &str, instructions_first: bool) -> String {
    if task.is_empty() || instructions.is_empty() {
        [task, instructions].concat()
    } else if instructions_first {
        format!("{instructions}\n\n{task}\n\nJSON:")
    } else {
        format!("{task}\n\n{instructions}")
    }
}

/// What to say to a reply that gave no value. It always leaves a way out other than making a value up.
pub(crate) fn feedback(error: &ExtractError, takes_null: bool) -> String {
    let advice = match error.kind() {
        ExtractErrorKind::Truncated => "Reply again with the whole JSON, compact and with no other text.",
        _ => "Reply again with the corrected JSON only.",
    };
    let way_out = if takes_null { "reply null" } else { "say so" };
    format!(
        "That reply cannot be used:\n{error}\n{advice} Do not make up values: if a required one is not known, {way_out}."
    )
}

/// `text` in a fence that nothing in it can close.
pub(crate) fn quoted(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}\n{text}\n{fence}")
}
