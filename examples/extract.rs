//! Reads an invoice with any OpenAI-compatible endpoint: exact money, real dates and totals that add up.
//!
//! ```sh
//! TOOLSCHEMA_URL=http://127.0.0.1:8080/v1 TOOLSCHEMA_MODEL=my-model \
//!     cargo run --example extract --features client -- invoice.txt
//! ```

mod client;

use std::error::Error;
use std::process::ExitCode;

use toolschema::provider::{Api, Conversation, Response};
use toolschema::{Decimal, impl_tool};
use toolschema_ext::{Enforcer, Reply};

const SAMPLE: &str = "Invoice number: A-1042
Date: 2027-03-14
Due date: 2027-04-13
Currency: EUR
Lines:
- Rope, quantity 3, unit price 12.50
- Anchor, quantity 1, unit price 80.00

Tax: 23.50
Total: 141.00";

type Money = Decimal<2>;

impl_tool! {
    #[derive(Debug)]
    struct Invoice {
        number: String,
        #[schema(format = "date")]
        date: String,
        #[schema(format = "date")]
        due_date: Option<String>,
        /// ISO 4217 code
        #[schema(pattern = "^[A-Z]{3}$")]
        currency: String,
        #[schema(min_items = 1)]
        lines: Vec<Line>,
        tax: Option<Money>,
        total: Money,
    }

    #[derive(Debug)]
    struct Line {
        item: String,
        #[schema(min = 1)]
        quantity: u32,
        unit_price: Money,
    }
}

/// The message does not give the sum away, or the model would copy it in place of reading again.
fn adds_up(invoice: &Invoice) -> Result<(), &'static str> {
    let add = |sum: Money, line: &Line| sum.checked_add(line.unit_price.checked_mul(line.quantity.into())?);
    match invoice.lines.iter().try_fold(invoice.tax.unwrap_or_default(), add) {
        Some(sum) if sum == invoice.total => Ok(()),
        _ => Err("the lines and tax do not add up to the total; copy each number from the invoice"),
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let text = match std::env::args().nth(1) {
        Some(path) => std::fs::read_to_string(&path).map_err(|error| format!("{path}: {error}"))?,
        None => SAMPLE.into(),
    };
    let client = client::Client::from_env()?;
    let ask = |prompt: &str| -> Result<Reply, Box<dyn Error>> {
        let mut chat = Conversation::new(Api::OPENAI);
        chat.user(prompt)?;
        let body = client.send(&chat.request(&client.model))?;
        Ok(Response::parse(Api::OPENAI, &body)?.into())
    };

    // `Option` lets the model say that the text is no invoice.
    let enforcer = Enforcer::<Option<Invoice>>::new()
        .instructions_first(true)
        .check(|found| found.as_ref().map_or(Ok(()), adds_up));
    let outcome = enforcer.run(&format!("Extract the invoice.\n\nText: {text}"), ask)?;
    println!("{:#?}\nattempts: {}", outcome.value.ok_or("the model found no invoice")?, outcome.attempts);
    Ok(())
}

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
