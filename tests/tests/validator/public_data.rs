use std::path::{Path, PathBuf};

use toolschema_ext::{Validator, Value};
use toolschema_tests::data;

use crate::{json, verdict};

fn read(path: &Path) -> Value {
    json(&std::fs::read_to_string(path).unwrap())
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "json")
}

#[cfg(feature = "integrations")]
mod suite {
    use toolschema::format::Format;
    use toolschema_ext::{Draft, ValidatorOptions};

    use super::*;

    const DRAFTS: [(&str, Draft); 2] = [("draft2020-12", Draft::Draft2020_12), ("draft7", Draft::Draft7)];

    fn files_under(folder: &Path) -> Vec<PathBuf> {
        let nested = |path: PathBuf| if path.is_dir() { files_under(&path) } else { vec![path] };
        entries(folder).into_iter().flat_map(nested).filter(|path| is_json(path)).collect()
    }

    fn options(draft: Draft) -> ValidatorOptions {
        let mut options = Validator::options().draft(draft);
        let remotes = data("json-schema-test-suite/remotes");
        for path in files_under(&remotes) {
            let name = path.strip_prefix(&remotes).unwrap().display();
            options = options.document(format!("http://localhost:1234/{name}"), read(&path));
        }
        for metaschema in
            files_under(&data("json-schema-test-suite/metaschemas")).iter().map(|path| read(path))
        {
            options = options.document(metaschema["$id"].as_str().unwrap().to_owned(), metaschema);
        }
        options
    }

    /// Runs the files of `folder` whose names are `wanted`, and returns the number of cases.
    fn run(options: &ValidatorOptions, folder: &str, wanted: impl Fn(&str) -> bool) -> usize {
        let (mut count, mut failures) = (0, Vec::new());
        for path in entries(&data(&format!("json-schema-test-suite/tests/{folder}"))) {
            let name = path.file_stem().unwrap().to_str().unwrap();
            if !is_json(&path) || !wanted(name) {
                continue;
            }
            for group in read(&path).as_array().unwrap() {
                let validator = options.compile_value(group["schema"].clone());
                for case in group["tests"].as_array().unwrap() {
                    let is_punycode =
                        case["data"].as_str().is_some_and(|text| text.to_lowercase().starts_with("xn--"));
                    if name == "hostname" && is_punycode {
                        continue;
                    }
                    count += 1;
                    let outcome = validator.as_ref().map(|validator| verdict(validator, &case["data"]));
                    if outcome.ok() != case["valid"].as_bool() {
                        failures.push(format!(
                            "{name}: {}: {}: {outcome:?}",
                            group["description"], case["description"]
                        ));
                    }
                }
            }
        }
        assert!(failures.is_empty(), "{folder}:\n{}", failures.join("\n"));
        println!("{folder}: {count} cases");
        count
    }

    #[test]
    #[ignore = "needs TOOLSCHEMA_TEST_DATA"]
    fn every_required_case() {
        for (folder, draft) in DRAFTS {
            assert!(run(&options(draft).assert_formats(false), folder, |_| true) > 900);
        }
    }

    #[test]
    #[ignore = "needs TOOLSCHEMA_TEST_DATA"]
    fn the_formats_that_are_asserted() {
        for (folder, draft) in DRAFTS {
            let is_known = |name: &str| Format::named(name).is_some() || name == "unknown";
            assert!(run(&options(draft), &format!("{folder}/optional/format"), is_known) > 300);
        }
    }

    #[test]
    #[ignore = "needs TOOLSCHEMA_TEST_DATA"]
    fn the_other_optional_cases_but_for_content() {
        for (folder, draft) in DRAFTS {
            assert!(run(&options(draft), &format!("{folder}/optional"), |name| name != "content") > 90);
        }
    }
}

#[test]
#[ignore = "needs TOOLSCHEMA_TEST_DATA"]
fn every_bfcl_verdict_matches() {
    let rows: Vec<Value> =
        std::fs::read_to_string(data("tool-calls/bfcl.jsonl")).unwrap().lines().map(json).collect();
    assert_eq!(rows.len(), 300);
    for row in rows {
        let validator =
            Validator::options().assert_formats(false).compile_value(row["schema"].clone()).unwrap();
        assert_eq!(row["valid"], verdict(&validator, &row["arguments"]), "{}", row["id"]);
    }
}

#[test]
#[ignore = "needs TOOLSCHEMA_TEST_DATA"]
fn the_mcp_schemas_compile_and_judge_messages() {
    let revisions: Vec<Value> =
        entries(&data("mcp-schema")).iter().filter(|path| is_json(path)).map(|path| read(path)).collect();
    assert_eq!(revisions.len(), 5);
    for schema in revisions {
        Validator::from_value(schema.clone()).unwrap();
        let types = if schema.get("$defs").is_some() { "$defs" } else { "definitions" };
        let options = Validator::options().document("mcp", schema);
        let result = options.compile(&format!(r#"{{"$ref":"mcp#/{types}/CallToolResult"}}"#)).unwrap();
        assert!(verdict(
            &result,
            &json(r#"{"resultType":"complete","content":[{"type":"text","text":"hi"}]}"#)
        ));
        let errors =
            result.validate_str(r#"{"resultType":"complete","content":[{"type":"text"}]}"#).unwrap_err();
        assert_eq!(
            errors.to_string(),
            r#"content[0].text: missing required key (closest match: "TextContent")"#
        );
    }
}

#[test]
#[ignore = "needs TOOLSCHEMA_TEST_DATA"]
fn the_tools_of_githubs_mcp_server_compile() {
    let tools = read(&data("tool-calls/github-mcp-tools.json"));
    assert_eq!(tools.as_array().unwrap().len(), 117);
    for tool in tools.as_array().unwrap() {
        let validator = Validator::from_value(tool["inputSchema"].clone()).unwrap();
        let needs_nothing = tool["inputSchema"]["required"][0].is_null();
        assert!(needs_nothing || !verdict(&validator, &json("{}")), "{}", tool["name"]);
    }
}

#[test]
#[ignore = "needs TOOLSCHEMA_TEST_DATA"]
fn replies_that_are_plain_json_are_coerced_as_labelled() {
    let mut count = 0;
    for case in std::fs::read_to_string(data("replies/cases.jsonl")).unwrap().lines().map(json) {
        let Ok(reply) = case["reply"].as_str().unwrap().parse::<Value>() else { continue };
        if case["kind"] == "coercion" || case["kind"] == "number" {
            let coerced = Validator::from_value(case["schema"].clone()).unwrap().coerce(reply, false);
            assert_eq!(coerced.as_ref().ok().map(|(value, _)| value), case.get("value"), "{}", case["id"]);
            count += 1;
        }
    }
    assert!(count > 20);
}
