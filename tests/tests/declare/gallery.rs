//! One of every kind of declaration.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::num::{NonZeroI8, NonZeroU16};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use toolschema::{Adapter, Decimal, Patch, impl_tool};

pub const MAX_SEATS: u8 = 9;
pub const TOLERANCE: f32 = 0.1;

pub struct Seconds;

impl Adapter<Duration> for Seconds {
    type Wire = u32;
    type Error = &'static str;

    fn from_wire(seconds: u32) -> Result<Duration, &'static str> {
        Ok(Duration::from_secs(seconds.into()))
    }

    fn to_wire(duration: &Duration) -> u32 {
        duration.as_secs() as u32
    }
}

impl_tool! {
    /// Creates a new user account.
    #[derive(Debug, PartialEq)]
    pub struct CreateUser {
        /// Display name
        pub name: String,
        #[schema(format = "email")]
        pub email: String,
        #[schema(default = false)]
        pub admin: bool,
    }

    #[derive(Debug, PartialEq)]
    pub struct Numbers {
        pub a: u8, pub b: i8, pub c: u16, pub d: i16, pub e: u32, pub f: i32,
        pub g: u64, pub h: i64, pub i: u128, pub j: i128, pub k: usize, pub l: isize,
        #[schema(min = 1, max = MAX_SEATS, default = 1)]
        pub seats: u8,
        #[schema(exclusive_min = -5, exclusive_max = 5_000_000_000, multiple_of = 3)]
        pub wide: Option<i64>,
        #[schema(min = 0, max = TOLERANCE)]
        pub small: Option<f32>,
        #[schema(exclusive_min = 0.0, max = 1e3, multiple_of = 0.25, examples = [0.5, 2])]
        pub step: Option<f64>,
        #[schema(enum_values = [-1, 2, 30])]
        pub listed: Option<i32>,
        #[schema(min = 0.5, multiple_of = 0.05)]
        pub price: Option<Decimal<2>>,
        pub port: Option<NonZeroU16>,
        pub offset: Option<NonZeroI8>,
    }

    #[derive(Debug, PartialEq)]
    pub struct Strings {
        #[schema(min_length = 2, max_length = 4)]
        pub short: String,
        #[schema(pattern = "^[A-Z]{3}(-\\d+)?$", default = "BOS")]
        pub code: Box<str>,
        #[schema(enum_values = ["a", "B", "c \"d\""])]
        pub listed: Option<Rc<str>>,
        #[schema(format = "date")]
        pub date: Option<Arc<str>>,
        #[schema(format = "time")]
        pub time: Option<String>,
        #[schema(format = "date-time")]
        pub moment: Option<String>,
        #[schema(format = "duration")]
        pub span: Option<String>,
        #[schema(format = "uuid")]
        pub id: Option<String>,
        #[schema(format = "uri")]
        pub link: Option<String>,
        #[schema(format = "hostname")]
        pub host: Option<String>,
        pub letter: Option<char>,
        pub v4: Option<Ipv4Addr>,
        pub v6: Option<Ipv6Addr>,
        pub ip: Option<IpAddr>,
        pub path: Option<PathBuf>,
        pub r#type: Option<Unit>,
    }

    /// A unit of temperature.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
    #[schema(rename_all = "lowercase")]
    pub enum Unit {
        /// Water freezes at 0.
        #[default]
        Celsius,
        #[schema(rename = "°F")]
        Fahrenheit = 7,
        #[cfg(false)]
        Rankine,
        Kelvin,
    }

    /// An airport.
    #[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
    #[schema(pattern = "^[A-Z]+$")]
    pub struct Code(#[schema(min_length = 2)] pub String);

    #[derive(Debug, PartialEq)]
    pub struct Point(pub f64, #[schema(max = 9)] pub u8);

    #[derive(Debug, PartialEq)]
    pub struct Nothing;

    #[derive(Debug, PartialEq)]
    pub struct Empty {}

    #[derive(Debug, PartialEq)]
    pub struct Lists {
        #[schema(min_items = 1, max_items = 3, items(min = 1, max = 5))]
        pub ratings: Vec<u8>,
        #[schema(unique_items, default = ["x"], items(max_length = 3))]
        pub tags: VecDeque<String>,
        pub triple: Option<[i16; 3]>,
        pub boxed: Option<Box<[Option<bool>]>>,
        #[schema(items(max_items = 2, items(min = 0)))]
        pub grid: Option<Vec<Vec<f64>>>,
        pub pair: Option<(String, Unit)>,
        pub point: Option<Point>,
        pub sorted: Option<BTreeSet<u8>>,
        pub hashed: Option<HashSet<Code>>,
        #[schema(unique_items)]
        pub users: Option<Vec<Empty>>,
        #[schema(max_length = 3)]
        pub code: Option<Code>,
        pub nothing: Option<Box<Nothing>>,
    }

    #[derive(Debug, PartialEq)]
    pub struct Maps {
        #[schema(items(max = 10))]
        pub counts: BTreeMap<String, u8>,
        pub by_code: Option<HashMap<Code, Vec<bool>>>,
        pub by_unit: Option<BTreeMap<Unit, i8>>,
        #[schema(default = {"a": 1})]
        pub weights: BTreeMap<String, i32>,
    }

    #[derive(Debug, PartialEq)]
    pub enum External {
        /// Does nothing.
        Stop,
        Wait(u8),
        Jump(i8, i8),
        /// Goes somewhere.
        Go { to: Code, fast: Option<bool> },
        Halt,
    }

    #[derive(Debug, PartialEq)]
    #[schema(tag = "kind", rename_all = "snake_case", rename_all_fields = "camelCase")]
    pub enum Internal {
        NoOp,
        NewUser(CreateUser),
        #[schema(rename_all = "SCREAMING-KEBAB-CASE")]
        Shout { the_text: String },
        Resize { new_width: u16, #[schema(default = 4)] new_height: u16 },
    }

    #[derive(Debug, PartialEq)]
    #[schema(tag = "t", content = "c")]
    pub enum Adjacent {
        Off,
        Level(#[schema(max = 3)] u8),
        Pair(bool, String),
        Named { name: String },
    }

    #[derive(Debug, PartialEq)]
    #[schema(untagged)]
    pub enum Untagged {
        Flag(bool),
        Count(u8),
        Text(#[schema(max_length = 5)] String),
        List(Vec<Code>),
        Range { from: i8, to: Option<i8> },
        Null,
    }

    #[derive(Debug, PartialEq)]
    pub struct Unions {
        pub external: Vec<External>,
        pub internal: Option<Internal>,
        #[schema(default = {"t": "Level", "c": 2})]
        pub adjacent: Adjacent,
        pub untagged: Vec<Untagged>,
    }

    #[derive(Debug, PartialEq)]
    pub struct Paging {
        #[schema(default = 1, min = 1)]
        pub page: u16,
        pub cursor: Option<String>,
    }

    #[derive(Debug, PartialEq)]
    pub struct Flattened {
        pub query: String,
        #[schema(flatten)]
        pub paging: Paging,
        #[schema(flatten)]
        pub user: Box<CreateUser>,
    }

    #[derive(Debug, PartialEq)]
    pub struct WithAction {
        pub id: u8,
        #[schema(flatten)]
        pub paging: Paging,
        #[schema(flatten)]
        pub action: Internal,
    }

    #[derive(Debug, PartialEq)]
    pub struct WithRest {
        #[schema(flatten)]
        pub rest: BTreeMap<String, bool>,
        pub id: u8,
        #[schema(flatten)]
        pub paging: Paging,
    }

    #[derive(Debug, PartialEq)]
    #[schema(items(max = 3))]
    pub struct Scores(pub BTreeMap<String, u8>);

    #[derive(Debug, PartialEq)]
    pub struct WithScores {
        pub id: u8,
        #[schema(flatten, items(min = 1), skip_if = BTreeMap::is_empty)]
        pub scores: BTreeMap<String, u8>,
    }

    #[derive(Debug, PartialEq)]
    #[schema(tag = "type", allow_extra)]
    pub enum Merged {
        Nothing,
        Open { a: u8 },
        Scores(Scores),
        Deeper(WithScores),
        Action(Internal),
        Beside(Adjacent),
    }

    #[derive(Debug, PartialEq)]
    #[schema(untagged)]
    pub enum Target {
        ById { id: u8 },
        ByName { name: String, exact: Option<bool> },
    }

    #[derive(Debug, PartialEq)]
    pub struct WithTarget {
        pub note: Option<String>,
        #[schema(flatten)]
        pub target: Target,
    }

    #[derive(Debug, PartialEq)]
    pub struct WithEither {
        pub id: u8,
        #[schema(flatten)]
        pub side: Either<u8, Code>,
    }

    #[derive(Debug, PartialEq)]
    pub struct Merges {
        pub action: WithAction,
        pub target: Option<WithTarget>,
        pub either: Vec<WithEither>,
    }

    #[derive(Debug, PartialEq)]
    #[schema(shared, max_items = 3)]
    pub struct Tags(pub Vec<String>);

    #[derive(Debug, PartialEq)]
    pub struct Tagged {
        #[schema(min_items = 1, items(max_length = 2), default = ["a"])]
        pub short: Tags,
        #[schema(title = "Others", examples = [["b"]])]
        pub others: Option<Tags>,
    }

    #[derive(Debug, PartialEq)]
    #[schema(allow_extra, rename_all = "camelCase", title = "Open")]
    pub struct Open {
        pub dry_run: bool,
        #[schema(default)]
        pub retry_count: u8,
        #[schema(skip)]
        pub cache: std::cell::Cell<u8>,
        #[cfg(false)]
        pub gone: NoSuchType,
        #[schema(with = Seconds, max = 60)]
        pub pause: Option<Duration>,
        #[schema(with = Seconds)]
        pub pauses: Vec<Duration>,
    }

    #[derive(Debug, PartialEq)]
    pub struct Parsed {
        #[schema(parse, max_length = 30)]
        pub address: SocketAddr,
        #[schema(parse)]
        pub fallback: Option<SocketAddr>,
    }

    #[derive(Debug, PartialEq)]
    pub struct Update {
        /// Null clears it.
        #[schema(min_length = 1)]
        pub title: Patch<String>,
        pub unit: Patch<Unit>,
    }

    /// A node.
    #[derive(Debug, PartialEq)]
    pub struct Tree {
        pub value: u8,
        /// Its children.
        #[schema(default = [], max_items = 3)]
        pub children: Vec<Self>,
        /// Its owner.
        pub owner: Option<Box<Owner>>,
    }

    #[derive(Debug, PartialEq)]
    pub struct Owner {
        /// What it owns.
        pub tree: Option<Tree>,
        pub next: Option<Box<Owner>>,
    }

    #[derive(Debug, PartialEq)]
    #[schema(untagged)]
    pub enum Nested {
        Leaf(u8),
        Branch(Vec<Nested>),
    }

    #[derive(Debug, PartialEq)]
    pub struct Trip {
        /// Where it starts.
        pub from: home::Address,
        pub to: home::Address,
        pub office: Option<work::Address>,
    }

    #[derive(Debug, PartialEq)]
    pub struct Page<T: Clone + Into<Option<T>> = u8, const N: usize = 2>
    where
        T: std::fmt::Debug,
    {
        pub items: [T; N],
        pub next: Option<T>,
    }

    #[derive(Debug, PartialEq)]
    pub enum Either<L, R> {
        Left(L),
        Right { value: R },
    }
}

pub mod home {
    toolschema::impl_tool! {
        /// A home.
        #[derive(Debug, PartialEq)]
        #[schema(shared)]
        pub struct Address { pub street: String }
    }
}

pub mod work {
    toolschema::impl_tool! {
        #[derive(Debug, PartialEq)]
        #[schema(shared)]
        pub struct Address { pub floor: u8 }
    }
}

#[cfg(feature = "integrations")]
impl_tool! {
    #[derive(Debug, PartialEq)]
    pub struct Foreign {
        pub id: uuid::Uuid,
        pub day: Option<chrono::NaiveDate>,
        pub at: Option<chrono::DateTime<chrono::FixedOffset>>,
        pub utc: Option<chrono::DateTime<chrono::Utc>>,
        #[schema(min = 0)]
        pub amount: Option<rust_decimal::Decimal>,
        #[schema(min_length = 1)]
        pub label: heapless::String<8>,
        pub readings: heapless::Vec<i8, 3>,
    }

    #[derive(Debug, PartialEq)]
    pub struct Loose {
        /// Anything.
        pub any: serde_json::Value,
        pub object: Option<serde_json::Map<String, serde_json::Value>>,
        pub small: Option<heapless::LinearMap<heapless::String<4>, u8, 2>>,
    }
}

/// Calls `$check::<T>()` for each type of a group.
macro_rules! for_each {
    (@in $check:ident: $($type:ty),*) => {{
        use $crate::gallery::*;
        $($check::<$type>();)*
    }};
    (strict_anywhere, $check:ident) => {
        for_each!(@in $check: CreateUser, Numbers, Strings, Nothing, Empty, Lists, Unions, Flattened, Merges, Open, Trip,
            Tagged, Page, Page<Unit, 1>);
        #[cfg(feature = "integrations")]
        for_each!(@in $check: Foreign);
    };
    (openai_strict, $check:ident) => {
        for_each!(strict_anywhere, $check);
        for_each!(@in $check: Tree, Owner);
    };
    (anthropic_strict, $check:ident) => {
        for_each!(strict_anywhere, $check);
        for_each!(@in $check: Update);
    };
    (tools, $check:ident) => {
        for_each!(openai_strict, $check);
        for_each!(@in $check: Update, Maps, WithRest, WithScores, Scores);
        #[cfg(feature = "integrations")]
        for_each!(@in $check: Loose);
    };
    (all, $check:ident) => {
        for_each!(tools, $check);
        for_each!(@in $check: Unit, Code, Point, External, Internal, Adjacent, Untagged, Merged, WithAction, WithTarget,
            Nested, Either<Code, Vec<Unit>>, Option<Untagged>, Vec<Option<Tree>>, (u8, Option<char>));
    };
}
