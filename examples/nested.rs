//! Nested types are checked all the way down, and a retry names the place that was wrong.

use toolschema::impl_tool;
use toolschema_ext::enforce;

impl_tool! {
    #[derive(Debug)]
    struct Booking {
        traveller: Traveller,
        #[schema(min_items = 1)]
        flights: Vec<Flight>,
    }

    #[derive(Debug)]
    struct Traveller {
        name: String,
        #[schema(format = "email")]
        email: Option<String>,
    }

    #[derive(Debug)]
    struct Flight {
        /// Airport code
        #[schema(pattern = "^[A-Z]{3}$")]
        to: String,
        #[schema(format = "date")]
        on: String,
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // A scripted model, whose first reply is wrong in two places.
    let mut replies = [
        r#"{"traveller": {"name": "Kim"}, "flights": [{"to": "Oslo", "on": "3 May 2027"}]}"#,
        r#"Sorry! {"traveller": {"name": "Kim"}, "flights": [{"to": "OSL", "on": "2027-05-03"},]}"#,
    ]
    .into_iter();

    let outcome = enforce::<Booking>("Book Kim a flight to Oslo on 3 May 2027.", |prompt| {
        println!("--- prompt\n{prompt}\n");
        replies.next().ok_or("the script has ended")
    })?;

    println!("--- after {} attempts\n{:#?}", outcome.attempts, outcome.value);
    outcome.repairs.iter().for_each(|repair| println!("repair: {repair}"));
    Ok(())
}
