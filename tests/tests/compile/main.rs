//! Tests that run the compiler on source which they write.

mod real_tools;
