//! What a client may ask of a server.

use std::time::Duration;

/// Caps and time-outs. Change the ones you need: `Limits { calls: 8, ..Limits::DEFAULT }`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The longest message: 16 MiB.
    pub message_bytes: usize,
    /// The most bytes held for requests in flight and unsent replies before more are refused: 128 MiB.
    pub buffered_bytes: usize,
    /// The most calls in flight: 128. Each has a thread.
    pub calls: usize,
    /// The most open HTTP connections; more wait to be accepted: 1000.
    pub connections: usize,
    /// How long an HTTP client may take to send its headers, to send its body, or to take any of a reply: 30 s.
    pub slow_client: Duration,
    /// How long calls in flight get to finish when the server stops: 5 s.
    pub grace: Duration,
}

impl Limits {
    /// The values given with each field.
    pub const DEFAULT: Self = Self {
        message_bytes: 16 << 20,
        buffered_bytes: 128 << 20,
        calls: 128,
        connections: 1000,
        slow_client: Duration::from_secs(30),
        grace: Duration::from_secs(5),
    };
}

impl Default for Limits {
    fn default() -> Self {
        Self::DEFAULT
    }
}
