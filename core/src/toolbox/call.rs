//! A call on its way to a handler.

use core::fmt::Display;

use super::{ErrorMapper, Media, Outcome, Output, Reply, Respond, Status};
use crate::json::JsonStr;
use crate::render::is_object;
use crate::{Decode, Options};

/// A model's request to run a tool, and the memory to do it in.
pub struct Call<'a, 'b, C = ()> {
    pub(super) name: JsonStr<'a>,
    pub(super) arguments: &'a str,
    pub(super) context: &'a C,
    pub(super) options: Options,
    pub(super) scratch: Option<&'a mut [u8]>,
    pub(super) outcome: Outcome<'b>,
}

#[cfg(feature = "alloc")]
impl<'a> Call<'a, 'static> {
    /// A call that takes memory from the heap. Blank arguments mean `{}`.
    #[inline]
    pub fn new(name: impl Into<JsonStr<'a>>, arguments: &'a str) -> Self {
        Self {
            name: name.into(),
            arguments,
            context: &(),
            options: Options::LENIENT,
            scratch: None,
            outcome: Outcome::on_heap(),
        }
    }
}

impl<'a, 'b> Call<'a, 'b> {
    /// A call without a heap. `scratch` holds borrowed strings that have escapes, and JSON sent inside a
    /// string; `output` holds the result or the errors.
    #[inline]
    pub fn new_in(
        name: impl Into<JsonStr<'a>>,
        arguments: &'a str,
        scratch: &'a mut [u8],
        output: &'b mut [u8],
    ) -> Self {
        let outcome = Outcome::in_buffer(output);
        Self {
            name: name.into(),
            arguments,
            context: &(),
            options: Options::LENIENT,
            scratch: Some(scratch),
            outcome,
        }
    }
}

impl<'a, 'b, C> Call<'a, 'b, C> {
    /// The name of the tool that was asked for.
    #[inline]
    pub fn name(&self) -> JsonStr<'a> {
        self.name
    }

    /// The text of the arguments, not yet checked.
    #[inline]
    pub fn arguments(&self) -> &'a str {
        self.arguments
    }

    /// Says who is calling, for a toolbox with a context.
    #[inline]
    pub fn context<D>(self, context: &'a D) -> Call<'a, 'b, D> {
        let Self { name, arguments, options, scratch, outcome, .. } = self;
        Call { name, arguments, context, options, scratch, outcome }
    }

    /// Checks the call without running its handler, as before asking a person to approve it. A sound call gets an
    /// empty [`Status::Text`], and any other the errors that it would get.
    #[inline]
    pub fn dry_run(mut self) -> Self {
        self.outcome.is_dry_run = true;
        self
    }

    /// Replaces [`Options::LENIENT`].
    #[inline]
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    #[inline]
    #[cfg_attr(not(feature = "mcp"), allow(dead_code))]
    pub(crate) fn media(mut self, media: Media) -> Self {
        self.outcome.media = media;
        self
    }
}

impl<C> core::fmt::Debug for Call<'_, '_, C> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Call")
            .field("name", &self.name.raw())
            .field("arguments", &self.arguments)
            .finish_non_exhaustive()
    }
}

/// A call whose tool has been found.
#[doc(hidden)]
pub struct Job<'a, 'b> {
    arguments: &'a str,
    options: Options,
    scratch: &'a mut [u8],
    reply: Reply<'b>,
}

impl<'a, 'b> Job<'a, 'b> {
    #[inline]
    pub(super) fn new(
        tool: &'static str,
        arguments: &'a str,
        options: Options,
        scratch: &'a mut [u8],
        outcome: Outcome<'b>,
    ) -> Self {
        let arguments = if arguments.trim_ascii_start().is_empty() { "{}" } else { arguments };
        Self { arguments, options, scratch, reply: Reply { outcome, tool, mapper: None } }
    }

    #[inline]
    pub(super) fn into_outcome(self) -> Outcome<'b> {
        self.reply.outcome
    }

    #[inline]
    pub(super) fn decode<T: Decode<'a>>(&mut self) -> Option<T> {
        let scratch = core::mem::take(&mut self.scratch);
        self.options.decode(self.arguments, scratch, &mut self.reply.outcome).ok().filter(|_| self.may_run())
    }

    shared! {
        /// Ends a dry run, whose arguments have just passed.
        fn may_run(&mut self) -> bool {
            let outcome = &mut self.reply.outcome;
            if outcome.is_dry_run {
                outcome.status = Status::Text;
            }
            !outcome.is_dry_run
        }
    }

    pub fn arguments(&self) -> &'a str {
        self.arguments
    }

    pub fn map_errors(&mut self, mapper: ErrorMapper) {
        self.reply.mapper = Some(mapper);
    }

    pub fn refuse(&mut self, reason: &dyn Display) {
        self.reply.outcome.message(Status::Refused, &|text| write!(text, "{reason}"));
    }

    #[inline]
    pub fn finish<R: Respond>(&mut self, value: R) {
        self.reply.outcome.output = const {
            match R::OUTPUT {
                Some(shape) if is_object(shape) => Output::Object,
                Some(_) => Output::Wrapped,
                None => Output::Nothing,
            }
        };
        value.respond(&mut self.reply);
    }
}
