//! The headers that repeat parts of a stateless request. A gateway may have acted on them, so they must agree
//! with the body.

use std::borrow::Cow;
use std::format;
use std::string::String;
use std::vec::Vec;

use axum::http::HeaderMap;
use base64::prelude::{BASE64_STANDARD, Engine};
use toolschema::RawJson;
use toolschema::json::{JsonStr, Number, Token};
use toolschema::toolbox::Descriptor;

use super::guard::text;
use crate::mcp::{ErrorCode, Failure, Request};

pub(super) const VERSION: &str = "mcp-protocol-version";

/// The arguments that written schemas mark with `x-mcp-header`.
pub(super) struct Mirrors(Vec<Mirror>);

struct Mirror {
    tool: &'static str,
    path: Vec<String>,
    header: String,
}

impl Mirrors {
    pub fn new(tools: &[Descriptor]) -> Self {
        let mut mirrors = Self(Vec::new());
        for tool in tools.iter().filter(|tool| tool.input_schema.contains("x-mcp-header")) {
            if let Ok(schema) = RawJson::parse(tool.input_schema) {
                mirrors.collect(tool.name, schema, &mut Vec::new());
            }
        }
        mirrors
    }

    fn collect(&mut self, tool: &'static str, schema: RawJson<'_>, path: &mut Vec<String>) {
        for (key, property) in schema.get("properties").into_iter().flat_map(RawJson::members) {
            path.push(key.to_cow().into());
            if let Some(name) = property.get("x-mcp-header").and_then(RawJson::as_string) {
                self.0.push(Mirror { tool, path: path.clone(), header: format!("mcp-param-{name}") });
            }
            self.collect(tool, property, path);
            path.pop();
        }
    }

    pub fn check(&self, headers: &HeaderMap, request: &Request<'_>) -> Result<(), Failure> {
        let mismatch = |message| Err(Failure::new(ErrorCode::HeaderMismatch, message));
        let repeats = |name, part: JsonStr<'_>| only(headers, name).is_some_and(|header| part == header);
        let (Some(version), Some(method)) = (request.version(), request.method()) else { return Ok(()) };
        if !repeats(VERSION, version) {
            return mismatch("the MCP-Protocol-Version header must repeat the version in _meta");
        }
        // Another revision may have other headers.
        if version != request.revision().as_str() {
            return Ok(());
        }
        if !repeats("mcp-method", method) {
            return mismatch("the Mcp-Method header must repeat the method");
        }
        let Some((name, arguments)) = request.call() else { return Ok(()) };
        if !decoded(headers, "mcp-name").is_some_and(|header| name == &*header) {
            return mismatch("the Mcp-Name header must repeat the tool's name");
        }
        if !self.0.iter().filter(|mirror| name == mirror.tool).all(|mirror| mirror.agrees(headers, arguments))
        {
            return mismatch("each argument marked x-mcp-header must be repeated in its Mcp-Param header");
        }
        Ok(())
    }
}

impl Mirror {
    fn agrees(&self, headers: &HeaderMap, arguments: RawJson<'_>) -> bool {
        let argument = self.path.iter().try_fold(arguments, |value, key| value.get(key));
        let Some(argument) = argument.filter(|argument| !argument.is_null()) else {
            return !headers.contains_key(&self.header);
        };
        decoded(headers, &self.header).is_some_and(|header| match argument.token() {
            Token::String(string) => string == &*header,
            Token::Number(number) => {
                Number::new(&header).is_some_and(|header| header.compare(number).is_eq())
            }
            _ => argument.as_json() == header,
        })
    }
}

/// The value of a header that came exactly once.
fn only<'h>(headers: &'h HeaderMap, name: &str) -> Option<&'h str> {
    let mut values = headers.get_all(name).into_iter();
    values.next().filter(|value| value.to_str().is_ok() && values.next().is_none()).map(text)
}

fn decoded<'h>(headers: &'h HeaderMap, name: &str) -> Option<Cow<'h, str>> {
    let value = only(headers, name)?;
    match value.strip_prefix("=?base64?").and_then(|value| value.strip_suffix("?=")) {
        Some(encoded) => String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok().map(Cow::Owned),
        None => Some(value.into()),
    }
}
