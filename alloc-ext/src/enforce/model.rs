//! What a model is to the loop: a closure, and what it may return.

use alloc::string::{String, ToString};
use core::convert::Infallible;

use toolschema::provider::{Response, Stop};

/// A model's text, with the reason that it stopped. Plain text and a provider's [`Response`] convert to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// The model finished, or the reason is not known.
    Complete(String),
    /// The model ran out of tokens. The text is not used even if it parses, and the model is asked again.
    Truncated(String),
    /// The model or a filter refused. The loop ends.
    Refused(String),
}

/// What a model's closure may return: text, a [`Reply`], or a `Result` of either.
pub trait IntoReply {
    /// The model's own error.
    type Error;

    /// The reply, or the error that ends the loop.
    fn into_reply(self) -> Result<Reply, Self::Error>;
}

impl From<String> for Reply {
    fn from(text: String) -> Self {
        Self::Complete(text)
    }
}

impl From<&str> for Reply {
    fn from(text: &str) -> Self {
        Self::Complete(text.into())
    }
}

impl From<Response<'_>> for Reply {
    fn from(response: Response<'_>) -> Self {
        let text = response.text().to_string();
        match response.stop() {
            Stop::Truncated | Stop::Paused => Self::Truncated(text),
            Stop::Refused => Self::Refused(text),
            _ => Self::Complete(text),
        }
    }
}

macro_rules! infallible {
    ($($reply:ty),*) => {$(
        impl IntoReply for $reply {
            type Error = Infallible;

            fn into_reply(self) -> Result<Reply, Infallible> {
                Ok(self.into())
            }
        }
    )*};
}

infallible!(Reply, String, &str);

impl<R: Into<Reply>, E> IntoReply for Result<R, E> {
    type Error = E;

    fn into_reply(self) -> Result<Reply, E> {
        self.map(Into::into)
    }
}

/// Any closure from a prompt to an [`IntoReply`]. It lets [`enforce`](super::enforce()) take one type argument.
pub trait Model: FnMut(&str) -> <Self as Model>::Answer {
    /// What the closure returns.
    type Answer: IntoReply;
}

impl<F: FnMut(&str) -> R, R: IntoReply> Model for F {
    type Answer = R;
}

/// As [`Model`], for closures that return a future.
pub trait AsyncModel: FnMut(String) -> <Self as AsyncModel>::Future {
    /// What the closure returns.
    type Future: Future<Output = Self::Answer>;
    /// What that gives.
    type Answer: IntoReply;
}

impl<M: FnMut(String) -> F, F: Future<Output: IntoReply>> AsyncModel for M {
    type Future = F;
    type Answer = F::Output;
}
