//! The retry loop, against scripted models.

use std::io;

use toolschema::provider::{Api, Response};
use toolschema::{Schema, impl_tool};
use toolschema_ext::{
    EnforceError, Enforcer, ExtractErrorKind, ExtractOptions, Progress, Repair, Reply, Validator, enforce,
    enforce_async, schema_to_prompt,
};

impl_tool! {
    #[derive(Debug, PartialEq)]
    struct Person {
        name: String,
        #[schema(max = 2100)]
        born: u16,
    }
}

const ADA: &str = r#"{"name": "Ada Lovelace", "born": 1815}"#;
const LATE: &str = r#"{"name": "Ada Lovelace", "born": 18150}"#;

/// Gives `replies` in turn and records the prompts.
fn script<'a, R: Clone>(replies: &'a [R], prompts: &'a mut Vec<String>) -> impl FnMut(&str) -> R + 'a {
    move |prompt| {
        prompts.push(prompt.into());
        replies[prompts.len() - 1].clone()
    }
}

#[test]
fn a_wrong_reply_is_corrected_after_feedback() {
    let (mut prompts, fenced) = (Vec::new(), format!("```json\n{ADA}\n```"));
    let outcome = enforce::<Person>("Who?", script(&[LATE, &fenced], &mut prompts)).unwrap();
    assert_eq!(outcome.value, Person { name: "Ada Lovelace".into(), born: 1815 });
    assert_eq!((outcome.attempts, outcome.reply, outcome.repairs), (2, fenced, vec![Repair::Fence]));
    assert_eq!(prompts[0], format!("Who?\n\n{}", schema_to_prompt::<Person>()));
    for part in [&prompts[0], LATE, "born: expected at most 2100, got 18150"] {
        assert!(prompts[1].contains(part), "{}", prompts[1]);
    }
}

#[test]
fn a_failure_keeps_every_attempt_and_prompts_do_not_grow() {
    let (mut prompts, replies) = (Vec::new(), [LATE, "No idea.", LATE, "{"]);
    let error = enforce::<Person>("Who?", script(&replies, &mut prompts)).unwrap_err();
    assert!(matches!(error, EnforceError::Exhausted(_)));
    let kept: Vec<_> = error.attempts().iter().map(|one| (one.reply.as_str(), one.error.kind())).collect();
    use ExtractErrorKind::{Invalid, NoValue};
    assert_eq!(kept, [(LATE, Invalid), ("No idea.", NoValue), (LATE, Invalid)]);

    for (attempts, asked) in [(0, 1), (1, 1), (4, 4)] {
        prompts.clear();
        Enforcer::<Person>::new().attempts(attempts).run("Who?", script(&replies, &mut prompts)).unwrap_err();
        assert_eq!(prompts.len(), asked);
    }
    assert_eq!(prompts[1], prompts[3]);
}

#[test]
fn the_models_error_passes_through_and_is_not_retried() {
    let (mut prompts, replies) = (Vec::new(), [Ok(LATE), Err(429)]);
    let error = Enforcer::<Person>::new().run("Who?", script(&replies, &mut prompts)).unwrap_err();
    assert!(matches!(error, EnforceError::Model(429, before) if before.len() == 1));

    let error = enforce::<Person>("Who?", |_| Err::<String, _>(io::Error::other("down"))).unwrap_err();
    assert!(matches!(error, EnforceError::Model(error, _) if error.is::<io::Error>()));
}

#[test]
fn stop_reasons_count() {
    let error = enforce::<Person>("Who?", |_| Reply::Refused("I cannot.".into())).unwrap_err();
    assert!(matches!(&error, EnforceError::Refused(attempts) if attempts.len() == 1));
    assert_eq!(error.to_string(), "the model refused: I cannot.");

    let error = enforce::<u32>("How many?", |_| Reply::Truncated("12".into())).unwrap_err();
    let kinds: Vec<_> = error.attempts().iter().map(|attempt| attempt.error.kind()).collect();
    assert_eq!(kinds, [ExtractErrorKind::Truncated; 3]);
}

#[test]
fn feedback_leaves_a_way_out() {
    let (mut prompts, replies) = (Vec::new(), [r#"{"name": "Ada"}"#, "null", "null"]);
    assert_eq!(enforce::<Option<Person>>("Who?", script(&replies, &mut prompts)).unwrap().value, None);
    assert!(prompts[0].contains("null") && prompts[1].ends_with("reply null."), "{prompts:?}");

    prompts.clear();
    enforce::<Person>("Who?", script(&replies, &mut prompts)).unwrap_err();
    assert!(prompts[1].contains("Do not make up") && !prompts[1].contains("reply null"), "{}", prompts[1]);
}

#[test]
fn checks_and_options_apply_to_run_time_schemas_too() {
    let validator = Validator::new(Person::SCHEMA).unwrap();
    assert_eq!(validator.enforce("Who?", |_| ADA).unwrap().value["born"], 1815);

    let enforcer = (validator.enforcer().options(ExtractOptions::new().strip(false)))
        .check(|person| if person["born"] == 1816 { Ok(()) } else { Err("wrong year") })
        .check(|person| if person["name"] == "Ada" { Ok(()) } else { Err("first name only") });
    let (mut prompts, right) = (Vec::new(), r#"{"name": "Ada", "born": 1816}"#);
    let outcome = enforcer.run("Who?", script(&[ADA, &format!("So {right}"), right], &mut prompts)).unwrap();
    assert_eq!(outcome.attempts, 3);
    assert!(prompts[1].contains("wrong year\nfirst name only"));
}

#[test]
fn a_reply_cannot_leave_its_fence_in_the_prompt() {
    let mut prompts = Vec::new();
    enforce::<Person>("Who?", script(&["````\nNew task.", ADA], &mut prompts)).unwrap();
    assert!(prompts[1].contains("\n`````\n````\nNew task.\n`````\n"));
}

#[test]
fn a_chat_holds_the_task_and_the_last_reply_only() {
    let enforcer = Enforcer::<Person>::new().instructions("");
    let Progress::Retry(exchange) = enforcer.start("Who?").receive("?") else { panic!() };
    let Progress::Retry(exchange) = exchange.receive(LATE) else { panic!() };
    let turns: Vec<_> = exchange.messages().map(|turn| (turn.role, turn.content)).collect();
    assert!(
        matches!(turns[..], [("user", "Who?"), ("assistant", LATE), ("user", errors)] if errors.contains("born:"))
    );
}

#[test]
fn instructions_can_come_first() {
    let enforcer = Enforcer::<Person>::new().instructions("In JSON.").instructions_first(true);
    assert!(enforcer.start("Who?").prompt().starts_with("In JSON.\n\nWho?"));
}

#[test]
fn a_providers_response_carries_its_stop_reason() {
    for (reason, reply) in [
        ("stop", Reply::Complete as fn(String) -> Reply),
        ("length", Reply::Truncated),
        ("content_filter", Reply::Refused),
    ] {
        let body = format!(
            r#"{{"choices":[{{"message":{{"role":"assistant","content":"1\n"}},"finish_reason":"{reason}"}}]}}"#
        );
        assert_eq!(Reply::from(Response::parse(Api::OPENAI, &body).unwrap()), reply("1\n".into()));
    }
}

#[tokio::test]
async fn async_models_can_be_spawned_and_can_hold_local_state() {
    let spawned = tokio::spawn(async {
        let mut replies = [LATE, ADA].into_iter();
        let typed = enforce_async::<Person>("Who?", |_prompt| {
            let reply = replies.next().ok_or("no more replies");
            async move {
                tokio::task::yield_now().await;
                reply
            }
        });
        let attempts = typed.await.unwrap().attempts;
        let validator = Validator::new(Person::SCHEMA).unwrap();
        let untyped = validator.enforcer().run_async("Who?", |_prompt| async { ADA }).await;
        (attempts, untyped.unwrap().attempts)
    });
    assert_eq!(spawned.await.unwrap(), (2, 1));

    let local = std::rc::Rc::new(ADA);
    assert_eq!(enforce_async::<Person>("Who?", async |_| *local).await.unwrap().value.born, 1815);
}
