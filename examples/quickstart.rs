//! Declare a tool, dispatch a good call and a bad one, and retry until a reply fits.

use toolschema_ext::{Call, Tool, Toolbox, enforce, impl_tool, toolbox};

impl_tool! {
    /// Creates a new user account.
    struct CreateUser {
        /// Display name
        name: String,
        #[schema(format = "email")]
        email: String,
        #[schema(default = false)]
        admin: bool,
    }

    struct Person {
        /// Full name
        name: String,
        /// Year of birth
        #[schema(min = 1000, max = 2100)]
        born: u16,
        /// Wrote programs
        programmer: bool,
    }
}

fn create_user(user: CreateUser) -> String {
    format!("Created {} <{}> as {}.", user.name, user.email, if user.admin { "an admin" } else { "a member" })
}

toolbox! {
    struct Accounts { create_user }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    const DEFINITION: &str = CreateUser::OPENAI_TOOL;
    println!("The tool definition, made by the compiler:\n{DEFINITION}\n");

    let good = r#"{"name": "Ada", "email": "ada@example.com"}"#;
    println!("A good call, {good}:\n{}\n", Accounts::call((), Call::new("create_user", good)));

    let bad = r#"{"email": "ada at example.com", "admn": true}"#;
    println!(
        "A bad call, {bad}, gets feedback for the model:\n{}\n",
        Accounts::call((), Call::new("create_user", bad))
    );

    println!("The retry loop, with a scripted stand-in for a model:");
    let mut script = [
        r#"Sure! {"name": "Ada Lovelace", "born": 185}"#,
        "```json\n{\"name\": \"Ada Lovelace\", \"born\": 1815, \"programmer\": true}\n```",
    ]
    .into_iter();
    let outcome = enforce::<Person>("Tell me about Ada Lovelace.", |prompt| {
        let reply = script.next().unwrap_or_default();
        println!("--- prompt\n{prompt}\n--- scripted reply\n{reply}");
        reply
    })?;
    let Person { name, born, programmer } = outcome.value;
    println!("---\n{name} ({born}), programmer: {programmer}, attempts: {}", outcome.attempts);
    Ok(())
}
