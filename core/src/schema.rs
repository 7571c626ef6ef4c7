//! The traits whose constants hold the rendered text.

use core::marker::PhantomData;

use crate::render::{Dialect, Job, Source, Spec, fitted};
use crate::shape::Shape;

/// A type with a JSON Schema. Declare one with [`impl_tool!`](crate::impl_tool), or by hand with the
/// [builder](crate::shape).
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no JSON Schema",
    label = "not a type that toolschema knows",
    note = "declare it with `impl_tool!`, or give the field `#[schema(parse)]`, `#[schema(with = Adapter)]` or `#[schema(skip)]`",
    note = "`String` and `Vec` need the `alloc` feature, `HashMap` and `PathBuf` need `std`, and types of `heapless`, `uuid`, `chrono`, `rust_decimal` and `serde_json` need the feature of that name"
)]
pub trait Schema {
    /// The fragments that everything else is rendered from.
    const SHAPE: &'static Shape;

    /// The JSON Schema (2020-12), minified, in declaration order.
    const SCHEMA: &'static str = fitted::<SchemaOf<Self>>();
}

/// A type as the arguments of a tool, or as the form of a reply. Every [`Schema`] has these constants, and
/// each is rendered only if it is used; using one that cannot be rendered is a compile error that says why.
///
/// Each `*_TOOL` is one whole entry of that API's tool list.
pub trait Tool: Schema {
    /// The type's name in snake case, unless `#[schema(name = "..")]` sets one.
    const NAME: &'static str = fitted::<NameOf<Self>>();
    /// The type's doc comment.
    const DESCRIPTION: &'static str = fitted::<DescriptionOf<Self>>();

    /// For OpenAI's Chat Completions and the servers that copy it.
    const OPENAI_TOOL: &'static str = fitted::<ToolOf<Self, { Dialect::OpenAi as u8 }>>();
    /// For Chat Completions in strict mode.
    const OPENAI_STRICT_TOOL: &'static str = fitted::<ToolOf<Self, { Dialect::OpenAiStrict as u8 }>>();
    /// For OpenAI's Responses.
    const OPENAI_RESPONSES_TOOL: &'static str = fitted::<ToolOf<Self, { Dialect::Responses as u8 }>>();
    /// For Responses in strict mode.
    const OPENAI_RESPONSES_STRICT_TOOL: &'static str =
        fitted::<ToolOf<Self, { Dialect::ResponsesStrict as u8 }>>();
    /// For Anthropic's Messages.
    const ANTHROPIC_TOOL: &'static str = fitted::<ToolOf<Self, { Dialect::Anthropic as u8 }>>();
    /// For Messages in strict mode.
    const ANTHROPIC_STRICT_TOOL: &'static str = fitted::<ToolOf<Self, { Dialect::AnthropicStrict as u8 }>>();
    /// For Gemini's `generateContent`: a `functionDeclarations` object with this one function.
    const GEMINI_TOOL: &'static str = fitted::<ToolOf<Self, { Dialect::Gemini as u8 }>>();
    /// For Ollama, with constraints repeated in descriptions because it drops them.
    const OLLAMA_TOOL: &'static str = fitted::<ToolOf<Self, { Dialect::Ollama as u8 }>>();
    /// For MCP's `tools/list`.
    const MCP_TOOL: &'static str = fitted::<ToolOf<Self, { Dialect::Mcp as u8 }>>();

    /// The value of `response_format` in Chat Completions.
    const OPENAI_FORMAT: &'static str = fitted::<FormatOf<Self, { Dialect::OpenAiStrict as u8 }>>();
    /// The value of `text.format` in Responses.
    const OPENAI_RESPONSES_FORMAT: &'static str =
        fitted::<FormatOf<Self, { Dialect::ResponsesStrict as u8 }>>();
    /// The value of `output_config.format` in Messages.
    const ANTHROPIC_FORMAT: &'static str = fitted::<FormatOf<Self, { Dialect::AnthropicStrict as u8 }>>();
    /// A value for `generationConfig` in `generateContent`.
    const GEMINI_FORMAT: &'static str = fitted::<FormatOf<Self, { Dialect::Gemini as u8 }>>();
}

impl<T: Schema + ?Sized> Tool for T {}

macro_rules! sources {
    ($($name:ident $(<$dialect:ident>)? = $job:expr;)*) => {$(
        pub(crate) struct $name<T: ?Sized $(, const $dialect: u8)?>(PhantomData<T>);

        impl<T: Schema + ?Sized $(, const $dialect: u8)?> Source for $name<T $(, $dialect)?> {
            const JOB: Job = $job;
        }
    )*};
}

sources! {
    SchemaOf = Job::Schema(T::SHAPE);
    NameOf = Job::Name(Spec::of_type(T::SHAPE));
    DescriptionOf = Job::Descriptions(&[Spec::of_type(T::SHAPE)]);
    KeysOf = Job::Keys(T::SHAPE);
    ToolOf<D> = Job::Tool(Spec::of_type(T::SHAPE), Dialect::from_index(D));
    FormatOf<D> = Job::Format(Spec::of_type(T::SHAPE), Dialect::from_index(D));
}
