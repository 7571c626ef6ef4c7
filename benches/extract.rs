//! Extraction beside the repair crates, which check no schema, and its cost per byte on text that holds no answer.

use std::borrow::Cow;
use std::hint::black_box;
use std::time::Instant;

use toolschema::{Schema, impl_tool};
use toolschema_benches::{Race, data, median, selected};
use toolschema_ext::{Validator, Value, extract};

impl_tool! {
    #[derive(Debug, PartialEq, serde::Deserialize)]
    struct Ticket {
        #[schema(max_length = 80)]
        summary: String,
        reporter: String,
        #[schema(min = 1, max = 5)]
        severity: u8,
        hours: f64,
        blocking: bool,
        labels: Vec<String>,
    }
}

const TICKET: &str = r#"{
  "summary": "The export drops the last row of long tables",
  "reporter": "ines@example.org",
  "severity": 2,
  "hours": 3.5,
  "blocking": true,
  "labels": ["csv", "data-loss"]
}"#;

type Repairer = fn(&str) -> Option<Cow<'_, str>>;

const REPAIRERS: [(&str, Repairer); 3] = [
    ("llm-json-repair", |reply| Some(llm_json_repair::repair(reply).into())),
    ("jsonrepair", |reply| jsonrepair::repair_json(reply, &Default::default()).ok().map(Cow::Owned)),
    ("fence stripping", |reply| {
        Some(reply.split("```").nth(1).map_or(reply, |body| body.trim_start_matches("json")).into())
    }),
];

/// A peer takes part only where it gets the right value.
fn race<T>(workload: &str, reply: &str)
where
    T: toolschema::DecodeOwned + serde::de::DeserializeOwned + PartialEq,
{
    let right = Some(extract::<T>(reply).unwrap().value);
    let mut race = Race::default().with("toolschema", || extract::<T>(black_box(reply)));
    for (name, repair) in REPAIRERS {
        let read = move || serde_json::from_str::<T>(&repair(black_box(reply))?).ok();
        if read() == right {
            race = race.with(name, read);
        }
    }
    race.run(workload);
}

fn replies() {
    let fenced = |json: &str| {
        format!("Here is the ticket that you asked for:\n\n```json\n{json}\n```\nAnything else?")
    };
    let commas = TICKET.replace("]\n", "],\n");
    let python = TICKET.replace('"', "'").replace("true", "True");
    race::<Ticket>("extract: plain", TICKET);
    race::<Ticket>("extract: prose and fence", &fenced(TICKET));
    race::<Ticket>("extract: fence, trailing comma", &fenced(&commas));
    race::<Ticket>("extract: Python literal", &python);
    let reasoning = "The report says that rows go missing, so it is about data loss. ".repeat(60);
    race::<Ticket>("extract: 4 kB of reasoning", &format!("<think>{reasoning}</think>\n{TICKET}"));
    let list = |item: &str| fenced(&format!("[{}]", vec![item; 500].join(",\n")));
    race::<Vec<Ticket>>("extract: 100 kB, fenced", &list(TICKET));
    race::<Vec<Ticket>>("extract: 100 kB, trailing commas", &list(&commas));
}

/// One text of 10 MB over ten of 1 MB is 1 if the cost is linear, and 10 if it is quadratic.
fn linearity() {
    let validator = Validator::new(Ticket::SCHEMA).unwrap();
    let units = [
        "It's plain prose, and more of it. ",
        "{",
        "[",
        "`",
        "```\n",
        "\"",
        "'",
        "“",
        "{a ",
        "[a",
        "see [1] and more ",
        "an empty {} and some more prose. ",
        "[] “and more ",
        "[a,\"",
        "[ // ",
        "{\"a\":",
        "{\"a\":?}",
        "<think>",
        "</think>",
        "<think>[",
        "```'",
        "```[1] is no ticket, ",
        TICKET,
    ];
    for unit in units {
        let workload = format!("linear: {:?}", unit.chars().take(12).collect::<String>());
        if !selected(&workload) {
            continue;
        }
        let [small, large] = [1_000_000, 10_000_000].map(|bytes| unit.repeat(bytes / unit.len()));
        let time = |text: &str, times: u32| {
            let start = Instant::now();
            (0..times).for_each(|_| _ = black_box((extract::<Ticket>(text), validator.extract(text))));
            start.elapsed().as_secs_f64() * 1e3 / 2.0
        };
        let (small, large): (Vec<_>, Vec<_>) = (0..3).map(|_| (time(&small, 10), time(&large, 1))).unzip();
        let (small, large) = (median(small), median(large));
        println!("{workload:<28} {:>5.2}  10 x 1 MB {small:>7.1} ms  10 MB {large:>7.1} ms", large / small);
    }
}

/// Each peer's text is validated against the schema, so that only a fitting value can count as wrong.
fn accuracy() {
    let Some(path) = data("replies/cases.jsonl") else { return };
    let cases: Vec<Value> =
        std::fs::read_to_string(path).unwrap().lines().map(|line| line.parse().unwrap()).collect();
    let wanted = cases.iter().filter(|case| case.get("value").is_some()).count();
    let score = |name: &str, read: &dyn Fn(&Validator, &str) -> Option<Value>| {
        let (mut right, mut wrong) = (0, 0);
        for case in &cases {
            let validator = Validator::from_value(case["schema"].clone()).unwrap();
            if let Some(value) = read(&validator, case["reply"].as_str().unwrap()) {
                *if Some(&value) == case.get("value") { &mut right } else { &mut wrong } += 1;
            }
        }
        println!("accuracy: {name:<16} {right} of {wanted} right, {wrong} wrong");
    };
    score("toolschema", &|validator, reply| validator.extract(reply).ok().map(|found| found.value));
    for (name, repair) in REPAIRERS {
        score(name, &|validator, reply| {
            let value = repair(reply)?.parse().ok()?;
            validator.is_valid(&value).then_some(value)
        });
    }
}

fn main() {
    replies();
    linearity();
    if selected("accuracy") {
        accuracy();
    }
}
