//! The tools' arguments and results.

toolschema::impl_tool! {
    /// Fetch weather for a city, from a table of samples.
    #[schema(read_only, open_world = false)]
    pub struct WeatherQuery {
        pub city: String,
        /// ISO 3166 code
        #[schema(default = "US", min_length = 2, max_length = 2)]
        pub country_code: String,
    }

    pub struct Weather {
        pub city: &'static str,
        pub celsius: i8,
        pub sky: &'static str,
        pub source: &'static str,
    }

    /// List the sample flights on a day, with the seats left on each.
    #[schema(read_only, open_world = false)]
    pub struct FlightQuery {
        #[schema(format = "date")]
        pub date: String,
        /// IATA code, such as BOS
        pub from: Option<String>,
        /// IATA code
        pub to: Option<String>,
    }

    pub struct Flights {
        pub flights: Vec<Flight>,
    }

    pub struct Flight {
        pub number: &'static str,
        pub from: &'static str,
        pub to: &'static str,
        /// Local time
        pub departs: &'static str,
        pub seats_left: u8,
    }

    /// Book a flight between two airports.
    #[schema(destructive = false, open_world = false)]
    pub struct BookFlight {
        /// IATA code, such as BOS
        pub from: String,
        /// IATA code
        pub to: String,
        #[schema(format = "date")]
        pub date: String,
        #[schema(default = 1, min = 1, max = 9)]
        pub seats: u8,
    }

    #[derive(Clone)]
    pub struct Booking {
        pub booking_id: u32,
        pub flight: &'static str,
        pub date: String,
        pub seats: u8,
    }

    /// Cancel a booking and free its seats.
    #[schema(idempotent, open_world = false)]
    pub struct Cancel {
        pub booking_id: u32,
    }
}
