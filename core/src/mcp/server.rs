//! From a request to its reply.

use core::marker::PhantomData;

use super::list::{Catalog, HIDDEN, SHOWN};
use super::request::Action;
use super::response::Body;
use super::{ErrorCode, Failure, Request, Response, Revision};
use crate::json::JsonStr;
use crate::toolbox::{Media, Status};
use crate::{Call, Options, Outcome, Toolbox};

const UNKNOWN_CURSOR: Body<'_> = Body::Failure(Failure::new(ErrorCode::InvalidParams, "unknown cursor"));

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
        crate::toolbox::now(self.respond_async_in(state, context, request, scratch, output))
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
        let Action::Call { name, arguments } = request.action else {
            return self.answer_with(context, request, Outcome::in_buffer(output));
        };
        let call = self.prepare(Call::new_in(name, arguments.text, scratch, output), request);
        Some(self.reply(request, Body::Call(T::call_async(state, call.context(context)).await)))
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
        crate::toolbox::now(self.respond_async(state, context, request))
    }

    /// [`respond`](Self::respond) for any toolbox.
    #[cfg(feature = "alloc")]
    pub async fn respond_async<'s, 'a: 's>(
        &'a self,
        state: T::State<'s>,
        context: &'s T::Context,
        request: &Request<'a>,
    ) -> Option<Response<'a>> {
        let Action::Call { name, arguments } = request.action else { return self.answer(context, request) };
        let call = self.prepare(Call::new(name, arguments.text), request);
        Some(self.reply(request, Body::Call(T::call_async(state, call.context(context)).await)))
    }

    /// Answers without the state, which a running tool may hold. A [call](Request::call) gets an error.
    #[cfg(feature = "alloc")]
    pub fn answer<'a>(&'a self, context: &T::Context, request: &Request<'a>) -> Option<Response<'a>> {
        self.answer_with(context, request, Outcome::on_heap())
    }

    #[inline]
    fn prepare<'s, 'a>(&self, call: Call<'s, 'a>, request: &Request<'_>) -> Call<'s, 'a> {
        let (audio, links) =
            (request.revision >= Revision::V2025_03_26, request.revision >= Revision::V2025_06_18);
        call.options(self.options).media(Media { audio, links })
    }

    #[inline]
    fn reply<'a>(&'a self, request: &Request<'a>, body: Body<'a>) -> Response<'a> {
        Response::new(request, body).from(&self.identity)
    }

    fn answer_with<'a>(
        &'a self,
        context: &T::Context,
        request: &Request<'a>,
        room: Outcome<'a>,
    ) -> Option<Response<'a>> {
        let body = match request.action {
            Action::Ignore | Action::Cancel(_) => return None,
            Action::Fail(failure) => return Some(request.fail(failure)),
            Action::Call { .. } => Body::Failure(Failure::new(ErrorCode::Internal, "no tool can run")),
            Action::Initialize | Action::Discover => Body::Greeting,
            Action::Ping => Body::Pong,
            Action::List { cursor } => self.list(context, request, cursor, room),
        };
        Some(self.reply(request, body))
    }

    fn list<'a>(
        &self,
        context: &T::Context,
        request: &Request<'_>,
        cursor: Option<JsonStr<'_>>,
        mut marks: Outcome<'a>,
    ) -> Body<'a> {
        let catalog = const { Catalog::new(T::MCP_TOOLS, T::NAMES) };
        // A server in a `static` that neither pages nor hides tools then links none of the rest.
        if !T::HIDES_TOOLS && self.page_bytes == usize::MAX {
            return if cursor.is_none() {
                Body::List { page: catalog.whole(), marks: None }
            } else {
                UNKNOWN_CURSOR
            };
        }
        let mark = |index| if T::is_visible(index, context) { SHOWN } else { HIDDEN };
        if T::HIDES_TOOLS
            && !marks.fill(Status::Text, &mut |marks| {
                (0..T::NAMES.len()).for_each(|index| _ = marks.raw(mark(index)))
            })
        {
            return Body::Failure(Failure::REPLY_TOO_LARGE);
        }
        let marks = T::HIDES_TOOLS.then_some(marks);
        let room = self.page_bytes.saturating_sub(self.frame_len(request, &catalog));
        match catalog.page(cursor, room, marks.as_ref().map_or("", Outcome::text)) {
            Some(page) => Body::List { page, marks },
            None => UNKNOWN_CURSOR,
        }
    }

    /// The most that a reply puts around a page's entries.
    fn frame_len(&self, request: &Request<'_>, catalog: &Catalog) -> usize {
        let marks = T::HIDES_TOOLS.then(|| Outcome::in_buffer(&mut []));
        self.reply(request, Body::List { page: catalog.widest_frame, marks }).len()
    }
}
