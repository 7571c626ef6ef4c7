//! The decoder accepts what an independent validator accepts, and the encoder writes nothing else.

use std::any::type_name;
use std::fmt::Debug;

use toolschema::{DecodeOwned, Encode, Options, Schema, from_str, to_slice, to_string};
use toolschema_tests::instances::{Instances, agrees, oracle};
use toolschema_tests::rounds;

use crate::{decode, parse};

#[test]
fn every_schema_fits_the_metaschema() {
    fn check<T: Schema>() {
        jsonschema::draft202012::meta::validate(&parse(T::SCHEMA)).unwrap();
        for banned in
            ["\"oneOf\"", "\"$schema\"", "\"const\"", "\"items\":true", "\"additionalProperties\":true"]
        {
            assert!(!T::SCHEMA.contains(banned), "{}", T::SCHEMA);
        }
    }
    for_each!(all, check);
}

#[test]
fn decoding_agrees_with_jsonschema_and_values_survive_a_round_trip() {
    fn check<T: DecodeOwned + Encode + Debug + PartialEq>() {
        let (name, schema) = (type_name::<T>(), parse(T::SCHEMA));
        let (validator, mut instances) = (oracle(&schema), Instances::new(&schema, 1));
        let (rounds, mut accepted) = (rounds(400), 0);
        for round in 0..rounds {
            let instance = if round % 3 == 0 { instances.plausible() } else { instances.mutated() };
            let text = instances.spell(&instance);
            let verdict = decode::<T>(Options::STRICT, &text);
            let plain = verdict.as_ref().map(drop).map_err(String::as_str);
            assert!(agrees(&validator, &instance, plain), "{name}: {text}: {verdict:?}");
            assert_eq!(from_str::<T>(&instance.to_string()).is_ok(), verdict.is_ok(), "{name}: {text}");
            let silent = Options::STRICT.decode_silently::<T>(&text, &mut []);
            assert_eq!(silent, from_str(&text).map_err(|error| error.kind()), "{name}: {text}");
            let lenient = decode::<T>(Options::LENIENT, &text);
            if let Ok(value) = &verdict {
                assert_eq!(lenient.as_ref(), Ok(value), "{name}: coercion changed {text}");
                accepted += 1;
            }
            let Ok(value) = lenient else { continue };
            let encoded = to_string(&value).unwrap_or_else(|error| panic!("{name}: {value:?}: {error}"));
            assert!(validator.is_valid(&parse(&encoded)), "{name}: {encoded}");
            assert_eq!(from_str::<T>(&encoded).unwrap(), value, "{name}: {encoded}");
            assert!(to_slice(&value, &mut vec![0; encoded.len()]).is_ok_and(|text| text == encoded));
        }
        assert!(
            (rounds / 10..rounds * 9 / 10).contains(&accepted),
            "{name}: {accepted} of {rounds} accepted"
        );
    }
    for_each!(all, check);
}

#[test]
fn damaged_text_is_refused_unless_it_is_still_valid() {
    fn check<T: DecodeOwned + Debug>() {
        let (name, schema) = (type_name::<T>(), parse(T::SCHEMA));
        let (validator, mut instances) = (oracle(&schema), Instances::new(&schema, 2));
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..rounds(200) {
            let instance = instances.plausible();
            let mut bytes = instances.spell(&instance).into_bytes();
            let (at, byte) = (rng.usize(..bytes.len()), *rng.choice(b"{}[],:\"\\ 0-.en\0").unwrap());
            match rng.u8(..4) {
                0 => bytes.truncate(at),
                1 => _ = bytes.remove(at),
                2 => bytes.insert(at, byte),
                _ => bytes[at] = byte,
            }
            let text = String::from_utf8_lossy(&bytes);
            let (strict, lenient) =
                (decode::<T>(Options::STRICT, &text), decode::<T>(Options::LENIENT, &text));
            if serde_json::from_str::<serde::de::IgnoredAny>(&text).is_err() {
                assert!(strict.is_err() && lenient.is_err(), "{name}: {text}");
            } else if let (Ok(_), Ok(instance)) = (&strict, serde_json::from_str(&text)) {
                assert!(agrees(&validator, &instance, Ok(())), "{name}: {text}");
            }
            assert!(
                strict.err().into_iter().chain(lenient.err()).all(|message| !message.is_empty()),
                "{name}: {text}"
            );
        }
    }
    for_each!(all, check);
}
