//! The reader and the writer against public data, `std` and `serde_json`.

mod numbers;
mod strings;
mod suite;
