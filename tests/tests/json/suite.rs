//! JSONTestSuite: `y_` files must be accepted, and `n_` files refused.

use std::fs;

use toolschema::{ErrorKind, RawJson, from_slice_in};
use toolschema_tests::data;

#[test]
#[ignore = "needs TOOLSCHEMA_TEST_DATA"]
fn the_reader_gives_every_verdict() {
    let mut counts = [0; 2];
    for entry in fs::read_dir(data("json-test-suite/test_parsing")).unwrap() {
        let path = entry.unwrap().path();
        let (name, bytes) = (path.file_name().unwrap().to_str().unwrap(), fs::read(&path).unwrap());
        let read = str::from_utf8(&bytes).is_ok_and(|text| RawJson::parse(text).is_ok());
        let kind = ["y_", "n_"].iter().position(|prefix| name.starts_with(prefix)).unwrap();
        assert!([read, !read][kind], "{name}");
        counts[kind] += 1;

        // Decoding differs from bare reading only in refusing repeated keys.
        let decoded = from_slice_in::<RawJson<'_>>(&bytes, &mut []).map_err(|error| error.kind());
        if name.starts_with("y_object_duplicated_key") {
            assert_eq!(decoded.unwrap_err(), ErrorKind::RepeatedKey);
        } else {
            assert_eq!(decoded.is_ok(), read, "{name}");
        }

        // Lists of numbers and strings have quicker paths of their own.
        let numbers = from_slice_in::<Vec<f64>>(&bytes, &mut []).ok();
        let strings = from_slice_in::<Vec<String>>(&bytes, &mut []).ok();
        assert_eq!(numbers, serde_json::from_slice(&bytes).ok(), "{name}");
        assert_eq!(strings, serde_json::from_slice(&bytes).ok(), "{name}");
        assert!(read || from_slice_in::<Vec<i64>>(&bytes, &mut []).is_err(), "{name}");
    }
    assert_eq!(counts, [95, 186]);
}
