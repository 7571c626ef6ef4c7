//! The choice of a provider.

use core::fmt;

use super::wire::Wire;
use super::{anthropic, chat, gemini, responses};
use crate::Toolbox;

/// A provider's wire format, and the tools that each request offers. The constants have no tools. The functions
/// take a toolbox's list in that provider's dialect, so the two always agree.
///
/// A program links only the formats and lists that it names. Two values are equal if their formats are.
#[derive(Clone, Copy)]
pub struct Api(pub(super) &'static Wire);

impl Api {
    /// OpenAI's Chat Completions, and the servers that copy it, such as llama.cpp, vLLM and Ollama's `/v1`.
    pub const OPENAI: Self = Self(&chat::OPENAI);
    /// OpenAI's Responses.
    pub const OPENAI_RESPONSES: Self = Self(&responses::WIRE);
    /// Anthropic's Messages.
    pub const ANTHROPIC: Self = Self(&anthropic::WIRE);
    /// Gemini's `generateContent`.
    pub const GEMINI: Self = Self(&gemini::WIRE);
    /// Ollama's own `/api/chat`.
    pub const OLLAMA: Self = Self(&chat::OLLAMA);

    /// [`OPENAI`](Self::OPENAI) with the tools of `T`.
    pub const fn openai<T: Toolbox>() -> Self {
        Self(const { &Wire { tools: T::OPENAI_TOOLS, ..chat::OPENAI } })
    }

    /// [`OPENAI`](Self::OPENAI) with the tools of `T` in strict mode.
    pub const fn openai_strict<T: Toolbox>() -> Self {
        Self(const { &Wire { tools: T::OPENAI_STRICT_TOOLS, ..chat::OPENAI } })
    }

    /// [`OPENAI_RESPONSES`](Self::OPENAI_RESPONSES) with the tools of `T`.
    pub const fn openai_responses<T: Toolbox>() -> Self {
        Self(const { &Wire { tools: T::OPENAI_RESPONSES_TOOLS, ..responses::WIRE } })
    }

    /// [`OPENAI_RESPONSES`](Self::OPENAI_RESPONSES) with the tools of `T` in strict mode.
    pub const fn openai_responses_strict<T: Toolbox>() -> Self {
        Self(const { &Wire { tools: T::OPENAI_RESPONSES_STRICT_TOOLS, ..responses::WIRE } })
    }

    /// [`ANTHROPIC`](Self::ANTHROPIC) with the tools of `T`.
    pub const fn anthropic<T: Toolbox>() -> Self {
        Self(const { &Wire { tools: T::ANTHROPIC_TOOLS, ..anthropic::WIRE } })
    }

    /// [`ANTHROPIC`](Self::ANTHROPIC) with the tools of `T` in strict mode.
    pub const fn anthropic_strict<T: Toolbox>() -> Self {
        Self(const { &Wire { tools: T::ANTHROPIC_STRICT_TOOLS, ..anthropic::WIRE } })
    }

    /// [`GEMINI`](Self::GEMINI) with the tools of `T`.
    pub const fn gemini<T: Toolbox>() -> Self {
        Self(const { &Wire { tools: T::GEMINI_TOOLS, ..gemini::WIRE } })
    }

    /// [`OLLAMA`](Self::OLLAMA) with the tools of `T`.
    pub const fn ollama<T: Toolbox>() -> Self {
        Self(const { &Wire { tools: T::OLLAMA_TOOLS, ..chat::OLLAMA } })
    }
}

impl PartialEq for Api {
    fn eq(&self, other: &Self) -> bool {
        self.0.name == other.0.name
    }
}

impl Eq for Api {}

impl fmt::Debug for Api {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name)
    }
}
