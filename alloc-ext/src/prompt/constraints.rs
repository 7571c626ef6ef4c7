//! A schema's constraints in few words.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;

use crate::Value;

/// Keywords with no short wording. They are shown as JSON, so that a model is told all that is enforced.
pub(super) const VERBATIM: [&str; 14] = [
    "not",
    "if",
    "then",
    "else",
    "contains",
    "minContains",
    "maxContains",
    "patternProperties",
    "propertyNames",
    "dependentRequired",
    "dependentSchemas",
    "dependencies",
    "unevaluatedItems",
    "$dynamicRef",
];

/// One phrase for each constraint of `schema` itself.
pub(super) fn phrases(schema: &Value) -> Vec<String> {
    let mut phrases = Vec::new();
    if let Some(values @ [_, _, ..]) = schema["enum"].as_array() {
        phrases
            .push(format!("one of {}", values.iter().map(Value::to_string).collect::<Vec<_>>().join(", ")));
    }
    phrases.extend(schema["format"].as_str().map(format));
    let bounds = [
        ("minimum", "maximum", ""),
        ("minLength", "maxLength", " character"),
        ("minItems", "maxItems", " item"),
        ("minProperties", "maxProperties", " key"),
    ];
    phrases.extend(
        bounds.into_iter().filter_map(|(min, max, unit)| range(schema.get(min), schema.get(max), unit)),
    );
    let leads = [
        ("exclusiveMinimum", "more than"),
        ("exclusiveMaximum", "less than"),
        ("multipleOf", "a multiple of"),
        ("default", "default"),
    ];
    phrases.extend(
        leads.into_iter().filter_map(|(keyword, lead)| Some(format!("{lead} {}", schema.get(keyword)?))),
    );
    phrases.extend(
        schema["pattern"]
            .as_str()
            .map(|pattern| format!("matching /{}/", pattern.replace('\n', "\\n").replace('\r', "\\r"))),
    );
    if schema["uniqueItems"] == true {
        phrases.push("no repeats".into());
    }
    phrases
        .extend(schema["examples"].as_array().into_iter().flatten().map(|example| format!("e.g. {example}")));
    phrases.extend(
        VERBATIM.into_iter().filter_map(|keyword| Some(format!("{keyword}: {}", schema.get(keyword)?))),
    );
    phrases
}

/// Layouts rather than sample values, which a model would copy.
fn format(name: &str) -> String {
    match name {
        "date" => "YYYY-MM-DD".into(),
        "time" => "hh:mm:ss with Z or an offset".into(),
        "date-time" => "YYYY-MM-DDThh:mm:ss with Z or an offset".into(),
        "duration" => "ISO 8601 duration, with no fraction or skipped unit".into(),
        other => one_line(other),
    }
}

fn range(min: Option<&Value>, max: Option<&Value>, unit: &str) -> Option<String> {
    let plural = if unit.is_empty() || *max.or(min)? == 1 { "" } else { "s" };
    Some(match (min, max) {
        (Some(min), Some(max)) if min == max => format!("exactly {min}{unit}{plural}"),
        (Some(min), Some(max)) => format!("{min} to {max}{unit}{plural}"),
        (Some(min), None) => format!("at least {min}{unit}{plural}"),
        (None, max) => format!("at most {}{unit}{plural}", max?),
    })
}

/// `text` without line breaks, so that it cannot leave its comment.
pub(super) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
