//! Functions as tools: const lists for every provider, and dispatch by name.

mod call;
pub(crate) mod handler;
mod outcome;
pub(crate) mod parts;
mod respond;

use core::marker::PhantomData;
use core::task::{Context, Poll, Waker};

pub use call::{Call, Job};
pub(crate) use outcome::{Media, Output};
pub use outcome::{Outcome, Status};
pub use parts::Descriptor;
#[cfg(feature = "serde-json-core")]
pub use respond::Serialized;
pub use respond::{ErrorMapper, Reply, Respond};

use crate::error::{ErrorKind, Expected, Found, Problem, Report};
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
        now(Self::call_async(state, call))
    }

    /// [`call`](Self::call) for any toolbox. The future is `Send` if the handlers' futures, the state and the
    /// context are.
    #[inline]
    async fn call_async<'a, 'b>(state: Self::State<'a>, call: Call<'a, 'b, Self::Context>) -> Outcome<'b> {
        let Call { name, arguments, context, options, scratch, mut outcome } = call;
        let Some(index) = Self::find(name, context) else {
            let visible = &|index| !Self::HIDES_TOOLS || Self::is_visible(index, context);
            unknown_tool(name, Self::NAMES, visible, &mut outcome);
            return outcome;
        };
        #[cfg(feature = "alloc")]
        let (mut heap, mut spare);
        let scratch = match scratch {
            Some(scratch) => scratch,
            #[cfg(feature = "alloc")]
            None => {
                (heap, spare) = (crate::Options::scratch_for(arguments), [0; 64]);
                // A borrowed field's default may have escapes even if the arguments have none.
                if heap.len() < spare.len() { &mut spare[..] } else { &mut heap[..] }
            }
            #[cfg(not(feature = "alloc"))]
            None => &mut [],
        };
        let tool = Self::NAMES.get(index).copied().unwrap_or_default();
        let mut job = Job::new(tool, arguments, options, scratch, outcome);
        Self::dispatch(index, state, context, &mut job).await;
        job.into_outcome()
    }
}

/// The result of a future that has nothing to wait for.
#[inline]
pub(crate) fn now<T>(future: impl Future<Output = T>) -> T {
    match core::pin::pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(value) => value,
        Poll::Pending => unreachable!(),
    }
}

/// Offers the tools that this caller may see.
#[cold]
fn unknown_tool(
    name: crate::json::JsonStr<'_>,
    names: &[&str],
    visible: &dyn Fn(usize) -> bool,
    outcome: &mut Outcome<'_>,
) {
    const OFFERED: usize = if crate::SMALL { 8 } else { 256 };
    let (mut offered, mut count) = ([""; OFFERED], 0);
    for (place, (_, name)) in
        offered.iter_mut().zip(names.iter().enumerate().filter(|(index, _)| visible(*index)))
    {
        (*place, count) = (name, count + 1);
    }
    let offered = offered.get(..count).unwrap_or_default();
    let expected = if count < OFFERED { Expected::Names(&offered) } else { Expected::Nothing };
    outcome.problem(&Problem { kind: ErrorKind::UnknownTool, path: "", expected, found: Found::Text(name) });
    outcome.status = Status::UnknownTool;
}

struct List<T, const D: u8>(PhantomData<T>);

impl<T: Toolbox, const D: u8> Source for List<T, D> {
    const JOB: render::Job = render::Job::Tools(T::SPECS, Dialect::from_index(D));
}
