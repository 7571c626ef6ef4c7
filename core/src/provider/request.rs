//! The body of a request.

use core::fmt;

use super::{Api, Error};
use crate::json::{BufferFull, RawJson, Writer};

/// The JSON body of a request, from [`Conversation::request`](super::Conversation::request). It displays as that
/// JSON, and can be measured and then streamed, so that it need never be in memory.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Request<'a> {
    api: Api,
    model: &'a str,
    messages: &'a str,
    system: &'a str,
    tools: &'a str,
    streamed: bool,
    extra: &'a [(&'a str, &'a str)],
}

impl<'a> Request<'a> {
    pub(super) fn new(api: Api, model: &'a str, messages: &'a str) -> Self {
        Self { api, model, messages, system: "", tools: api.0.tools, streamed: false, extra: &[] }
    }

    /// Sets the system text.
    pub fn system(self, system: &'a str) -> Self {
        Self { system, ..self }
    }

    /// Replaces the [`Api`]'s tools for this request with a list that you made in its dialect. `[]` offers none.
    pub fn tools(self, list: RawJson<'a>) -> Self {
        Self { tools: list.as_json(), ..self }
    }

    /// Asks for a streamed response. Gemini is asked through the URL instead.
    pub fn streamed(self) -> Self {
        Self { streamed: true, ..self }
    }

    /// Sets further members, each a key and the JSON of its value, such as `("temperature", "0")`. One replaces
    /// the request's own member of that name, such as the `max_tokens` of 4096 that Anthropic gets.
    ///
    /// A value that is not JSON, or a key given twice, is an [error](super::ErrorKind::Extra) that names the key.
    pub fn extra(self, extra: &'a [(&'a str, &'a str)]) -> Result<Self, Error> {
        for (index, (key, json)) in extra.iter().enumerate() {
            if let Err(error) = RawJson::parse(json) {
                return Err(Error::in_extra(key, &format_args!("is not JSON: {error}")));
            }
            if extra.iter().take(index).any(|(earlier, _)| earlier == key) {
                return Err(Error::in_extra(key, &"is given twice"));
            }
        }
        Ok(Self { extra, ..self })
    }

    /// The length of the body in bytes.
    pub fn content_length(&self) -> usize {
        let mut counter = Writer::new(&mut []);
        self.write(&mut counter);
        counter.written()
    }

    /// Writes the body into `buffer`.
    pub fn to_slice<'b>(&self, buffer: &'b mut [u8]) -> Result<&'b str, BufferFull> {
        let mut writer = Writer::new(buffer);
        self.write(&mut writer);
        writer.finish()
    }

    /// The body, on the heap.
    #[cfg(feature = "alloc")]
    pub fn to_json(&self) -> alloc::string::String {
        const THE_REST: usize = 256;
        let mut json = alloc::string::String::with_capacity(
            self.messages.len() + self.system.len() + self.tools.len() + THE_REST,
        );
        super::history::append_to(&mut json, &|writer| self.write(writer));
        json
    }

    /// Writes the body, perhaps to a [streaming](Writer::streaming) writer.
    pub fn write(&self, writer: &mut Writer<'_>) {
        let wire = self.api.0;
        let system =
            |writer: &mut Writer<'_>| _ = writer.raw(wire.system[0]).string(self.system).raw(wire.system[1]);
        let mut separator = "{\"";
        let mut member = |key: &str, value: &dyn Fn(&mut Writer<'_>)| {
            if !self.extra.iter().any(|(extra, _)| *extra == key) {
                value(writer.raw(core::mem::replace(&mut separator, ",\"")).raw(key).raw("\":"));
            }
        };
        if !wire.routes_by_url {
            member("model", &|writer| _ = writer.string(self.model));
        }
        if let Some(key) = wire.system_key
            && !self.system.is_empty()
        {
            member(key, &system);
        }
        member(wire.messages, &|writer| {
            writer.raw("[");
            if wire.system_key.is_none() && !self.system.is_empty() {
                system(writer);
                writer.raw(if self.messages.is_empty() { "" } else { "," });
            }
            writer.raw(self.messages).raw("]");
        });
        // OpenAI refuses an empty list.
        if self.tools.strip_prefix('[').is_none_or(|rest| rest.trim_ascii_start() != "]") {
            member("tools", &|writer| _ = writer.raw(self.tools));
        }
        let streamed = self.streamed && !wire.routes_by_url;
        if streamed {
            member("stream", &|writer| _ = writer.raw("true"));
        }
        for (key, json) in wire.defaults.iter().filter(|(key, _)| !streamed || *key != "stream") {
            member(key, &|writer| _ = writer.raw(json));
        }
        for (key, json) in self.extra {
            writer.raw(core::mem::replace(&mut separator, ",\"")).escaped(key).raw("\":").raw(json);
        }
        writer.raw("}");
    }
}

impl fmt::Display for Request<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut buffer, mut result) = ([0; if crate::SMALL { 0 } else { 1024 }], Ok(()));
        let mut sink = |text: &str| result = result.and_then(|()| f.write_str(text));
        let mut writer = Writer::streaming(&mut buffer, &mut sink);
        self.write(&mut writer);
        writer.flush();
        result
    }
}
