//! What an API is made of. Each has a file that fills this in.

use super::results::Answer;
use super::{Response, Stop, ToolCall};
use crate::json::{Fault, Walk, Writer};

/// The JSON before and after something.
pub(super) type Frame = [&'static str; 2];

/// All that differs between APIs.
pub(super) struct Wire {
    pub name: &'static str,
    /// The request's key for the history.
    pub messages: &'static str,
    /// The request's key for the system text, or `None` if that is the first message.
    pub system_key: Option<&'static str>,
    /// Whether the URL, not the body, names the model and asks for a stream.
    pub routes_by_url: bool,
    /// Members that a request has unless it sets them.
    pub defaults: &'static [(&'static str, &'static str)],
    /// The JSON list of the tools on offer.
    pub tools: &'static str,
    pub system: Frame,
    pub user: Frame,
    pub assistant: Frame,
    /// Around [`Response::turn`].
    pub replay: Frame,
    /// Around all the results of a turn.
    pub results: Frame,
    pub write_result: fn(&mut Writer<'_>, &ToolCall<'_>, Answer<'_>),
    /// Reads the member of a response body that has this key, if it matters.
    pub read_member: for<'a> fn(&mut Walk<'a>, &str, &mut Response<'a>) -> Result<(), Fault>,
    /// What the API's stop reasons mean.
    pub stops: &'static [(&'static str, Stop)],
}
