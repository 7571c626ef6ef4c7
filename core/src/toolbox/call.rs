//! A call on its way to a handler.

use core::fmt::Display;

use super::{ErrorMapper, Media, Outcome, Output, Reply, Respond, Status, Store, Toolbox};
use crate::decode::{Room, Scratch};
use crate::error::{ErrorKind, Expected, Found, Problem};
use crate::json::{JsonStr, Reader};
use crate::render::is_object;
use crate::shape::Rule;
use crate::{Decode, Decoder, Options};

/// With this many tools or more, a call to an unknown one is not told their names.
const OFFERED: usize = if crate::SMALL { 8 } else { 256 };

/// A model's request to run a tool, and the memory to do it in.
pub struct Call<'a, 'b, C = ()> {
    pub(super) context: &'a C,
    pub(super) job: Job<'a, 'b>,
}

#[cfg(feature = "alloc")]
impl<'a> Call<'a, 'static> {
    /// A call that takes memory from the heap. Blank arguments mean `{}`.
    #[inline]
    pub fn new(name: impl Into<JsonStr<'a>>, arguments: &'a str) -> Self {
        Self::with(name.into(), arguments, &mut [], Store::HEAP)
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
        Self::with(name.into(), arguments, scratch, Store::new(output))
    }

    #[inline]
    pub(crate) fn with(
        name: JsonStr<'a>,
        arguments: &'a str,
        scratch: &'a mut [u8],
        store: Store<'b>,
    ) -> Self {
        let (options, reply) = (Options::LENIENT, Reply::new(store));
        let scratch = Room::fixed(scratch);
        Self { context: &(), job: Job { name, arguments, options, scratch, is_dry_run: false, reply } }
    }
}

impl<'a, 'b, C> Call<'a, 'b, C> {
    /// The name of the tool that was asked for.
    #[inline]
    pub fn name(&self) -> JsonStr<'a> {
        self.job.name
    }

    /// The text of the arguments, not yet checked.
    #[inline]
    pub fn arguments(&self) -> &'a str {
        self.job.arguments
    }

    /// Says who is calling, for a toolbox with a context.
    #[inline]
    pub fn context<D>(self, context: &'a D) -> Call<'a, 'b, D> {
        Call { context, job: self.job }
    }

    /// Checks the call without running its handler, as before asking a person to approve it. A sound call gets an
    /// empty [`Status::Text`], and any other the errors that it would get.
    #[inline]
    pub fn dry_run(mut self) -> Self {
        self.job.is_dry_run = true;
        self
    }

    /// Replaces [`Options::LENIENT`].
    #[inline]
    pub fn options(mut self, options: Options) -> Self {
        self.job.options = options;
        self
    }

    #[inline]
    #[cfg_attr(not(feature = "mcp"), allow(dead_code))]
    pub(crate) fn media(mut self, media: Media) -> Self {
        self.job.reply.media = media;
        self
    }
}

impl<C> core::fmt::Debug for Call<'_, '_, C> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Call")
            .field("name", &self.name().raw())
            .field("arguments", &self.arguments())
            .finish_non_exhaustive()
    }
}

/// A call apart from its context, which is all that differs between toolboxes.
#[doc(hidden)]
pub struct Job<'a, 'b> {
    name: JsonStr<'a>,
    arguments: &'a str,
    options: Options,
    scratch: Room<'a>,
    is_dry_run: bool,
    reply: Reply<'b>,
}

impl<'a, 'b> Job<'a, 'b> {
    /// Gets ready to run, and returns the tool's index. If there is no such tool, that is the outcome.
    #[inline]
    pub(super) fn open<T: Toolbox>(&mut self, context: &T::Context, spare: &'a mut Scratch) -> Option<usize> {
        let Some(index) = T::find(self.name, context) else {
            if T::HIDES_TOOLS {
                self.offer_visible(T::NAMES, &|index| T::is_visible(index, context));
            } else {
                self.offer(T::NAMES);
            }
            return None;
        };
        self.prepare(T::NAMES.get(index)?, spare);
        Some(index)
    }

    #[inline]
    #[cfg_attr(not(feature = "alloc"), allow(unused_variables))]
    fn prepare(&mut self, tool: &'static str, spare: &'a mut Scratch) {
        self.reply.tool = tool;
        if Reader::new(self.arguments).finish().is_ok() {
            self.arguments = "{}";
        }
        #[cfg(feature = "alloc")]
        if let Store::Heap(_) = self.reply.store {
            self.scratch = Room::growing(spare);
        }
    }

    /// Says that the tool is unknown, and which are not.
    #[cold]
    fn offer(&mut self, names: &[&str]) {
        let expected = if names.len() < OFFERED { Expected::Names(&names) } else { Expected::Nothing };
        let (kind, found) = (ErrorKind::UnknownTool, Found::Text(self.name));
        Problem { kind, path: "", expected, found }.put(&mut self.reply.store);
        self.reply.status = Status::UnknownTool;
    }

    #[cold]
    fn offer_visible(&mut self, names: &[&str], is_visible: &dyn Fn(usize) -> bool) {
        let visible = names.iter().enumerate().filter(|(index, _)| is_visible(*index));
        let (mut offered, mut count) = ([""; OFFERED], 0);
        for (place, (_, name)) in offered.iter_mut().zip(visible) {
            (*place, count) = (name, count + 1);
        }
        self.offer(offered.get(..count).unwrap_or_default());
    }

    #[inline]
    pub(super) fn into_outcome(self) -> Outcome<'b> {
        self.reply.into_outcome()
    }

    /// The arguments, unless they are refused or this is a dry run.
    #[inline]
    pub(super) fn decode<T: Decode<'a>>(&mut self) -> Option<T> {
        let mut decoder = self.decoder();
        let value = T::decode(&mut decoder, Rule::NONE);
        _ = decoder.finish();
        value.ok().filter(|_| self.may_run())
    }

    shared! {
        fn decoder(&mut self) -> Decoder<'a, '_> {
            Decoder::new(self.arguments, core::mem::take(&mut self.scratch), &mut self.reply, self.options)
        }

        /// For arguments that were decoded, and are sound unless text follows them.
        fn may_run(&mut self) -> bool {
            let is_sound = self.reply.store.is_untouched();
            if is_sound {
                self.reply.status = Status::Text;
            }
            is_sound && !self.is_dry_run
        }
    }

    pub fn arguments(&self) -> &'a str {
        self.arguments
    }

    pub fn map_errors(&mut self, mapper: ErrorMapper) {
        self.reply.mapper = Some(mapper);
    }

    pub fn refuse(&mut self, reason: &dyn Display) {
        self.reply.message(Status::Refused).display(reason);
    }

    #[inline]
    pub fn finish<R: Respond>(&mut self, value: R) {
        self.reply.output = const {
            match R::OUTPUT {
                Some(shape) if is_object(shape) => Output::Object,
                Some(_) => Output::Wrapped,
                None => Output::Nothing,
            }
        };
        value.respond(&mut self.reply);
    }
}
