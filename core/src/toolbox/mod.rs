//! Functions as tools: const lists for every provider, and dispatch by name.

mod call;
pub(crate) mod handler;
mod outcome;
pub(crate) mod parts;
mod respond;
mod store;

use core::marker::PhantomData;
use core::task::{Context, Poll, Waker};

pub use call::{Call, Job};
pub(crate) use outcome::Output;
pub use outcome::{Outcome, Status};
pub use parts::Descriptor;
pub(crate) use respond::Media;
#[cfg(feature = "serde-json-core")]
pub use respond::Serialized;
pub use respond::{ErrorMapper, Reply, Respond};
pub(crate) use store::{Store, Text};

use crate::decode::Scratch;
use crate::render::{self, Dialect, Source, Spec, fitted};

/// A set of tools, declared with [`toolbox!`](crate::toolbox!).
///
/// Each `*_TOOLS` is the JSON array for that API's `tools`, rendered only if it is used.
// The futures must be `Send` exactly when the handlers' are, which a bound would prevent.
#[allow(async_fn_in_trait)]
pub trait Toolbox: Sized + 'static {
    /// The `S` of the state, or `()`.
    type Data: 'static;
    /// What a call is given: `&S`, `&mut S` or `()`.
    type State<'s>;
    /// What each call knows of its caller, or `()`.
    type Context: 'static;

    #[doc(hidden)]
    const SPECS: &'static [Spec];
    /// The tools' names, in order.
    const NAMES: &'static [&'static str];
    /// The tools, in order.
    const TOOLS: &'static [Descriptor];
    /// Whether any handler is async.
    const IS_ASYNC: bool;
    /// Whether a `visible` hook makes the list depend on the context.
    const HIDES_TOOLS: bool;

    /// For OpenAI's Chat Completions and the servers that copy it.
    const OPENAI_TOOLS: &'static str = fitted::<List<Self, { Dialect::OpenAi as u8 }>>();
    /// For Chat Completions in strict mode.
    const OPENAI_STRICT_TOOLS: &'static str = fitted::<List<Self, { Dialect::OpenAiStrict as u8 }>>();
    /// For OpenAI's Responses.
    const OPENAI_RESPONSES_TOOLS: &'static str = fitted::<List<Self, { Dialect::Responses as u8 }>>();
    /// For Responses in strict mode.
    const OPENAI_RESPONSES_STRICT_TOOLS: &'static str =
        fitted::<List<Self, { Dialect::ResponsesStrict as u8 }>>();
    /// For Anthropic's Messages.
    const ANTHROPIC_TOOLS: &'static str = fitted::<List<Self, { Dialect::Anthropic as u8 }>>();
    /// For Messages in strict mode, within the budgets for one request.
    const ANTHROPIC_STRICT_TOOLS: &'static str = fitted::<List<Self, { Dialect::AnthropicStrict as u8 }>>();
    /// For Gemini's `generateContent`.
    const GEMINI_TOOLS: &'static str = fitted::<List<Self, { Dialect::Gemini as u8 }>>();
    /// For Ollama.
    const OLLAMA_TOOLS: &'static str = fitted::<List<Self, { Dialect::Ollama as u8 }>>();
    /// For MCP's `tools/list`, with output schemas.
    const MCP_TOOLS: &'static str = fitted::<List<Self, { Dialect::Mcp as u8 }>>();

    /// The state for one call, from data that the caller has to itself.
    fn lend(data: &mut Self::Data) -> Self::State<'_>;

    /// The state for one of many calls at once; `None` if handlers need `&mut`.
    fn share(data: &Self::Data) -> Option<Self::State<'_>>;

    /// Whether the tool at `index` exists for this caller.
    fn is_visible(index: usize, context: &Self::Context) -> bool;

    // A lifetime that appeared only in `State` would be early-bound, and then rustc cannot prove the future `Send`.
    #[doc(hidden)]
    async fn dispatch<'s>(
        index: usize,
        state: Self::State<'s>,
        context: &'s Self::Context,
        job: &mut Job<'_, '_>,
    );

    /// The index of the visible tool called `name`.
    #[inline]
    fn find(name: crate::json::JsonStr<'_>, context: &Self::Context) -> Option<usize> {
        Self::NAMES
            .iter()
            .position(|known| name == *known)
            .filter(|&index| !Self::HIDES_TOOLS || Self::is_visible(index, context))
    }

    /// Decodes the arguments and runs the tool. Whatever happens, the outcome is text for the model.
    ///
    /// Using this on a toolbox with an async handler is a compile error.
    #[inline]
    fn call<'a, 'b>(state: Self::State<'a>, call: Call<'a, 'b, Self::Context>) -> Outcome<'b> {
        const { assert!(!Self::IS_ASYNC, "this toolbox has an async handler; use `call_async`") };
        // Polling `call_async` would keep the job inside a future, at a cost in copies and flash.
        let mut spare = Scratch::default();
        let Call { context, mut job } = call;
        if let Some(index) = job.open::<Self>(context, &mut spare) {
            now(Self::dispatch(index, state, context, &mut job));
        }
        job.into_outcome()
    }

    /// [`call`](Self::call) for any toolbox. The future is `Send` if the handlers' futures, the state and the
    /// context are.
    #[inline]
    async fn call_async<'a, 'b>(state: Self::State<'a>, call: Call<'a, 'b, Self::Context>) -> Outcome<'b> {
        let mut spare = Scratch::default();
        let Call { context, mut job } = call;
        if let Some(index) = job.open::<Self>(context, &mut spare) {
            Self::dispatch(index, state, context, &mut job).await;
        }
        job.into_outcome()
    }
}

/// The result of a future that has nothing to wait for.
#[inline]
fn now<T>(future: impl Future<Output = T>) -> T {
    match core::pin::pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(value) => value,
        Poll::Pending => unreachable!(),
    }
}

struct List<T, const D: u8>(PhantomData<T>);

impl<T: Toolbox, const D: u8> Source for List<T, D> {
    const JOB: render::Job = render::Job::Tools(T::SPECS, Dialect::from_index(D));
}
