//! Support code for the integration tests.

pub mod generate;
pub mod instances;
#[cfg(all(doctest, feature = "integrations"))]
mod manual;
pub mod scratch;

use std::path::PathBuf;

/// A file or folder of the public test data. Tests that call this are `#[ignore]`d.
pub fn data(path: &str) -> PathBuf {
    let root = std::env::var_os("TOOLSCHEMA_TEST_DATA").expect("TOOLSCHEMA_TEST_DATA is not set");
    let path = PathBuf::from(root).join(path);
    assert!(path.exists(), "{} is missing", path.display());
    path
}

/// How many rounds a property test runs: `usual`, times `TOOLSCHEMA_TEST_SCALE` if that is set.
pub fn rounds(usual: usize) -> usize {
    usual * std::env::var("TOOLSCHEMA_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap())
}
