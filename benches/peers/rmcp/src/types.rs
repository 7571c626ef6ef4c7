//! The example's types, with derives.

use rmcp::schemars::{self, JsonSchema};
use serde::{Deserialize, Serialize};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WeatherQuery {
    pub city: String,
    /// ISO 3166 code
    #[serde(default = "united_states")]
    #[schemars(length(equal = 2))]
    pub country_code: String,
}

fn united_states() -> String {
    "US".into()
}

#[derive(Serialize, JsonSchema)]
pub struct Weather {
    pub city: &'static str,
    pub celsius: i8,
    pub sky: &'static str,
    pub source: &'static str,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FlightQuery {
    #[schemars(extend("format" = "date"))]
    pub date: String,
    /// IATA code, such as BOS
    pub from: Option<String>,
    /// IATA code
    pub to: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Flights {
    pub flights: Vec<Flight>,
}

#[derive(Serialize, JsonSchema)]
pub struct Flight {
    pub number: &'static str,
    pub from: &'static str,
    pub to: &'static str,
    /// Local time
    pub departs: &'static str,
    pub seats_left: u8,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BookFlight {
    /// IATA code, such as BOS
    pub from: String,
    /// IATA code
    pub to: String,
    #[schemars(extend("format" = "date"))]
    pub date: String,
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = 9))]
    pub seats: u8,
}

fn one() -> u8 {
    1
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct Booking {
    pub booking_id: u32,
    pub flight: &'static str,
    pub date: String,
    pub seats: u8,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Cancel {
    pub booking_id: u32,
}
