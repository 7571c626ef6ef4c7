//! Messages from a stream of bytes, one on each line.

use super::{Request, Session};

/// How much of the end of an oversized line is kept, to find an id there.
const TAIL: usize = 64;

/// Gathers a line in a fixed buffer, as from a UART. One that does not fit is refused, and the next is read as usual.
///
/// ```
/// use toolschema::mcp::{Line, Session};
///
/// let (mut buffer, mut session) = ([0; 256], Session::new());
/// let mut line = Line::new(&mut buffer);
/// let mut bytes = b"{\"jsonrpc\":\"2.0\",\"id\":7,\"method\":\"ping\"}\r\n".iter();
/// while !line.push(*bytes.next().unwrap()) {}
/// assert_eq!(line.take(&mut session).id().unwrap().as_json(), "7");
/// ```
#[derive(Debug)]
pub struct Line<'b> {
    buffer: &'b mut [u8],
    len: usize,
    is_oversized: bool,
}

impl<'b> Line<'b> {
    /// The longest message is as long as `buffer`.
    pub const fn new(buffer: &'b mut [u8]) -> Self {
        Self { buffer, len: 0, is_oversized: false }
    }

    /// Takes a byte, and returns whether it ends the line.
    #[must_use]
    pub fn push(&mut self, byte: u8) -> bool {
        if byte == b'\n' {
            return true;
        }
        match self.buffer.get_mut(self.len) {
            Some(place) => (*place, self.len) = (byte, self.len + 1),
            None if byte == b'\r' => {}
            None => {
                self.is_oversized = true;
                self.buffer
                    .iter_mut()
                    .rev()
                    .take(TAIL)
                    .fold(byte, |next, place| core::mem::replace(place, next));
            }
        }
        false
    }

    /// Reads the line that has ended, and starts the next.
    pub fn take(&mut self, session: &mut Session) -> Request<'_> {
        let line = self.buffer.get(..core::mem::take(&mut self.len)).unwrap_or_default();
        if core::mem::take(&mut self.is_oversized) {
            let (head, tail) = line.split_at(line.len().saturating_sub(TAIL));
            session.read_oversized(head, tail)
        } else {
            session.read(line)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mcp::ErrorCode;

    #[test]
    fn only_lines_past_the_buffer_are_refused_and_they_keep_their_id() {
        let id_first = (r#"{"jsonrpc":"2.0","id":7,"method":"ping","x":""#, r#""}"#);
        let id_last = (r#"{"jsonrpc":"2.0","method":"ping","x":""#, r#"","id":7}"#);
        let (mut buffer, mut session) = ([0; 128], Session::new());
        let mut line = Line::new(&mut buffer);
        for (start, end) in [id_first, id_last] {
            for (padding, ending) in (0..300).rev().flat_map(|padding| [(padding, ""), (padding, "\r")]) {
                let message = start.bytes().chain(core::iter::repeat_n(b'a', padding)).chain(end.bytes());
                let fits = message.clone().count() <= 128;
                assert!(!message.chain(ending.bytes()).any(|byte| line.push(byte)) && line.push(b'\n'));
                let request = line.take(&mut session);
                assert_eq!(request.id().unwrap().as_json(), "7");
                assert_eq!(
                    request.failure().map(|failure| failure.code),
                    (!fits).then_some(ErrorCode::InvalidRequest)
                );
            }
        }
    }
}
