//! Lines of bounded length.

use std::boxed::Box;
use std::io::{self, BufRead, BufReader, Read};
use std::vec::Vec;

pub(super) const BUFFER: usize = 64 << 10;

/// How much is kept of each end of a line that is too long.
pub(super) const ENDS: usize = 1024;

pub(super) struct Lines(BufReader<Box<dyn Read + Send>>);

impl Lines {
    pub fn new(input: Box<dyn Read + Send>) -> Self {
        Self(BufReader::with_capacity(BUFFER, input))
    }

    /// Appends to `line` until it ends, which is `true`, or has more than `limit` bytes. `before_waiting` runs when
    /// the buffer is used up.
    pub fn read(&mut self, line: &mut Vec<u8>, limit: usize, before_waiting: &dyn Fn()) -> io::Result<bool> {
        while line.len() <= limit {
            if self.0.buffer().is_empty() {
                before_waiting();
            }
            let taken = match self.0.fill_buf() {
                Ok(mut available) => available.read_until(b'\n', line)?,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            };
            self.0.consume(taken);
            if taken == 0 || line.ends_with(b"\n") {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Reads past the rest of a line, and leaves its last bytes in `line`.
    pub fn skip(&mut self, line: &mut Vec<u8>, before_waiting: &dyn Fn()) -> io::Result<()> {
        loop {
            line.drain(..line.len().saturating_sub(ENDS));
            if self.read(line, BUFFER, before_waiting)? {
                return Ok(());
            }
        }
    }
}
