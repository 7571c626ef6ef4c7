//! From a request to its reply.

use core::marker::PhantomData;

use super::envelope::Member;
use super::failure::Refusal;
use super::list::{Catalog, HIDDEN, Page, SHOWN};
use super::request::Action;
use super::{ErrorCode, Failure, Request, Response, Revision};
use crate::error::Paper;
use crate::json::{JsonStr, RawJson};
use crate::toolbox::{Media, Store, Text};
use crate::{Call, Options, Toolbox};

/// What a server says of itself.
#[derive(Clone, Copy, Debug)]
pub(super) struct Identity {
    pub name: &'static str,
    pub version: &'static str,
    pub instructions: &'static str,
}

impl Identity {
    pub const NONE: Self = Self { name: "", version: "", instructions: "" };
}

/// Serves the toolbox `T`. It holds only settings, so it can be a `static`.
///
/// Each way to respond returns `None` for a message that gets no reply.
pub struct Server<T> {
    identity: Identity,
    page_bytes: usize,
    options: Options,
    toolbox: PhantomData<fn() -> T>,
}

impl<T: Toolbox> Server<T> {
    /// A server that gives clients this name and version.
    pub const fn new(name: &'static str, version: &'static str) -> Self {
        let identity = Identity { name, version, instructions: "" };
        Self { identity, page_bytes: usize::MAX, options: Options::LENIENT, toolbox: PhantomData }
    }

    /// Tells the model how to use the tools together.
    pub const fn instructions(mut self, instructions: &'static str) -> Self {
        self.identity.instructions = instructions;
        self
    }

    /// Splits the tool list into pages whose whole replies take at most `bytes`. A tool that is longer than that
    /// gets a page to itself.
    pub const fn page_bytes(mut self, bytes: usize) -> Self {
        self.page_bytes = bytes;
        self
    }

    /// Replaces [`Options::LENIENT`] for arguments.
    pub const fn options(mut self, options: Options) -> Self {
        self.options = options;
        self
    }

    /// Answers without a heap. The buffers are those of [`Call::new_in`]; a toolbox that hides tools also needs a
    /// byte of `output` for each tool.
    ///
    /// Using this on a toolbox with an async handler is a compile error.
    #[inline]
    pub fn respond_in<'s, 'a: 's>(
        &'a self,
        state: T::State<'s>,
        context: &'s T::Context,
        request: &Request<'a>,
        scratch: &'s mut [u8],
        output: &'a mut [u8],
    ) -> Option<Response<'a>> {
        const { assert!(!T::IS_ASYNC, "this toolbox has an async handler; use `respond_async_in`") };
        self.respond_with(state, context, request, scratch, Store::new(output))
    }

    /// [`respond_in`](Self::respond_in) for any toolbox.
    pub async fn respond_async_in<'s, 'a: 's>(
        &'a self,
        state: T::State<'s>,
        context: &'s T::Context,
        request: &Request<'a>,
        scratch: &'s mut [u8],
        output: &'a mut [u8],
    ) -> Option<Response<'a>> {
        self.respond_async_with(state, context, request, scratch, Store::new(output)).await
    }

    /// Answers with memory from the heap.
    ///
    /// Using this on a toolbox with an async handler is a compile error.
    #[cfg(feature = "alloc")]
    pub fn respond<'s, 'a: 's>(
        &'a self,
        state: T::State<'s>,
        context: &'s T::Context,
        request: &Request<'a>,
    ) -> Option<Response<'a>> {
        const { assert!(!T::IS_ASYNC, "this toolbox has an async handler; use `respond_async`") };
        self.respond_with(state, context, request, &mut [], Store::HEAP)
    }

    /// [`respond`](Self::respond) for any toolbox.
    #[cfg(feature = "alloc")]
    pub async fn respond_async<'s, 'a: 's>(
        &'a self,
        state: T::State<'s>,
        context: &'s T::Context,
        request: &Request<'a>,
    ) -> Option<Response<'a>> {
        self.respond_async_with(state, context, request, &mut [], Store::HEAP).await
    }

    /// Answers without the state, which a running tool may hold. A [call](Request::call) gets an error.
    #[cfg(feature = "alloc")]
    pub fn answer<'a>(&'a self, context: &T::Context, request: &Request<'a>) -> Option<Response<'a>> {
        let mut response = self.begin(request)?;
        self.answer_with(context, request, Store::HEAP, &mut response);
        Some(response)
    }

    #[inline(never)]
    fn respond_with<'s, 'a: 's>(
        &'a self,
        state: T::State<'s>,
        context: &'s T::Context,
        request: &Request<'a>,
        scratch: &'s mut [u8],
        store: Store<'a>,
    ) -> Option<Response<'a>> {
        let mut response = self.begin(request)?;
        match request.call() {
            Some(call) => {
                response.tell(T::call(state, self.prepare(call, request, scratch, store).context(context)))
            }
            None => self.answer_with(context, request, store, &mut response),
        }
        Some(response)
    }

    async fn respond_async_with<'s, 'a: 's>(
        &'a self,
        state: T::State<'s>,
        context: &'s T::Context,
        request: &Request<'a>,
        scratch: &'s mut [u8],
        store: Store<'a>,
    ) -> Option<Response<'a>> {
        let mut response = self.begin(request)?;
        match request.call() {
            Some(call) => {
                let call = self.prepare(call, request, scratch, store).context(context);
                response.tell(T::call_async(state, call).await);
            }
            None => self.answer_with(context, request, store, &mut response),
        }
        Some(response)
    }

    /// An empty result, if the request gets a reply.
    #[inline]
    fn begin<'a>(&'a self, request: &Request<'a>) -> Option<Response<'a>> {
        let is_answered = !matches!(request.action, Ok(Action::Ignore | Action::Cancel));
        is_answered.then(|| Response::new(request, &self.identity))
    }

    #[inline]
    fn prepare<'s, 'a>(
        &self,
        (name, arguments): (JsonStr<'s>, RawJson<'s>),
        request: &Request<'_>,
        scratch: &'s mut [u8],
        store: Store<'a>,
    ) -> Call<'s, 'a> {
        let (audio, links) =
            (request.revision >= Revision::V2025_03_26, request.revision >= Revision::V2025_06_18);
        Call::with(name, arguments.text, scratch, store).options(self.options).media(Media { audio, links })
    }

    /// Completes the reply without running a tool.
    #[inline(never)]
    fn answer_with<'a>(
        &self,
        context: &T::Context,
        request: &Request<'a>,
        store: Store<'a>,
        response: &mut Response<'a>,
    ) {
        response.fail(match request.action {
            Ok(Action::Ping | Action::Ignore | Action::Cancel) => return,
            Ok(Action::Initialize | Action::Discover) => return response.greet(request.revision),
            Ok(Action::List) => match self.page(context, request, store) {
                Ok((page, marks)) => return response.list(page, marks),
                Err(failure) => failure,
            },
            Ok(Action::Call) => Failure::new(ErrorCode::Internal, "no tool can run"),
            Err(failure) => failure,
        });
    }

    /// The page that is asked for and, if tools are hidden, a mark for each tool.
    fn page<'a>(
        &self,
        context: &T::Context,
        request: &Request<'_>,
        mut store: Store<'a>,
    ) -> Result<(Page, Option<Text<'a>>), Failure> {
        let catalog = const { Catalog::new(T::MCP_TOOLS, T::NAMES) };
        // A server in a `static` that neither pages nor hides tools then links none of the rest.
        if !T::HIDES_TOOLS && self.page_bytes == usize::MAX {
            let has_cursor = request.envelope.given(Member::Cursor).is_some();
            return if has_cursor { Err(Refusal::UnknownCursor.into()) } else { Ok((catalog.whole, None)) };
        }
        if T::HIDES_TOOLS {
            (0..T::NAMES.len())
                .for_each(|index| store.put(if T::is_visible(index, context) { SHOWN } else { HIDDEN }));
        }
        if store.is_clipped() {
            return Err(Failure::REPLY_TOO_LARGE);
        }
        let marks = store.into_text();
        let mut frame = Response::new(request, &self.identity);
        frame.list(catalog.widest_frame, T::HIDES_TOOLS.then_some(Text::Borrowed("")));
        let page =
            catalog.page(request.cursor(), self.page_bytes.saturating_sub(frame.len()), marks.as_str());
        Ok((page.ok_or(Refusal::UnknownCursor)?, T::HIDES_TOOLS.then_some(marks)))
    }
}
