//! The items that make up an assistant's turn. The APIs spell them differently but never in conflict, so one
//! reader serves all.

use crate::json::{Fault, JsonStr, Piece, RawJson, Walk};

/// Anthropic takes only an object as a call's `input`, so streamed arguments that are not one go in this.
const INVALID_INPUT: &str = r#"{"INVALID_JSON":"#;

/// A model's request to run a tool.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ToolCall<'a> {
    /// What the result must quote. Gemini and Ollama may send none.
    pub id: Option<JsonStr<'a>>,
    /// The tool's name.
    pub name: JsonStr<'a>,
    /// The text of the arguments, whether they came as an object or inside a string. It may be blank or not JSON.
    pub arguments: JsonStr<'a>,
}

/// The calls of a [`Response`](super::Response), in order.
#[derive(Clone, Debug)]
pub struct Calls<'a> {
    /// Kept from the reading of the body, since most replies have only one.
    pub(super) first: Option<ToolCall<'a>>,
    /// Stands after the block of the call before.
    pub(super) later: Walk<'a>,
    pub(super) left: usize,
}

impl<'a> Iterator for Calls<'a> {
    type Item = ToolCall<'a>;

    #[inline]
    fn next(&mut self) -> Option<ToolCall<'a>> {
        self.left = self.left.checked_sub(1)?;
        self.first.take().or_else(|| next_call(&mut self.later))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl ExactSizeIterator for Calls<'_> {}

fn next_call<'a>(blocks: &mut Walk<'a>) -> Option<ToolCall<'a>> {
    while blocks.0.next_item(false).ok()? {
        let mut block = Block::default();
        blocks.read_or_skip(|walk| block.read(walk)).ok()?;
        if let Some(call) = block.call() {
            return Some(call);
        }
    }
    None
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Filling {
    Nothing,
    Space,
    Words,
}

/// A content block, a part, an output item or an entry of `tool_calls`.
#[derive(Default)]
pub(super) struct Block<'a> {
    kind: Option<JsonStr<'a>>,
    status: Option<JsonStr<'a>>,
    id: Option<JsonStr<'a>>,
    call_id: Option<JsonStr<'a>>,
    name: Option<JsonStr<'a>>,
    arguments: Option<JsonStr<'a>>,
    text: Option<JsonStr<'a>>,
    /// The blocks inside a `message` item.
    content: &'a str,
    has_function: bool,
    is_thought: bool,
    is_signed: bool,
}

impl<'a> Block<'a> {
    pub fn read(&mut self, walk: &mut Walk<'a>) -> Result<(), Fault> {
        walk.object(|walk, key| match key {
            "type" => walk.string(&mut self.kind),
            "status" => walk.string(&mut self.status),
            "call_id" => walk.string(&mut self.call_id),
            "text" | "refusal" => walk.string(&mut self.text),
            "thought" => walk.raw().map(|value| self.is_thought = value.as_json() == "true"),
            "thoughtSignature" => walk.raw().map(|value| self.is_signed = !value.is_null()),
            "content" => walk.raw().map(|value| self.content = value.as_json()),
            "function" | "functionCall" | "custom" => walk
                .object(|walk, key| self.read_function(walk, key))
                .map(|function| self.has_function |= !function.is_empty()),
            _ => self.read_function(walk, key),
        })
        .map(drop)
    }

    fn read_function(&mut self, walk: &mut Walk<'a>, key: &str) -> Result<(), Fault> {
        match key {
            "id" => walk.string(&mut self.id),
            "name" => walk.string(&mut self.name),
            "arguments" | "input" | "args" if walk.0.peek() == b'"' => walk.string(&mut self.arguments),
            "arguments" | "input" | "args" => {
                walk.raw().map(|value| self.arguments = Some(arguments_in(value)))
            }
            _ => Ok(()),
        }
    }

    #[inline]
    fn is(&self, kind: &str) -> bool {
        self.kind.is_some_and(|own| own == kind)
    }

    #[inline]
    pub fn call(&self) -> Option<ToolCall<'a>> {
        (self.has_function || self.is("tool_use") || self.is("function_call")).then(|| ToolCall {
            id: self.call_id.or(self.id),
            name: self.name.unwrap_or_default(),
            arguments: self.arguments.filter(|text| text.raw() != "null").unwrap_or_default(),
        })
    }

    pub fn is_incomplete(&self) -> bool {
        self.status.is_some_and(|status| status == "incomplete")
    }

    /// What a block of plain text holds. One with a signature counts for more than its text.
    #[inline]
    pub fn filling(&self) -> Option<Filling> {
        let is_plain = !self.is_signed && !self.has_function && (self.kind.is_none() || self.is("text"));
        let mut text = self.text.filter(|_| is_plain)?;
        let is_space = |piece| match piece {
            Piece::Text(run) => run.trim_ascii_start().is_empty(),
            Piece::Char(letter) => letter.is_ascii_whitespace(),
        };
        Some(match text.raw() {
            "" => Filling::Nothing,
            _ if core::iter::from_fn(|| text.next_piece()).all(is_space) => Filling::Space,
            _ => Filling::Words,
        })
    }

    pub fn is_refusal(&self) -> bool {
        let mut refused = false;
        self.for_each_part(&mut |part| refused |= part.is("refusal"));
        refused
    }

    /// Hands over what is meant for the user, which thinking and the results of the provider's own tools are not.
    pub fn for_each_text(&self, take: &mut dyn FnMut(JsonStr<'a>)) {
        self.for_each_part(&mut |part| {
            if let Some(text) = part.text
                && !part.is_thought
                && (part.kind.is_none() || part.is("text") || part.is("output_text") || part.is("refusal"))
            {
                take(text);
            }
        });
    }

    #[inline]
    fn for_each_part(&self, take: &mut dyn FnMut(&Block<'a>)) {
        if self.is("message") { _ = for_each_block(&mut Walk::new(self.content), take) } else { take(self) }
    }
}

/// Reads an array of blocks, and returns its text.
pub(super) fn for_each_block<'a>(
    walk: &mut Walk<'a>,
    take: &mut dyn FnMut(&Block<'a>),
) -> Result<&'a str, Fault> {
    walk.array(|walk, _| {
        let mut block = Block::default();
        block.read(walk).map(|()| take(&block))
    })
}

fn arguments_in(value: RawJson<'_>) -> JsonStr<'_> {
    if value.as_json().starts_with(INVALID_INPUT)
        && let mut members = value.members()
        && let (Some((_, text)), None) = (members.next(), members.next())
        && let Some(text) = text.as_string()
    {
        return text;
    }
    JsonStr::verbatim(value.as_json())
}
