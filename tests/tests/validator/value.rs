use toolschema::ErrorKind;
use toolschema_ext::{Map, Number, Value};

use crate::json;

#[test]
fn order_and_digits_survive() {
    let text = r#"{"z":1.10,"a":[-0,1E400,123456789012345678901234567890123456789012],"a key of more than 22 bytes":"\"é\n","":{}}"#;
    assert_eq!(json(text).to_string(), text);
    assert_eq!(json(text).clone().to_string(), text);
}

#[test]
fn keys_of_every_length_print_at_every_depth() {
    for odd in ["", "\\\"", "\\\\", "\\n", "é"] {
        for (before, after) in (0..24).flat_map(|before| (0..24).map(move |after| (before, after))) {
            let key = format!("{}{odd}{}", "a".repeat(before), "b".repeat(after));
            let text = format!(r#"{}{{"{key}":true,"z":[]}}{}"#, "[1,".repeat(after), ",2]".repeat(after));
            assert_eq!(json(&text).to_string(), text);
        }
    }
}

#[test]
fn pretty_output_matches_serde_json() {
    let text = r#"{"a":[1,[],{},{"b":null}],"c":"\u0001","d":true}"#;
    assert_eq!(format!("{:#}", json(text)), format!("{:#}", text.parse::<serde_json::Value>().unwrap()));
}

#[test]
fn equality_is_that_of_json_schema() {
    assert_eq!(json(r#"{"a":1.0,"b":[2e1]}"#), json(r#"{"b":[20],"\u0061":1}"#));
    for other in [r#"{"a":1}"#, r#"{"a":1,"c":[20]}"#, r#"{"a":true,"b":[20]}"#, r#"{"a":1,"b":[20,20]}"#] {
        assert_ne!(json(r#"{"a":1,"b":[20]}"#), json(other));
    }
    assert_ne!(json("9007199254740993"), json("9007199254740992"));
}

#[test]
fn accessors_never_round_an_integer() {
    let value = json(r#"{"a/b":[3.0,3.5,18446744073709551615,1e999,-1],"~":"x"}"#);
    let numbers = &value["a/b"];
    assert_eq!((numbers[0].as_i64(), numbers[1].as_i64()), (Some(3), None));
    assert_eq!((numbers[2].as_u64(), numbers[2].as_i64()), (Some(u64::MAX), None));
    assert_eq!((numbers[3].as_f64(), numbers[4].as_u64()), (None, None));
    assert!(numbers[0] == 3 && numbers[1] == 3.5 && value["~"] == "x" && numbers[9]["x"].is_null());
    assert_eq!(value.pointer("/a~1b/4"), Some(&Value::from(-1)));
    assert_eq!(value.pointer("/~0"), Some(&Value::from("x")));
    assert_eq!(
        (value.pointer("/a~1b/04"), value.pointer("~0"), value.pointer("")),
        (None, None, Some(&value))
    );
    assert_eq!(Number::from(i128::MIN).as_i128(), Some(i128::MIN));
    assert_eq!((Number::from_f64(0.1), Number::from_f64(f64::NAN)), (Number::new("0.1"), None));
    assert_eq!(Number::from_f64(f64::MIN).unwrap().as_f64(), Some(f64::MIN));
}

#[test]
fn errors_say_where() {
    let error = |text: &str| text.parse::<Value>().unwrap_err();
    assert_eq!(error(r#"{"a":[{"b":1,"\u0062":1}]}"#).to_string(), "a[0].b: repeated key; give it once");
    assert_eq!(error(r#"{"a":[1,x]}"#).to_string(), r#"a[1]: expected a JSON value at byte 8, near "x]}""#);
    assert_eq!(error(r#"{"a":"#).kind(), ErrorKind::Truncated);
    assert_eq!(error("1 2").kind(), ErrorKind::Syntax);
    assert_eq!(error(&"[".repeat(1_000_000)).kind(), ErrorKind::TooDeep);
    assert_eq!(error(&("[".repeat(129) + &"]".repeat(129))).kind(), ErrorKind::TooDeep);
    json(&("[".repeat(128) + &"]".repeat(128)));
    for size in [1, 63, 64, 65, 500] {
        let members: String = (0..size).map(|key| format!(r#""k{key}":0,"#)).collect();
        assert_eq!(error(&format!(r#"{{{members}"k0":0}}"#)).to_string(), "k0: repeated key; give it once");
    }
}

#[test]
fn a_map_behaves_as_a_list_of_pairs_at_every_size() {
    let mut random = fastrand::Rng::with_seed(3);
    let (mut map, mut model) = (Map::new(), Vec::<(String, Value)>::new());
    for step in 0..5000 {
        let key = random.u8(..150).to_string();
        let at = model.iter().position(|(name, _)| *name == key);
        assert_eq!(map.get(&key), at.map(|at| &model[at].1));
        match (random.u8(..100), at) {
            (0, _) => {
                map.retain(|name, _| *name < *key);
                model.retain(|(name, _)| *name < key);
            }
            (1..20, _) => assert_eq!(map.remove(&key), at.map(|at| model.remove(at).1)),
            (_, Some(at)) => {
                assert_eq!(map.insert(&key, step), Some(std::mem::replace(&mut model[at].1, step.into())))
            }
            (_, None) => {
                assert_eq!(map.insert(&key, step), None);
                model.push((key, step.into()));
            }
        }
    }
    assert_eq!(map.into_iter().collect::<Vec<_>>(), model);
}

#[test]
fn a_value_built_a_million_deep_clones_compares_prints_and_drops() {
    let mut value = Value::Null;
    for _ in 0..500_000 {
        value = Value::from(vec![Value::from(Map::from_iter([("a", value)]))]);
    }
    assert!(value.clone() == value);
    assert_eq!(format!("{value:?}").len(), 500_000 * r#"[{"a":}]"#.len() + "null".len());
}

#[test]
#[ignore = "needs TOOLSCHEMA_TEST_DATA"]
fn json_test_suite() {
    let mut checked = 0;
    for file in std::fs::read_dir(toolschema_tests::data("json-test-suite/test_parsing")).unwrap() {
        let path = file.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        let Ok(text) = std::fs::read_to_string(&path) else { continue };
        match text.parse::<Value>() {
            Ok(value) => assert!(!name.starts_with("n_") && json(&format!("{value:#}")) == value, "{name}"),
            Err(error) => {
                assert!(!name.starts_with("y_") || error.kind() == ErrorKind::RepeatedKey, "{name}")
            }
        }
        checked += 1;
    }
    assert!(checked > 250);
}

#[cfg(feature = "integrations")]
#[test]
fn converts_to_and_from_serde_json() {
    let theirs = serde_json::json!({"a": [1, -2.5, u64::MAX, null, true], "b": "é"});
    let ours = Value::try_from(&theirs).unwrap();
    assert_eq!(ours.to_string(), theirs.to_string());
    assert_eq!(serde_json::Value::try_from(&ours).unwrap(), theirs);
    for lossy in ["[1e999]", "[18446744073709551617]"] {
        assert_eq!(serde_json::Value::try_from(&json(lossy)).unwrap_err().kind(), ErrorKind::Rejected);
    }
}
