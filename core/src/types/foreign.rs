//! Types of other crates, each behind the feature of its name.

#[cfg(feature = "uuid")]
formatted!(uuid::Uuid, "uuid", str::parse);

#[cfg(feature = "chrono")]
mod time {
    use core::fmt::{self, Display};

    use chrono::{DateTime, FixedOffset, NaiveDate, Utc};

    /// `Debug` is chrono's RFC 3339 form that needs no heap.
    struct Rfc3339<'a, T>(&'a T);

    impl<T: fmt::Debug> Display for Rfc3339<'_, T> {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            self.0.fmt(f)
        }
    }

    formatted!(NaiveDate, "date", str::parse);
    formatted!(DateTime<FixedOffset>, "date-time", DateTime::parse_from_rfc3339, Rfc3339);
    formatted!(
        DateTime<Utc>,
        "date-time",
        |text| DateTime::parse_from_rfc3339(text).map(|time| time.to_utc()),
        Rfc3339
    );
}

#[cfg(feature = "rust_decimal")]
traits! {
    impl[] rust_decimal::Decimal {
        shape = &crate::shape::Shape::NUMBER;
        decode<'de> = |decoder, rule| {
            let number = decoder.number(rule)?;
            // As many places as were written, so that 1.50 stays 1.50; fewer if those do not fit.
            let written = number.as_str().split_once('.').map_or(0, |(_, tail)| crate::json::scan::digits(tail.as_bytes(), 0));
            let exact = |places: u32| {
                let (negative, magnitude) = number.scaled(places).ok()?;
                let magnitude = i128::try_from(magnitude).ok()?;
                Self::try_from_i128_with_scale(if negative { -magnitude } else { magnitude }, places).ok()
            };
            let mut places = core::iter::once(written.min(28) as u32).chain(0..=28);
            places.find_map(exact).ok_or_else(|| decoder.out_of_range(&"a number of at most 28 digits"))
        };
        encode = |value, encoder, rule| {
            encoder.fixed(value.mantissa() < 0, value.mantissa().unsigned_abs(), value.scale(), rule)
        };
    }
}

#[cfg(feature = "serde_json")]
mod value {
    use alloc::string::{String, ToString};

    use serde_json::{Map, Value};

    use crate::json::Number;
    use crate::shape::{Rule, Shape};

    /// `serde_json` rounds a number that it cannot hold, so its text is compared with the result.
    fn convert(raw: crate::RawJson<'_>) -> Result<Value, &'static str> {
        use crate::json::{Reader, Token};

        fn read(reader: &mut Reader<'_>) -> Option<Value> {
            Some(match reader.token().ok()? {
                Token::Null => Value::Null,
                Token::Bool(value) => value.into(),
                Token::String(string) => string.to_cow().into(),
                Token::Number(number) => Value::Number(hold(number)?),
                Token::Array => {
                    let mut items = alloc::vec::Vec::new();
                    while reader.next_item(items.is_empty()).ok()? {
                        items.push(read(reader)?);
                    }
                    items.into()
                }
                Token::Object => {
                    let mut members = Map::new();
                    while let Some(key) = reader.next_key(members.is_empty()).ok()? {
                        members.insert(key.to_cow().into(), read(reader)?);
                    }
                    members.into()
                }
            })
        }
        read(&mut Reader::new(raw.as_json())).ok_or("holds a number too large for `serde_json::Value`")
    }

    /// Fractions round to the nearest float, as for `f64`; an integer must keep every digit.
    fn hold(number: Number<'_>) -> Option<serde_json::Number> {
        if number.as_str().contains(['.', 'e', 'E']) {
            return serde_json::Number::from_f64(number.nearest()?);
        }
        let held: serde_json::Number = number.as_str().parse().ok()?;
        (!held.is_f64() || Number::new(&held.to_string())?.compare(number).is_eq()).then_some(held)
    }

    traits! {
        impl[] Value {
            shape = &Shape::ANY;
            decode<'de> = |decoder, _| {
                let raw = decoder.any()?;
                decoder.accept(convert(raw))
            };
            encode = |value, encoder, _| match value {
                Value::Null => ().encode(encoder, Rule::NONE),
                Value::Bool(value) => value.encode(encoder, Rule::NONE),
                Value::Number(number) => encoder.number(Number { text: &number.to_string() }, Rule::NONE),
                Value::String(text) => text.encode(encoder, Rule::NONE),
                Value::Array(items) => items.encode(encoder, Rule::NONE),
                Value::Object(members) => members.encode(encoder, Rule::NONE),
            };
        }
    }

    traits! {
        impl[] Map<String, Value> {
            shape = &Shape::map(String::SHAPE, Value::SHAPE);
            decode<'de> = |decoder, rule| {
                let mut members = Self::new();
                decoder.map(rule, |key, value| members.insert(key, value).is_none()).map(|()| members)
            };
            encode = |members, encoder, rule| encoder.map(members.iter(), rule);
        }
    }
}
