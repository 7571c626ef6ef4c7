//! Compares toolschema's prompt and retry loop with raw JSON Schema and fence stripping, on a real model.
//!
//! usage: measure tuning|held-out CACHE_DIR
//!
//! Each line of `tasks.jsonl` has a schema and four texts with their answers, all model-written and model-labelled.
//! The last text `lacks` a property, or any answer if that is empty. The two splits share no schema.

#[path = "../../examples/client/mod.rs"]
mod client;

use std::error::Error;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use toolschema::provider::{Api, Conversation, Response};
use toolschema_ext::{EnforceError, Reply, Validator, Value};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SAMPLING: &[(&str, &str)] = &[("temperature", "0"), ("max_tokens", "200")];
const ATTEMPTS: usize = 3;

struct Model {
    client: client::Client,
    /// Sampling is greedy, so each request is sent once and its response kept here.
    cache: PathBuf,
    /// The prompt tokens of each request of the task in hand.
    tokens: Vec<u64>,
}

impl Model {
    fn ask(&mut self, prompt: &str) -> Result<Reply> {
        let mut chat = Conversation::new(Api::OPENAI);
        chat.user(prompt)?;
        let request = chat.request(&self.client.model).extra(SAMPLING)?;
        let mut hasher = DefaultHasher::new();
        request.to_string().hash(&mut hasher);
        let file = self.cache.join(format!("{:016x}.json", hasher.finish()));
        let body = std::fs::read_to_string(&file).or_else(|_| self.client.send(&request))?;
        let reply = Response::parse(Api::OPENAI, &body)?.into();
        std::fs::write(file, &body)?;
        self.tokens.push(body.parse::<Value>()?["usage"]["prompt_tokens"].as_u64().ok_or("no token count")?);
        Ok(reply)
    }
}

/// The usual way: the schema itself in the prompt, fences stripped, and a retry with the validator's errors.
fn raw_schema(model: &mut Model, validator: &Validator, task: &str) -> Result<Option<Value>> {
    let request = format!("{task}\n\nReply with JSON matching this schema: {}", validator.schema());
    let mut prompt = request.clone();
    for _ in 0..ATTEMPTS {
        let (Reply::Complete(reply) | Reply::Truncated(reply)) = model.ask(&prompt)? else { break };
        let json = reply.split("```").nth(1).map_or(&*reply, |body| body.trim_start_matches("json"));
        match validator.validate_str(json) {
            Ok(()) => return Ok(Some(json.parse()?)),
            Err(errors) => {
                prompt = format!("{request}\n\nYour last reply was invalid:\n{errors}\nTry again.")
            }
        }
    }
    Ok(None)
}

fn toolschema<const FIRST: bool>(
    model: &mut Model,
    validator: &Validator,
    task: &str,
) -> Result<Option<Value>> {
    match validator
        .enforcer()
        .attempts(ATTEMPTS)
        .instructions_first(FIRST)
        .run(task, |prompt| model.ask(prompt))
    {
        Ok(outcome) => Ok(Some(outcome.value)),
        Err(EnforceError::Model(error, _)) => Err(error),
        Err(_) => Ok(None),
    }
}

/// Counts of tasks. A pair is for the first try and for all three.
#[derive(Default)]
struct Score {
    tasks: u64,
    valid: [u64; 2],
    correct: [u64; 2],
    lacking: u64,
    invented: u64,
    tokens: [u64; 2],
}

impl Score {
    fn add(&mut self, case: &Value, value: Option<&Value>, tokens: &[u64]) -> Result<()> {
        self.tasks += 1;
        self.lacking += u64::from(case.get("lacks").is_some());
        self.tokens = [self.tokens[0] + tokens[0], self.tokens[1] + tokens.iter().sum::<u64>()];
        let Some(value) = value else { return Ok(()) };
        let folded = |value: &Value| value.to_string().to_lowercase().parse::<Value>();
        let is_correct = folded(value)? == folded(&case["answer"])?;
        for column in usize::from(tokens.len() > 1)..2 {
            self.valid[column] += 1;
            self.correct[column] += u64::from(is_correct);
        }
        self.invented += u64::from(match case["lacks"].as_str() {
            None => false,
            Some("") => !is_correct,
            Some(property) => value.get(property).is_some(),
        });
        Ok(())
    }

    fn print(&self, name: &str) {
        let Self { tasks, valid, correct, lacking, invented, tokens } = self;
        let [first, all] = tokens.map(|tokens| tokens / tasks);
        println!(
            "| {name} | {tasks} | {} / {} | {} / {} | {invented} of {lacking} | {first} / {all} |",
            valid[0], valid[1], correct[0], correct[1]
        );
    }
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [split, cache] = &arguments[..] else {
        return Err("usage: measure tuning|held-out CACHE_DIR".into());
    };
    let mut groups =
        include_str!("tasks.jsonl").lines().map(|line| Ok(line.parse()?)).collect::<Result<Vec<Value>>>()?;
    groups.retain(|group| group["split"] == split.as_str());
    if groups.is_empty() {
        return Err(format!("no split is called {split}").into());
    }
    std::fs::create_dir_all(cache)?;
    let mut model = Model { client: client::Client::from_env()?, cache: cache.into(), tokens: Vec::new() };

    println!("Pairs are first try / within {ATTEMPTS}. Correct is the known answer, letter case aside.\n");
    println!(
        "| {split} | Tasks | Valid | Correct | Invented | Prompt tokens a task |\n|---|---|---|---|---|---|"
    );
    type Method = fn(&mut Model, &Validator, &str) -> Result<Option<Value>>;
    for (name, method) in [
        ("raw JSON Schema", raw_schema as Method),
        ("toolschema", toolschema::<false>),
        ("toolschema, instructions first", toolschema::<true>),
    ] {
        let mut score = Score::default();
        for group in &groups {
            let validator = Validator::from_value(group["schema"].clone())?;
            for case in group["cases"].as_array().ok_or("a line has no cases")? {
                validator.validate(&case["answer"])?;
                let (ask, text) =
                    group["ask"].as_str().zip(case["text"].as_str()).ok_or("a task has no text")?;
                let value = method(&mut model, &validator, &format!("{ask}\n\nText: {text}"))?;
                score.add(case, value.as_ref(), &std::mem::take(&mut model.tokens))?;
                eprintln!("{name}: {text} -> {}", value.map_or("no value".into(), |value| value.to_string()));
            }
        }
        score.print(name);
    }
    Ok(())
}
