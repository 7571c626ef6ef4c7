//! Eight tools of eight fields, each declared once for both libraries. Only toolschema enforces the bounds.

use heapless::{String, Vec};
use serde::Deserialize;
use toolschema::impl_tool;

impl_tool! {
    #[derive(Deserialize)]
    #[serde(rename_all = "lowercase")]
    pub enum Priority { Low, Normal, High }
}

macro_rules! tools {
    ($($tool:ident $call:ident [$a:ident $b:ident $c:ident $d:ident $e:ident $f:ident $g:ident $h:ident])*) => {$(
        impl_tool! {
            /// A description that must not reach flash.
            #[derive(Deserialize)]
            pub struct $tool {
                /// A description that must not reach flash.
                #[schema(min_length = 1)]
                pub $a: String<32>,
                pub $b: String<64>,
                #[schema(max = 100)]
                pub $c: u8,
                pub $d: u32,
                #[schema(min = -1000, max = 1000)]
                pub $e: Option<i32>,
                pub $f: bool,
                pub $g: Priority,
                pub $h: Vec<u16, 8>,
            }
        }

        pub const $call: &str = concat!(
            "{\"", stringify!($a), "\":\"north greenhouse\",\"",
            stringify!($b), "\":\"Water the seedlings before the sun is up\",\"",
            stringify!($c), "\":75,\"", stringify!($d), "\":86400,\"", stringify!($e), "\":-250,\"",
            stringify!($f), "\":true,\"", stringify!($g), "\":\"normal\",\"", stringify!($h), "\":[120,240,1800]}",
        );
    )*};
}

tools! {
    Water WATER [zone note flow period offset enabled priority pulses]
    Light LIGHT [lamp scene level fade_ms tint dimmable urgency steps]
    Vent VENT [window reason opening timeout trim locked rank stops]
    Heat HEAT [room comment power duration bias boost class stages]
    Alarm ALARM [source message volume repeat_s pitch latched severity tones]
    Log LOG [channel prefix verbosity max_bytes skew wrap importance filters]
    Move MOVE [axis label speed distance backlash homing queue waypoints]
    Sample SAMPLE [sensor unit gain rate_hz zero averaged precedence taps]
}

/// [`WATER`] with its keys in the opposite order.
pub const REVERSED: &str = r#"{"pulses":[120,240,1800],"priority":"normal","enabled":true,"offset":-250,"period":86400,"flow":75,"note":"Water the seedlings before the sun is up","zone":"north greenhouse"}"#;

pub const SCHEMA: &str = <Water as toolschema::Schema>::SCHEMA;
