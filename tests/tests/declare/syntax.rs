//! The forms of Rust that `impl_tool!` takes. Very large items are in the `compile` tests.

use std::borrow::Cow;
use std::fmt::Debug;
use std::marker::PhantomData;

use toolschema::{Encode, Schema, from_str, from_str_in, impl_tool, to_string};

#[track_caller]
fn assert_round_trip<T: toolschema::DecodeOwned + Encode>(text: &str) {
    assert_eq!(to_string(&from_str::<T>(text).unwrap()).unwrap(), text);
}

#[test]
fn generics() {
    impl_tool! {
        struct Bounded<'a, 'b: 'a, T: Debug + Into<Option<Option<T>>> + 'a, const N: usize,> where for<'x> &'x T: Debug, {
            a: &'a str,
            b: Cow<'b, str>,
            items: [T; N],
        }
        struct Wrapper<T = Vec<Vec<u8>>>(T) where T: Clone;
        struct Sized<const N: usize = { 1 + 1 }>([u8; N]);
        struct Borrowed<'a>(&'a str, u8);
        struct Projected<T: Iterator<Item = u8>> where T: Default { #[schema(skip)] source: PhantomData<T>, a: u8 }
        #[schema(tag = "t")]
        enum Choice<'a, T> where T: Copy { Text { text: &'a str }, Value { value: T } }
        struct Plain where u8: Copy { a: u8 }
        struct Marked<T> { id: u8, #[schema(skip)] marker: PhantomData<T> }
    }
    assert_round_trip::<Wrapper>("[[1]]");
    assert_round_trip::<Sized>("[1,2]");
    assert_round_trip::<Plain>(r#"{"a":1}"#);
    assert_round_trip::<Marked<u8>>(r#"{"id":1}"#);
    assert_eq!(from_str_in::<Borrowed<'_>>(r#"["a",1]"#, &mut []).unwrap().0, "a");
    let choice = from_str_in::<Choice<'_, u8>>(r#"{"value":1,"t":"Value"}"#, &mut []).unwrap();
    assert!(matches!(choice, Choice::Value { value: 1 }));
}

#[test]
fn raw_identifiers_visibility_and_names_that_generated_code_might_use() {
    mod inner {
        toolschema::impl_tool! {
            pub(super) struct r#Keywords {
                pub r#type: r#Kind,
                pub(crate) r#fn: u8,
                pub(in crate::syntax) decoder: u8,
                pub(self) rule: u8,
                value: Pair,
                none: u8,
            }
            pub enum r#Kind { r#Self_, r#Match, Some, None, Ok }
            struct Pair(pub u8, pub(crate) (u8, u8));
        }
    }
    assert_round_trip::<inner::Keywords>(
        r#"{"type":"Match","fn":1,"decoder":2,"rule":3,"value":[4,[5,6]],"none":7}"#,
    );
}

#[test]
fn cfg_anywhere() {
    impl_tool! {
        #[cfg(false)]
        struct Twice { a: Missing }
        #[cfg(true)]
        struct Twice {
            #[cfg(false)] #[schema(min = 1)] a: Missing,
            #[cfg(true)] #[schema(min = 1)] a: u8,
            b: Vec<Variants>,
            #[cfg(any())] c: Missing,
        }
        enum Variants { #[cfg(false)] Gone(Missing), Here { #[cfg(false)] gone: Missing, here: u8 }, Last }
    }
    assert_round_trip::<Twice>(r#"{"a":1,"b":[{"Here":{"here":2}},"Last"]}"#);
}

#[test]
fn other_attributes_pass_through() {
    impl_tool! {
        #[repr(C, align(64))]
        #[::core::prelude::v1::derive(Clone)]
        #[must_use = "because"]
        #[cfg_attr(true, derive(Debug), derive(PartialEq))]
        #[cfg_attr(false, no_such::attribute = 1)]
        #[doc(hidden)]
        #[rustfmt::skip]
        #[non_exhaustive]
        #[forbid(unsafe_code)]
        struct Aligned {
            #[deprecated(note = "old")]
            /// Kept.
            #[clippy::msrv = "1.88"]
            #[schema(max = 3)]
            a: u8,
        }

        #[repr(u8)]
        #[derive(Default)]
        enum Numbered { #[default] #[warn(unused)] A = 1 + 2, #[deprecated] B }
    }
    let value: Aligned = from_str(r#"{"a":3}"#).unwrap();
    assert_eq!((value.clone(), align_of::<Aligned>(), Numbered::default() as u8), (value, 64, 3));
    assert!(Aligned::SCHEMA.contains(r#""maximum":3,"description":"Kept.""#));
}

#[test]
fn attribute_values_in_every_spelling() {
    const LEAST: i64 = -3;
    const NAME: &str = "b";
    struct Limits;
    impl Limits {
        const MOST: usize = 2;
    }
    impl_tool! {
        struct Values {
            #[schema(min = LEAST, max = 0xff, default = -2,)]
            a: i64,
            #[schema(rename = NAME)] #[schema()] #[schema(max_length = Limits::MOST * 2, default = r#"""#)]
            text: String,
            #[schema(max = u64::MAX, default = 18_446_744_073_709_551_615)]
            c: u64,
            #[schema(min = -1e-7, max = 2.5f32, default = 1)]
            d: f32,
            #[schema(default = [[-1, 2], []], examples = [[], [[0]]])]
            e: Vec<Vec<i8>>,
            #[schema(default = {"a": [-1, null], "b": []})]
            f: std::collections::BTreeMap<String, Vec<Option<i8>>>,
            #[schema(check = |value: &u8| if *value > 1 { Err("no") } else { Ok(()) }, default = 1)]
            g: u8,
            #[schema(default = ',')]
            h: char,
            #[schema(default = {"x": -1, "inner": {"x": LEAST, "list": [-LEAST, 1,]}, "list": []})]
            i: Inner,
        }
        struct Inner {
            x: i8,
            inner: Option<Box<Inner>>,
            list: Vec<u8>,
        }
    }
    assert_eq!(
        to_string(&from_str::<Values>("{}").unwrap()).unwrap(),
        r#"{"a":-2,"b":"\"","c":18446744073709551615,"d":1.0,"e":[[-1,2],[]],"f":{"a":[-1,null],"b":[]},"g":1,"h":",","i":{"x":-1,"inner":{"x":-3,"list":[3,1]},"list":[]}}"#
    );
    assert!(Values::SCHEMA.contains(r#""minimum":-3,"maximum":255"#), "{}", Values::SCHEMA);
}

#[test]
fn a_struct_that_is_already_defined() {
    struct Existing<'a, T> {
        name: &'a str,
        count: Option<T>,
    }
    impl_tool! {
        /// Described later.
        impl Existing<'a, T> {
            #[schema(min_length = 1)]
            name: &'a str,
            count: Option<T>,
        }
    }
    assert_eq!(from_str_in::<Existing<'_, u8>>(r#"{"name":"a","count":1}"#, &mut []).unwrap().count, Some(1));
    assert!(from_str_in::<Existing<'_, u8>>(r#"{"name":""}"#, &mut []).is_err());
}

#[test]
fn another_macro_can_write_the_declaration() {
    macro_rules! bounded {
        ($vis:vis $name:ident: $type:ty, $max:expr, $default:literal, $doc:expr) => {
            impl_tool! { $vis struct $name { #[doc = $doc] #[schema(max = $max, default = $default)] $vis value: $type } }
        };
    }
    bounded!(pub Percent: u8, 10 * 10, 5, "Out of 100");
    assert!(Percent::SCHEMA.contains(r#""maximum":100,"default":5,"description":"Out of 100""#));
}
