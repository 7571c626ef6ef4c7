//! A type that also derives serde's traits has the same wire format under both.

use std::collections::BTreeMap;
use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toolschema::{DecodeOwned, Encode, from_str, impl_tool, to_string};
use toolschema_tests::instances::Instances;

use crate::parse;

/// Both read each instance of the schema as the same value, and write that as the same text.
fn check<T: DecodeOwned + Encode + Serialize + DeserializeOwned + Debug + PartialEq>() {
    let schema = parse(T::SCHEMA);
    let mut instances = Instances::new(&schema, 4);
    for _ in 0..60 {
        let text = instances.plausible().to_string();
        let value: T = from_str(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(serde_json::from_str::<T>(&text).unwrap(), value, "{text}");
        assert_eq!(to_string(&value).unwrap(), serde_json::to_string(&value).unwrap());
    }
}

macro_rules! both {
    ($($(#[$($attribute:tt)*])* $keyword:ident $name:ident { $($body:tt)* })*) => {
        impl_tool! {$(
            #[derive(Debug, PartialEq, Serialize, Deserialize)]
            $(#[$($attribute)*])*
            $keyword $name { $($body)* }
        )*}
        $(check::<$name>();)*
    };
}

#[test]
#[allow(non_snake_case, non_camel_case_types, clippy::upper_case_acronyms)]
fn rename_all_in_each_case() {
    macro_rules! cases {
        ($($case:tt)*) => {$({
            both! {
                #[serde(rename_all = $case)]
                struct Fields { a: u8, two_words: u8, _leading: u8, trailing_: u8, a__b: u8, x_1_y2: u8, r#type: u8, mixedCase_Name: u8, größe: u8 }

                #[serde(rename_all = $case)]
                enum Variants { A, TwoWords, HTTPGet, V2Beta, With_Underscore, lower, r#Match, Größe }

                #[serde(rename_all_fields = $case)]
                enum Inside { Plain { two_words: u8 }, #[serde(rename_all = "UPPERCASE")] Own { two_words: u8 } }
            }
        })*};
    }
    cases!("lowercase" "UPPERCASE" "PascalCase" "camelCase" "snake_case" "SCREAMING_SNAKE_CASE" "kebab-case" "SCREAMING-KEBAB-CASE");
}

#[test]
fn names_and_taggings() {
    both! {
        #[serde(rename = "Other", rename_all = "camelCase", deny_unknown_fields)]
        struct Renamed { #[serde(rename = "@id", alias = "id")] own_id: u8, the_rest: bool }

        enum External { #[serde(rename = "none")] Unit, One(u8), Two(u8, bool), Named { a: u8 }, Zero(), Empty {} }

        #[serde(tag = "type")]
        enum Internal { Unit, One(Renamed), Named { a: u8 }, Map(BTreeMap<String, u8>) }

        #[serde(tag = "t", content = "c")]
        enum Adjacent { Unit, One(Option<u8>), Two(u8, bool), Named { a: u8 } }

        #[serde(untagged)]
        enum Untagged { Unit, One(u8), Two(u8, bool), Named { a: u8 }, Text(String) }

        #[serde(transparent)]
        struct Transparent { inner: Vec<Renamed> }

        struct Flattened {
            id: u8,
            #[serde(flatten)] inner: Inner,
            #[serde(flatten, skip_serializing_if = "BTreeMap::is_empty")] rest: BTreeMap<String, bool>,
        }

        struct Inner { size: u8 }

        struct WithEnum { id: u8, #[serde(flatten)] action: Adjacent }

        #[cfg_attr(all(), derive(Clone), cfg_attr(true, serde(rename_all = "UPPERCASE")))]
        struct Conditional { #[cfg_attr(not(feature = "integrations"), serde(rename = "b"))] #[cfg_attr(feature = "integrations", serde(rename = "b"))] a: u8, c: u8 }
    }
}

#[test]
fn defaults_and_skipping() {
    fn five() -> u8 {
        5
    }
    fn is_five(value: &u8) -> bool {
        *value == 5
    }
    impl Default for Whole {
        fn default() -> Self {
            Self { a: 1, b: 2, c: 3, d: 4, e: Some(5) }
        }
    }
    both! {
        struct Fields {
            #[serde(default)] zero: u8,
            #[serde(default = "five", skip_serializing_if = "is_five")] #[schema(default = 5, skip_if = is_five)] five: u8,
            #[serde(skip)] hidden: u8,
            #[serde(skip_serializing_if = "Option::is_none")] maybe: Option<u8>,
            #[serde(default, skip_serializing_if = "Vec::is_empty")] list: Vec<u8>,
            #[serde(default, skip_serializing_if = "std::ops::Not::not")] flag: bool,
        }

        #[serde(default)]
        struct Whole {
            a: u8,
            #[serde(default)] b: u8,
            #[serde(skip)] c: u8,
            #[serde(default = "five")] #[schema(default = 5)] d: u8,
            e: Option<u8>,
        }

        enum Partly { Sent, #[serde(skip)] #[allow(dead_code)] Kept }
    }
}
