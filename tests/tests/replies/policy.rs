//! Each rule of the extraction policy, typed and untyped.

use toolschema::{Coercion, DecodeOwned, Encode, Schema, impl_tool};
use toolschema_ext::ExtractErrorKind::{self, *};
use toolschema_ext::{ExtractOptions, Repair, Validator, Value, extract, extract_with};

use crate::both;

impl_tool! {
    #[derive(Debug)]
    struct Valve {
        #[schema(max = 9)]
        id: u8,
        note: Option<String>,
        mode: Option<Mode>,
        open: Option<bool>,
        steps: Option<Vec<i32>>,
    }
}

impl_tool! {
    #[derive(Debug)]
    #[schema(rename_all = "lowercase")]
    enum Mode { Auto, Manual }
}

impl_tool! {
    #[schema(allow_extra)]
    struct Loose {
        title: Option<String>,
        r#type: Option<String>,
    }
}

#[track_caller]
fn gives<T: DecodeOwned + Encode>(value: &str, replies: &[&str]) {
    for reply in replies {
        assert_eq!(both::<T>(reply), Ok(value.parse().unwrap()), "{reply}");
    }
}

#[track_caller]
fn fails<T: DecodeOwned + Encode>(kind: ExtractErrorKind, replies: &[&str]) {
    for reply in replies {
        assert_eq!(both::<T>(reply), Err(kind), "{reply}");
    }
}

const ONE: &str = r#"{"id":1}"#;

#[test]
fn wrappers_are_dropped() {
    gives::<Valve>(
        ONE,
        &[
            "\u{feff}\r\n\r\n{\"id\": 1}\r\n",
            "~~~json\n{\"id\": 1}\n~~~",
            "```json\n{\"id\": 1}",
            "<tool_call>{\"id\": 1}",
            "`{\"id\": 1}`<|im_end|>",
            "> {\"id\": 1}",
            "It's a 6\" pipe, so \"use {\"id\": 1}",
            "For x in [0, 5) and y in (1, 2) use {\"id\": 1}",
            "Sorry :-[ here: {\"id\": 1}",
            "An opening { is needed, as in {\"id\": 1}",
            "[it's the 6\" one] {\"id\": 1} [x] {id}",
            "{\"id\": 1}}]\n\nNote: it is open.",
            "{\"id\": 1}, reason: it is the first",
            "{\"id\": 1}\nConfidence: 0.9, sources: [2]",
            "Draft: {\"id\": 1}\nFinal: {\"id\": 1}",
        ],
    );
    fails::<Valve>(NoValue, &["", " \n", "id: 1", "\"id\": 1", "Use {id} or [name]."]);
}

#[test]
fn reasoning_is_never_the_answer() {
    gives::<Valve>(
        ONE,
        &[
            "<thinking>{\"id\": 2}</thinking>{\"id\": 1}",
            "{\"id\": 2} or {\"id\": 3} or {\"id\": [ no</think>{\"id\": 1}",
            "{\"id\": 2}, \"note\": no</thinking>{\"id\": 1}",
            "[hm </think> {\"id\": 1} ]",
            "<think>a</think>{\"id\": 2}</think>{\"id\": 1}",
            "{\"id\": 1}<think>or {\"id\": 2",
            "<think>{\"note\": \"</think>\"} {\"id\": 2}</think>{\"id\": 1}",
        ],
    );
    fails::<Valve>(Truncated, &["<think>{\"id\": 1}", "<think>{\"note\": \"</think>\"} {\"id\": 2}"]);
    fails::<Valve>(NoValue, &["{\"id\": 1}</think>"]);
    gives::<Valve>(r#"{"id":1,"note":"</think>"}"#, &["{id: 1, note: '</think>'}"]);
}

#[test]
fn syntax_is_repaired() {
    gives::<Valve>(
        r#"{"id":1,"open":true,"steps":[2]}"#,
        &[
            "{id: 1, open: True, steps: [2,],}",
            "{/* a } */ 'id' /**/ : /**/ 1 /**/ , ‘open’: true, “steps”: [ # it's one\r\n 2 , /* b */ ] }",
            "{\"id\": 1 // one\n open: true\r\n 'steps': [2]\n}",
            "{\"id\": 1, \"steps\": [2], \"open\": true, \"\\u0069d\": 1.0, \"steps\": [2]}",
        ],
    );
    fails::<Valve>(
        Syntax,
        &[
            "{\"id\": 1 \"open\": true}",
            "{\"id\": 1, \"steps\": [2\n3]}",
            "{\"id\": 1,, \"open\": true}",
            "{\"id\": 1, \"steps\": [,]}",
            "{\"id\": 01}",
            "{\"id\": +1}",
            "{\"id\": 1.}",
            "{\"id\": 1, \"mode\": auto}",
            "{\"id\": 1, \"open\": TRUE}",
            "{\"id\": 1, \"open\": Trueish}",
            "{\"id\": 1 /* … */}",
            "{\"id\": 1, # and so on...\n}",
            "{\"id\": 1 #one\n}",
            "{“id”: 1, “note”: “a\", \"mode\": “auto”}",
        ],
    );
}

#[test]
fn strings_keep_their_text() {
    gives::<Vec<String>>(
        r#"["it's \"a\" // b,]\r\n\t\\"]"#,
        &["['it\\'s \"a\" // b,]\r\n\t\\\\']", "[“it's \"a\" // b,]\\r\\n\\t\\\\”,]"],
    );
    fails::<Vec<String>>(
        Syntax,
        &[r#"["it\'s"]"#, r"['\d']", r"['\udc00']", r#"["\x41", ["a"]]"#, "[\"\u{7}\"]", "['it's']"],
    );
}

#[test]
fn only_lossless_coercions_are_made() {
    gives::<Valve>(
        r#"{"id":1,"open":false,"mode":"auto","steps":[2]}"#,
        &[
            r#"{"id":"1","open":"false","mode":"AUTO","steps":"[\"2\"]","note":null}"#,
            r#""{\"id\":1.0,\"open\":false,\"mode\":\"auto\",\"steps\":[2]}""#,
        ],
    );
    fails::<Valve>(
        Invalid,
        &[
            r#"{"id":1.5}"#,
            r#"{"id":"01"}"#,
            r#"{"id":"+1"}"#,
            r#"{"id":" 1"}"#,
            r#"{"id":null}"#,
            r#"{"id":1,"note":5}"#,
            r#"{"id":1,"steps":2}"#,
            r#"{"id":1,"open":"yes"}"#,
            r#"{"id":1,"id":2}"#,
            r#"{"result":{"id":1}}"#,
            r#"[{"id":1}]"#,
        ],
    );
}

#[test]
fn a_cut_reply_is_never_closed() {
    fails::<Valve>(
        Truncated,
        &[
            "{\"id\": 1} {",
            "{\"id\": 1} [\n",
            "{\"id\": 1} {no",
            "{\"id\": 1} [Tr",
            "{\"id\": 1} [1, 2",
            "{\"id\": 1, /* a",
            "{\"id\": 1 /",
            "{'id': 1, 'note': 'a}",
            "{\"id\": 1, \"note\": \"\\u00",
            "[{\"id\": 1}",
        ],
    );
    fails::<Valve>(
        Syntax,
        &["```json\n{\"id\": 1\n```", "{\"id\": 1} [\"a\" and so", "{\"id\": 1} {a: b", "{{\"id\": 1}"],
    );
    fails::<String>(Truncated, &["\"half a sent", "```\n\"Like so\"\n```\nYours:\n```\n\"half a"]);
}

#[test]
fn different_candidates_are_ambiguous() {
    fails::<Valve>(
        Ambiguous,
        &[
            r#"{"id":1} {"id":2} {"id":1}"#,
            r#"{"id":1} {"id":1,"open":false}"#,
            r#"{"id":"1","note":"a"} {"id":1,"note":"A"}"#,
            r#"{"id":1,"note":"1"} {"id":"1","note":"1.0"}"#,
        ],
    );
    gives::<Valve>(
        r#"{"id":1,"mode":"auto","steps":[2]}"#,
        &[
            r#"{"id":"1","mode":"Auto","steps":"[\"2\"]","note":null} or {steps:[2.0],mode:'auto',id:1}"#,
            r#"{"id":1,"mode":"auto","steps":[2]} or {"id":"1","mode":"AUTO","steps":"[2]","open":null}"#,
        ],
    );
}

#[test]
fn a_later_attempt_overrules_what_fitted() {
    let error = extract::<Valve>(r#"Like {"id": 1}. Yours: {"id": 12} [3] {"other": 1}"#).unwrap_err();
    assert_eq!(error.to_string(), "id: expected at most 9, got 12");
    fails::<Valve>(
        Syntax,
        &[r#"{"id":1} then {"id": two}"#, r#"{"id":1} then {"x": ?, 'note': "}"}"#, r#"{"id":1} {id = 2}"#],
    );
    fails::<Vec<Valve>>(Invalid, &[r#"Like [{"id":1}]. Yours: [{"id":12}]"#]);
    gives::<Valve>(
        ONE,
        &[
            r#"{"id": 12}, sorry, {"id": 1}"#,
            r#"{"id": <number>} so {"id": 1}"#,
            r#"{"id":1} from {"rows": [{"id": 12}]} and {"x": {"id": ?}}"#,
        ],
    );
}

#[test]
fn an_echo_of_the_schema_is_never_the_answer() {
    let (schema, encoded) = (Loose::SCHEMA, Value::from(Loose::SCHEMA).to_string());
    fails::<Loose>(
        SchemaEcho,
        &[
            schema,
            &encoded,
            r#"{"type": "object", "properties": {"title": "Dune"}}"#,
            r#"{"title": {"type": "string"}}"#,
            r#"{"type": "object", "properties": {...}}"#,
        ],
    );
    let answer = r#"{"title":"Dune","type":"object"}"#;
    gives::<Loose>(answer, &[answer, &format!("{schema} {answer} {schema}")]);

    // Data may look like a schema, and may be one.
    let holder = Validator::new(r#"{"properties":{"schema":{"type":"object"}}}"#).unwrap();
    assert!(holder.extract(&format!(r#"{{"schema":{}}}"#, Valve::SCHEMA)).is_ok());
    let feature = r#"{"type":"Feature","properties":{"type":"park"}}"#;
    for schema in [r#"{"type":"object"}"#, r#"{"properties":{"type":{"type":"string"},"properties":{}}}"#] {
        let validator = Validator::new(schema).unwrap();
        for reply in [feature, Valve::SCHEMA] {
            assert_eq!(validator.extract(reply).unwrap().value.to_string(), reply);
        }
        assert_eq!(validator.extract(schema).unwrap_err().kind(), SchemaEcho);
    }
}

#[test]
fn a_fragment_is_never_the_answer() {
    fails::<Valve>(
        Syntax,
        &[
            r#"{"a": oops, "b": "}", "c": {"id": 1}}"#,
            r#"[first, {"id": 1}]"#,
            r#"{"id": 1}, "open": true}"#,
            "{\"id\": 1}}\n 'open' : true",
            "{id: 1}, open: true}",
            "{id: 1}\n steps: [2], open: true,\n}",
            r#"{"a": 1}, "b": {"id": 1}}"#,
            r#"{"a": [1}, "b": {"id": 1}}"#,
        ],
    );
    fails::<Vec<u8>>(Syntax, &["[1, 2], 3]"]);
    fails::<Vec<u8>>(Invalid, &[r#""see [1]""#, r#"{"list": [1]}"#]);
}

#[test]
fn a_scalar_must_be_the_whole_reply_or_fence() {
    gives::<u8>(
        "7",
        &[
            " 7\n",
            "\"7\"",
            "<think>8</think>\n7\n<think>9</think>",
            "8</think>7",
            "It is:\n```json\n7\n```\nnot 8",
            "```7```",
            "```\n7",
            "```\n```json\n7 // legs\n```\n```",
            "```sh\nls\n```\n8\n```\n7\n```",
        ],
    );
    fails::<u8>(
        NoValue,
        &[
            "It is 7",
            "7.",
            "7 legs",
            "7\n8",
            "7<think></think>8",
            "<answer>7</answer>",
            "```json5\n```",
            "```\nls\n```\n7",
        ],
    );
    fails::<u8>(Ambiguous, &["```\n7\n```\n```\n8\n```"]);
    gives::<bool>("true", &["True", "```true```"]);
    gives::<String>(r#""a <think> [1] ```""#, &["'a <think> [1] ```'"]);
    gives::<Option<Valve>>("null", &["null", "None", "```json\nnull\n```"]);
}

#[test]
fn a_checkbox_is_prose() {
    gives::<Vec<u8>>(
        "[4]",
        &["- [ ] to do\n- [x] done\n[4]", "[4]\n 1. [ ] **next**", "[ ] to do\n[4]", "* [] to do\n[4]"],
    );
}

#[test]
fn empty_brackets_in_a_sentence_are_no_answer() {
    let lists = [
        "[ ]",
        "None found: [ ].",
        "`[]`",
        "None.\r\n[]\r\nAnything else?",
        "<answer>[]</answer>",
        "\u{feff}[]",
    ];
    gives::<Vec<u8>>("[]", &lists);
    fails::<Vec<u8>>(NoValue, &["[] is all there is", "- []"]);
    gives::<Vec<u8>>(
        "[]",
        &["```json\n[] // none\n```", "I return [] for none:\n[]", "[]\nThat is, [] for none."],
    );
    fails::<Vec<u8>>(
        NoValue,
        &["Return [] if none. I found 3 and 4.", "As a u8[]:\n- 3\n- 4", "[] would mean none"],
    );
    fails::<Vec<u8>>(
        Invalid,
        &["I would return [] if none. Answer: [3, 400]", "[3, 400]\nNot [] this time."],
    );
    fails::<Vec<u8>>(
        NoValue,
        &["Else: [] / null", "Form: [] <- if none", "None -> []\nI found 3.", "Use [/* no */] if none"],
    );
    gives::<Vec<u8>>("[]", &[&format!("[{}]\n{}", " ".repeat(200_000), "x [], ".repeat(40_000))]);
    fails::<Vec<u8>>(Ambiguous, &["The answer is [], unlike [3].", "[3] is wrong, so it is [] here."]);
    gives::<Vec<u8>>(
        "[3]",
        &["<think>not [] here</think>[3]", "maybe [] is it</think>[3]", "Not {} but [3]"],
    );

    impl_tool! { struct Filter { status: Option<String> } }
    gives::<Filter>("{}", &["{}", "Filter: { }", "```json\n{}\n```", "```json {}```", "~~~json\n{}\n~~~"]);
    fails::<Filter>(NoValue, &["I won't send {} because it deletes everything."]);
    fails::<Filter>(Invalid, &[r#"An empty filter {} matches all, so use {"state":"closed"}"#]);
}

#[test]
fn a_bare_word_is_told_to_take_quotes() {
    for error in [extract::<Mode>("auto").unwrap_err(), extract::<Option<Mode>>("auto").unwrap_err()] {
        assert_eq!(error.to_string(), "the reply holds no JSON value; a string needs double quotes");
    }
    assert_eq!(extract::<Valve>("auto").unwrap_err().to_string(), "the reply holds no JSON value");
}

#[test]
fn a_limit_fails_the_whole_reply() {
    let deep = format!("{}{}", "[".repeat(200), "]".repeat(200));
    fails::<Valve>(Limit, &[&format!("{ONE} {deep}"), &format!("{deep} {ONE}")]);
    gives::<Valve>(ONE, &[&format!("{deep}</think>{ONE}")]);
}

#[test]
fn repairs_are_listed() {
    assert_eq!(extract::<Valve>(" {\"id\": 1}\n").unwrap().repairs, []);
    let found = extract::<Valve>("<think></think>So:\n```json\n{id: '1', // one\n}\n```").unwrap();
    let coerced = Repair::Coerced { path: "id".into(), coercion: Coercion::QuotedNumber };
    use Repair::*;
    assert_eq!(
        found.repairs,
        [Reasoning, Fence, Prose, UnquotedKey, Quotes, Comment, TrailingComma, coerced]
    );

    let many = extract::<Vec<u8>>(&format!("[{}1]", "\"1\",".repeat(100))).unwrap();
    assert_eq!((many.repairs.len(), many.repairs.last()), (65, Some(&MoreCoerced(36))));
}

#[test]
fn each_kind_of_forgiveness_can_be_switched() {
    let validator = Validator::new(Valve::SCHEMA).unwrap();
    let all = ExtractOptions::new();
    for (reply, with, without) in [
        ("```{\"id\": 1}```", all, all.strip(false)),
        ("So {\"id\": 1}", all, all.strip(false)),
        ("{\"id\": 1,}", all, all.repair(false)),
        ("{\"id\": 1, \"id\": 1}", all, all.repair(false)),
        ("{\"id\": \"1\"}", all, all.coerce(false)),
        ("{\"id\": 1, \"other\": 2}", all.allow_extra(true), all),
    ] {
        for (options, fits) in [(with, true), (without, false)] {
            assert_eq!(extract_with::<Valve>(reply, options).is_ok(), fits, "{reply}");
            assert_eq!(validator.extract_with(reply, options).is_ok(), fits, "{reply}");
        }
    }
    let (none, reply) = (all.strip(false).repair(false).coerce(false), "{\"id\": 1, \"note\": null}");
    assert!(extract_with::<Valve>(reply, none).is_ok() && validator.extract_with(reply, none).is_ok());
}

#[test]
fn a_key_that_is_ignored_may_not_be_repeated_either() {
    fails::<Loose>(Invalid, &[r#"{"x": 1, "x": 2}"#, r#"{"x": {"y": 1, "y": 2}}"#]);
}

#[test]
fn unmatched_brackets_are_searched_once_and_endless_lookahead_is_refused() {
    gives::<Valve>(ONE, &[&format!("{}{ONE}", "[a {b ".repeat(20_000))]);
    fails::<Valve>(Limit, &[&format!("{}{ONE}", "[] /* ".repeat(20_000))]);
}
