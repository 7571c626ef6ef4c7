//! Strings, types that are sent as strings, and raw JSON.

use core::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use crate::decode::Cursor;
use crate::shape::{About, Check, Rule, Shape, Tagging, Variant};
use crate::{Decode, Decoder, Encode, Encoder, Failed, RawJson, Schema};

impl Schema for str {
    const SHAPE: &'static Shape = &Shape::STRING;
}

impl Encode for str {
    const AS_TEXT: Option<fn(&Self) -> &str> = Some(|text| text);

    hot! {
        fn encode(&self, encoder: &mut Encoder<'_, '_>, rule: &Rule<'_>) -> Result<(), Failed> {
            encoder.string(self, rule)
        }
    }
}

impl<'de: 'a, 'a> Decode<'de> for &'a str {
    hot! {
        fn decode(decoder: &mut Decoder<'de, '_>, rule: &Rule<'_>) -> Result<Self, Failed> {
            decoder.text(rule, Decoder::borrow)
        }

        fn quick(cursor: &mut Cursor<'de>, rule: &Rule<'_>) -> Option<Self> {
            cursor.string(rule)
        }
    }
}

#[cfg(feature = "alloc")]
mod owned {
    use alloc::borrow::Cow;
    use alloc::string::String;

    use crate::shape::Shape;

    traits! {
        impl[] String {
            shape = &Shape::STRING;
            decode<'de> = |decoder, rule| decoder.owned_text(rule), or quickly |cursor, rule| cursor.owned_string(rule);
            encode = |value, encoder, rule| encoder.string(value, rule);
            text = |text| text;
        }
    }

    traits! {
        impl['a] Cow<'a, str> where ['de: 'a] [] [] {
            shape = &Shape::STRING;
            decode<'de> = |decoder, rule| decoder.text(rule, |_, string| Ok(string.to_cow()));
            encode = |value, encoder, rule| encoder.string(value, rule);
            text = |text| text;
        }
    }
}

#[cfg(feature = "std")]
traits! {
    impl[] std::path::PathBuf {
        shape = &Shape::STRING;
        decode<'de> = |decoder, rule| alloc::string::String::decode(decoder, rule).map(Self::from);
        encode = |path, encoder, rule| match path.to_str() {
            Some(text) => encoder.string(text, rule),
            None => Err(encoder.reject(&"the path is not UTF-8")),
        };
    }
}

const ONE_CHARACTER: &Rule<'static> = &Rule::new(&[Check::min_length(1), Check::max_length(1)]);

traits! {
    impl[] char {
        shape = &Shape::STRING.rule(ONE_CHARACTER);
        decode<'de> = |decoder, rule| decoder.parse_string(&ONE_CHARACTER.and(rule), |text| text.chars().next().ok_or(""));
        encode = |value, encoder, rule| encoder.string(value.encode_utf8(&mut [0; 4]), rule);
    }
}

formatted!(Ipv4Addr, "ipv4", str::parse);
formatted!(Ipv6Addr, "ipv6", str::parse);

traits! {
    impl[] IpAddr {
        shape = &Shape::union(
            &[Variant::new(About::new("V4"), Some(Ipv4Addr::SHAPE)), Variant::new(About::new("V6"), Some(Ipv6Addr::SHAPE))],
            Tagging::Untagged,
        );
        decode<'de> = |decoder, rule| decoder.parse_string(rule, |text| text.parse().or(Err("expected an IPv4 or IPv6 address")));
        encode = |value, encoder, rule| encoder.display(value, rule);
    }
}

traits! {
    impl['a] RawJson<'a> where ['de: 'a] [] [] {
        shape = &Shape::ANY;
        decode<'de> = |decoder, _| decoder.any();
        encode = |value, encoder, _| encoder.any(*value);
    }
}
