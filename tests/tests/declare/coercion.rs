//! What is forgiven in a model's text, and what is not.

use std::collections::BTreeMap;
use std::fmt::Debug;

use toolschema::{Call, DecodeOwned, Options, Patch, Toolbox, from_str, impl_tool, toolbox};

use crate::decode;
use crate::gallery::*;

/// `loose` needs coercion, and then means the same as `exact`.
#[track_caller]
fn forgives<T: DecodeOwned + Debug + PartialEq>(loose: &str, exact: &str) {
    assert!(from_str::<T>(loose).is_err(), "{loose}");
    assert_eq!(decode::<T>(Options::LENIENT, loose), Ok(from_str(exact).unwrap()), "{loose}");
}

#[track_caller]
fn refuses<T: DecodeOwned + Debug>(texts: &[&str]) {
    for text in texts {
        decode::<T>(Options::LENIENT, text).expect_err(text);
    }
}

#[test]
fn lossless_changes_are_made() {
    forgives::<u64>(r#""18446744073709551615""#, "18446744073709551615");
    forgives::<u8>(r#""3.0""#, "3");
    forgives::<f64>(r#""-1.5e3""#, "-1500");
    forgives::<bool>(r#""false""#, "false");
    forgives::<Unit>(r#""KELVIN""#, r#""kelvin""#);
    forgives::<Strings>(r#"{"short":"ab","listed":"b"}"#, r#"{"short":"ab","listed":"B"}"#);
    forgives::<Internal>(r#"{"kind":"NO_OP"}"#, r#"{"kind":"no_op"}"#);
    forgives::<External>(r#""{\"Wait\": \"1\"}""#, r#"{"Wait":1}"#);
    forgives::<Vec<Vec<u8>>>(r#"" [\"[1]\", [2]] ""#, "[[1],[2]]");
    forgives::<Point>(r#""[1, 2]""#, "[1,2]");
    forgives::<BTreeMap<String, u8>>(r#""{\"a\":1}""#, r#"{"a":1}"#);
    forgives::<WithRest>(r#""{\"id\":1,\"a\":\"true\"}""#, r#"{"id":1,"a":true}"#);
}

#[test]
fn nothing_else_is_guessed() {
    refuses::<u8>(&[
        "3.7", r#""3.7""#, r#""007""#, r#""+1""#, r#"" 1""#, r#""""#, r#""256""#, "true", "[1]", "null",
    ]);
    refuses::<f64>(&[r#""NaN""#, r#""Infinity""#, r#""1,234""#, "NaN"]);
    refuses::<bool>(&["1", r#""yes""#, r#""1""#]);
    refuses::<String>(&["42", "true", "[]", "null"]);
    refuses::<Vec<u8>>(&["1", r#""1""#, r#""[1""#, r#""[1] x""#, r#""{}""#]);
    refuses::<Paging>(&[
        r#"{"result":{"page":1}}"#,
        r#"{"page":1"#,
        r#"{"Page":1}"#,
        r#"{"page":"0"}"#,
        "null",
    ]);
    refuses::<Unit>(&[r#""kelvin ""#, r#""Kelvin""#.replace('K', "\u{212a}").as_str()]);
}

#[test]
fn coerced_items_must_still_be_unique() {
    impl_tool! { #[derive(Debug)] struct Unique(#[schema(unique_items)] Vec<u8>); }
    impl_tool! { #[derive(Debug)] struct Units(#[schema(unique_items)] Vec<Unit>); }

    refuses::<Unique>(&[r#"[1, "1"]"#]);
    impl_tool! { #[derive(Debug)] struct Pages(#[schema(unique_items)] Vec<Paging>); }
    refuses::<Pages>(&[r#"[{"page": 2}, "{\"page\": 2}"]"#]);
    let padded = |spaces| format!(r#"[{{"page": 2}}, "\n{{\"page\": 2{}}}"]"#, " ".repeat(spaces));
    refuses::<Pages>(&[&padded(100), &padded(5000)]);
    refuses::<Lists>(&[r#"{"ratings": [1], "users": [{}, "{}"]}"#]);
    forgives::<Lists>(r#"{"ratings": ["1"], "tags": ["a", "A"]}"#, r#"{"ratings": [1], "tags": ["a", "A"]}"#);
    refuses::<Units>(&[r#"["kelvin", "Kelvin"]"#]);
    refuses::<BTreeMap<Unit, u8>>(&[r#"{"kelvin": 1, "Kelvin": 2}"#]);
}

#[test]
fn letter_case_is_forgiven_only_if_one_value_matches() {
    impl_tool! {
        #[derive(Debug, PartialEq)]
        enum Size { Mb, MB }
    }
    assert_eq!(decode(Options::LENIENT, r#""MB""#), Ok(Size::MB));
    refuses::<Size>(&[r#""mb""#]);
}

#[test]
fn null_is_absent_unless_the_field_is_required_or_nullable() {
    assert_eq!(
        from_str::<Paging>(r#"{"page":null,"cursor":null}"#).unwrap(),
        Paging { page: 1, cursor: None }
    );
    assert_eq!(
        from_str::<Update>(r#"{"title":null}"#).unwrap(),
        Update { title: Patch::Null, unit: Patch::Absent }
    );
    refuses::<CreateUser>(&[r#"{"name":null,"email":"a@b.c"}"#]);
}

#[test]
fn a_union_prefers_an_exact_fit_and_refuses_to_choose_between_coercions() {
    impl_tool! {
        #[derive(Debug, PartialEq)]
        #[schema(untagged)]
        enum Width { Narrow(u8), Wide(u16) }

        #[derive(Debug, PartialEq)]
        #[schema(untagged)]
        enum Pair { Left(u8, String), Right(String, u8) }
    }
    assert_eq!(decode(Options::LENIENT, r#""7""#), Ok(Untagged::Text("7".into())));
    assert_eq!(decode(Options::LENIENT, "7"), Ok(Width::Narrow(7)));
    assert_eq!(decode(Options::LENIENT, r#""7""#), Ok(Width::Narrow(7)));
    assert_eq!(decode(Options::LENIENT, r#""300""#), Ok(Width::Wide(300)));
    assert_eq!(decode(Options::LENIENT, r#"["1", 2]"#), Ok(Pair::Right("1".into(), 2)));
    assert_eq!(decode(Options::LENIENT, r#"["1", "b"]"#), Ok(Pair::Left(1, "b".into())));
    assert_eq!(
        decode::<Pair>(Options::LENIENT, r#"["1", "2"]"#).unwrap_err(),
        r#"ambiguous: fits more than one form, got ["1", "2"]"#
    );
}

#[test]
fn a_borrowed_field_can_have_a_default_with_escapes() {
    impl_tool! {
        struct Join<'a> {
            #[schema(default = "\n")]
            separator: &'a str,
        }
    }
    fn join(join: Join<'_>) -> String {
        ["a", "b"].join(join.separator)
    }
    toolbox! { struct Tools { join } }

    assert_eq!(Tools::call((), Call::new("join", "{}")).text(), "a\nb");
}

#[test]
fn a_branch_that_takes_null_as_it_is_beats_one_that_would_drop_it() {
    impl_tool! {
        #[derive(Debug, PartialEq)]
        #[schema(untagged)]
        enum Edit {
            Keep { due: Option<u8> },
            Clear { due: () },
        }
    }
    assert_eq!(from_str::<Edit>(r#"{"due": null}"#).unwrap(), Edit::Clear { due: () });
}
