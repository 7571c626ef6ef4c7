//! The declarations that every contestant reads and writes. Only toolschema enforces their constraints.

use serde::{Deserialize, Serialize};
use toolschema::impl_tool;

macro_rules! wide {
    ($($text:ident $count:ident $flag:ident)*) => {
        impl_tool! {
            #[derive(Debug, PartialEq, Serialize, Deserialize)]
            pub struct Wide { $(pub $text: String, pub $count: u32, pub $flag: bool,)* }
        }

        pub const WIDE_KEYS: &[[&str; 3]] = &[$([stringify!($text), stringify!($count), stringify!($flag)]),*];
    };
}

wide! {
    owner page draft  repo per_page locked  title number archived  branch timeout force  label limit private
    author offset verified  message retries dry_run  path depth recursive  language stars forked  region port secure
    bucket size public  project priority urgent  status attempts enabled  format width compressed  sort height reversed
    query year exact  cursor month cached  token_name day expired  category hour pinned  comment minute resolved
}

impl_tool! {
    /// Books a flight.
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    pub struct Booking<Text> {
        #[schema(min_length = 1, max_length = 64)]
        pub passenger: Text,
        #[schema(format = "email")]
        pub email: Text,
        #[schema(max_length = 200)]
        pub request: Text,
        pub cabin: Cabin,
        #[schema(min = 1, max = 9)]
        pub seats: u8,
        #[schema(min = 0)]
        pub budget: f64,
        pub refundable: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub loyalty_id: Option<u32>,
    }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(rename_all = "lowercase")]
    pub enum Cabin { Economy, Premium, Business, First }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    pub struct Search {
        pub query: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub language: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub site: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[schema(min = 1, max = 100)]
        pub limit: Option<u8>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub page: Option<u32>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub safe: Option<bool>,
    }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    pub struct WriteFile { pub path: String, pub content: String }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    pub struct Series<Item = f64> { pub values: Vec<Item> }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "type", rename_all = "snake_case")]
    pub enum Action {
        Click { x: i32, y: i32 },
        Type { text: String },
        Scroll { lines: i16, smooth: bool },
        Screenshot,
    }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    pub struct Plan { pub steps: Vec<Action> }

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    pub struct Batch { pub bookings: Vec<Booking<String>> }
}
