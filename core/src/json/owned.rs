//! Strings decoded onto the heap in the same pass that reads them.

use alloc::string::String;

use super::scan::{self, byte};
use super::string::read_escape;
use super::{Fault, Reader};

impl Reader<'_> {
    /// [`known_string`](Self::known_string), decoded as it is read.
    #[inline]
    pub fn known_string_owned(&mut self) -> Result<String, Fault> {
        let start = self.at + 1;
        self.at = scan::plain_run(self.text.as_bytes(), start);
        let head = scan::slice(self.text, start, self.at);
        if self.byte() != b'"' {
            return self.owned_tail(head);
        }
        self.at += 1;
        Ok(head.into())
    }

    fn owned_tail(&mut self, head: &str) -> Result<String, Fault> {
        let (text, bytes) = (self.text, self.text.as_bytes());
        // What is left of a call is mostly this string; what is left of a long document is not.
        let mut value = String::with_capacity(head.len() + (text.len() - self.at).min(2048) + scan::CHUNK);
        value.push_str(head);
        let mut at = self.at;
        let result = loop {
            match byte(bytes, at) {
                b'"' => break Ok(()),
                b'\\' => match read_escape(bytes, at) {
                    Ok((decoded, end)) => (value.push(decoded), at = end).0,
                    Err(fault) => break Err(fault),
                },
                ..b' ' if at < bytes.len() => break Err(Fault::ControlCharacter),
                ..b' ' => break Err(Fault::Truncated),
                _ => {}
            }
            // Runs between escapes are short, and a copy of fixed size that is cut back beats an exact one.
            at += if let (Some(chunk), Some(whole)) = (scan::chunk(bytes, at), text.get(at..at + scan::CHUNK))
            {
                let (len, plain) = (value.len(), scan::plain_prefix(chunk));
                value.push_str(whole);
                value.truncate(len + plain);
                plain
            } else {
                let run = scan::slice(text, at, scan::plain_run(bytes, at));
                value.push_str(run);
                run.len()
            };
        };
        self.at = at + usize::from(result.is_ok());
        if value.capacity() > 2 * value.len() + 64 {
            value.shrink_to_fit();
        }
        result.map(|()| value)
    }
}
