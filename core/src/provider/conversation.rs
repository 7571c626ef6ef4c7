//! The messages so far, and the running of calls.

use core::fmt;

use super::history::History;
use super::results::{Answer, Results};
use super::turn::Workspace;
use super::wire::Frame;
use super::{Api, Error, Request, Response, Turn};
use crate::json::{BufferFull, MAX_DEPTH, RawJson, Reader};
use crate::{Call, Outcome};

/// The messages of a conversation, kept as the JSON that is sent. The history is always one that the provider
/// accepts: the assistant's turns are replayed byte for byte but for blank text, and every call has a result.
pub struct Conversation<'m> {
    api: Api,
    history: History<'m>,
    workspace: Workspace<'m>,
}

#[cfg(feature = "alloc")]
impl Conversation<'static> {
    /// An empty conversation on the heap, which is never full.
    pub fn new(api: Api) -> Self {
        let history = History::Heap(alloc::string::String::with_capacity(1024));
        Self { api, history, workspace: Workspace::Heap { arguments: alloc::string::String::new() } }
    }
}

impl<'m> Conversation<'m> {
    /// An empty conversation without a heap. `scratch` holds one call's arguments if they come inside a string,
    /// and after them any borrowed strings that have escapes; `output` holds one call's result.
    pub fn new_in(api: Api, history: &'m mut [u8], scratch: &'m mut [u8], output: &'m mut [u8]) -> Self {
        let history = History::Buffer { bytes: history, len: 0 };
        Self { api, history, workspace: Workspace::Buffers { scratch, output } }
    }

    /// Adds a message from the user.
    pub fn user(&mut self, text: &str) -> Result<(), BufferFull> {
        self.say(self.api.0.user, text)
    }

    /// Adds a message in the assistant's name, such as a worked example.
    pub fn assistant(&mut self, text: &str) -> Result<(), BufferFull> {
        self.say(self.api.0.assistant, text)
    }

    fn say(&mut self, [open, close]: Frame, text: &str) -> Result<(), BufferFull> {
        self.history.append(0, &|writer| _ = writer.raw(",").raw(open).string(text).raw(close))
    }

    /// Adds a message in the API's own form, such as one with an image.
    pub fn push(&mut self, message: RawJson<'_>) -> Result<(), BufferFull> {
        self.history.append(0, &|writer| _ = writer.raw(",").raw(message.as_json()))
    }

    /// The messages, as they stand between the brackets of the request's array.
    pub fn messages(&self) -> &str {
        self.history.text().get(1..).unwrap_or_default()
    }

    /// Starts the next request, with the [`Api`]'s tools. Gemini takes the model in the URL, and ignores `model`.
    pub fn request<'r>(&'r self, model: &'r str) -> Request<'r> {
        Request::new(self.api, model, self.messages())
    }

    /// Adds the assistant's turn, passes each of its calls to `dispatch` in order, and adds the results. An
    /// invalid call gets its errors as its result.
    ///
    /// Nothing is run or added if the reply is [unfinished](super::ErrorKind::Unfinished), or if the history
    /// lacks room for the turn and a short result for each call. A result that then does not fit is replaced by
    /// a note that says so.
    pub fn respond(
        &mut self,
        response: &Response<'_>,
        mut dispatch: impl for<'c> FnMut(Call<'c, 'c>) -> Outcome<'c>,
    ) -> Result<(), Error> {
        let mut turn = self.turn(response)?;
        while let Some((call, slot)) = turn.next_call() {
            slot.fill(&dispatch(call));
        }
        Ok(())
    }

    /// [`respond`](Self::respond) a call at a time, so that async tools can be awaited.
    pub fn turn<'t, 'a>(&'t mut self, response: &Response<'a>) -> Result<Turn<'t, 'm, 'a>, Error> {
        Ok(Turn::new(Results::begin(&mut self.history, response)?, &mut self.workspace))
    }

    /// [`respond`](Self::respond) for [calls](Response::calls) that you run yourself, perhaps all at once.
    /// `results` has the text or the error of each, in order; calls past its end are answered as interrupted.
    pub fn record<T: AsRef<str>>(
        &mut self,
        response: &Response<'_>,
        results: impl IntoIterator<Item = Result<T, T>>,
    ) -> Result<(), Error> {
        let mut recorded = Results::begin(&mut self.history, response)?;
        for result in results.into_iter().take(response.calls().len()) {
            recorded.answer(match &result {
                Ok(text) => Answer::Text(text.as_ref()),
                Err(text) => Answer::Error(text.as_ref()),
            });
        }
        Ok(())
    }

    /// Makes room by dropping the oldest exchange: all before the next message added with [`user`](Self::user).
    /// Returns `false`, and drops nothing, if there is no such message.
    pub fn forget_oldest(&mut self) -> bool {
        let mut reader = Reader::new(self.history.text());
        while reader.eat(b',') {
            let start = reader.position() - 1;
            let text =
                reader.skip(MAX_DEPTH).ok().and_then(|json| json.as_json().strip_prefix(self.api.0.user[0]));
            if start > 0 && text.is_some_and(|text| text.starts_with('"')) {
                self.history.forget(start);
                return true;
            }
        }
        false
    }

    /// Drops every message.
    pub fn clear(&mut self) {
        self.history.forget(self.history.text().len());
    }
}

impl fmt::Debug for Conversation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} [{}]", self.api, self.messages())
    }
}
