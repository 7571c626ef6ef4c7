//! What each provider accepts.

use crate::constant::{equal, fail};
use crate::error::{Comparison, Unit};
use crate::shape::rule::Test;

/// An API, and whether its strict mode is on.
#[derive(Clone, Copy)]
pub(crate) enum Dialect {
    OpenAi,
    OpenAiStrict,
    Responses,
    ResponsesStrict,
    Anthropic,
    AnthropicStrict,
    Gemini,
    Ollama,
    Mcp,
}

/// A subset of JSON Schema.
#[derive(Clone, Copy)]
pub(super) enum Flavor {
    Plain,
    OpenAiStrict,
    AnthropicStrict,
    Gemini,
    Ollama,
}

impl Dialect {
    /// An enum cannot be a const parameter, so its index stands in.
    #[inline]
    pub const fn from_index(index: u8) -> Self {
        use Dialect::*;
        [OpenAi, OpenAiStrict, Responses, ResponsesStrict, Anthropic, AnthropicStrict, Gemini, Ollama, Mcp]
            [index as usize]
    }

    #[inline]
    pub(super) const fn flavor(self) -> Flavor {
        match self {
            Self::OpenAiStrict | Self::ResponsesStrict => Flavor::OpenAiStrict,
            Self::AnthropicStrict => Flavor::AnthropicStrict,
            Self::Gemini => Flavor::Gemini,
            Self::Ollama => Flavor::Ollama,
            _ => Flavor::Plain,
        }
    }
}

impl Flavor {
    #[inline]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Plain => "JSON Schema",
            Self::OpenAiStrict => "OpenAI's strict mode",
            Self::AnthropicStrict => "Anthropic's strict mode",
            Self::Gemini => "Gemini",
            Self::Ollama => "Ollama",
        }
    }

    #[inline]
    pub const fn is_strict(self) -> bool {
        matches!(self, Self::OpenAiStrict | Self::AnthropicStrict)
    }

    /// Whether the keyword may be sent.
    #[inline]
    pub const fn accepts(self, test: &Test) -> bool {
        match (self, test) {
            (Self::Plain | Self::Ollama, _) | (_, Test::Values(..)) => true,
            (Self::OpenAiStrict, Test::Format(format)) => !equal(format.name(), "uri"),
            (Self::AnthropicStrict, Test::Pattern(pattern)) => pattern.is_basic(),
            (Self::AnthropicStrict | Self::Gemini, Test::Format(_))
            | (Self::OpenAiStrict, Test::Bound(..) | Test::MultipleOf(..) | Test::Pattern(_))
            | (Self::OpenAiStrict | Self::Gemini, Test::Size(.., Unit::Items))
            | (Self::AnthropicStrict, Test::Size(Comparison::AtLeast, 0 | 1, Unit::Items))
            | (Self::Gemini, Test::Bound(Comparison::AtLeast | Comparison::AtMost, _)) => true,
            _ => false,
        }
    }

    /// Whether the model learns of the constraint only from the description.
    #[inline]
    pub const fn describes(self, test: &Test) -> bool {
        match (self, test) {
            (_, Test::Values(..) | Test::Items(_)) => false,
            (Self::Ollama, _) => true,
            _ => !self.accepts(test),
        }
    }
}

/// What providers put limits on.
#[derive(Clone, Copy)]
pub(super) struct Counts {
    pub properties: usize,
    pub optional: usize,
    pub unions: usize,
    pub enum_values: usize,
    /// Bytes of property names, definition names and enum values.
    pub name_bytes: usize,
    pub depth: usize,
    /// The bytes of the largest enum with over 250 values.
    pub large_enum_bytes: usize,
}

impl Counts {
    pub const ZERO: Self = Self {
        properties: 0,
        optional: 0,
        unions: 0,
        enum_values: 0,
        name_bytes: 0,
        depth: 0,
        large_enum_bytes: 0,
    };

    #[inline]
    pub const fn add_enum(&mut self, values: usize, bytes: usize) {
        self.enum_values += values;
        self.name_bytes += bytes;
        if values > 250 && bytes > self.large_enum_bytes {
            self.large_enum_bytes = bytes;
        }
    }

    /// Stops the build if `name`, the last of so many `tools`, passes a limit. OpenAI's limits are for each
    /// schema; `optional` and `unions` are totals for the request so far.
    #[inline]
    pub const fn enforce(&self, flavor: Flavor, name: &str, tools: usize) {
        let limit = match flavor {
            Flavor::OpenAiStrict if self.properties > 5000 => "5000 properties",
            Flavor::OpenAiStrict if self.depth > 10 => "10 levels of nesting",
            Flavor::OpenAiStrict if self.enum_values > 1000 => "1000 enum values",
            Flavor::OpenAiStrict if self.name_bytes > 120_000 => {
                "120,000 characters of names and enum values"
            }
            Flavor::OpenAiStrict if self.large_enum_bytes > 15_000 => {
                "15,000 characters in an enum of over 250 values"
            }
            Flavor::AnthropicStrict if tools > 20 => "20 tools in a request",
            Flavor::AnthropicStrict if self.optional > 24 => "24 optional fields in a request",
            Flavor::AnthropicStrict if self.unions > 16 => "16 unions or nullable values in a request",
            Flavor::Gemini if tools > 512 => "512 tools in a request",
            _ => return,
        };
        let or_plain = if flavor.is_strict() { ", or a constant that is not strict" } else { "" };
        fail(&["`", name, "`: ", flavor.name(), " allows at most ", limit, "; use fewer", or_plain]);
    }
}
