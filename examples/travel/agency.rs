//! The tools. Bookings last as long as the process.

use std::collections::BTreeMap;

use crate::types::{BookFlight, Booking, Cancel, Flight, FlightQuery, Flights, Weather, WeatherQuery};

/// Made-up samples: city, country, degrees Celsius and sky.
const WEATHER: [(&str, &str, i8, &str); 5] = [
    ("Boston", "US", 11, "cloudy"),
    ("San Francisco", "US", 16, "fog"),
    ("London", "GB", 9, "rain"),
    ("Paris", "FR", 13, "clear"),
    ("Tokyo", "JP", 18, "clear"),
];

/// Made-up daily flights: number, from, to and time.
const TIMETABLE: [(&str, &str, &str, &str); 6] = [
    ("TS101", "BOS", "SFO", "08:15"),
    ("TS102", "SFO", "BOS", "13:40"),
    ("TS201", "BOS", "LHR", "21:05"),
    ("TS202", "LHR", "BOS", "11:30"),
    ("TS301", "LHR", "CDG", "07:50"),
    ("TS401", "SFO", "HND", "12:20"),
];

const SEATS: u8 = 12;

#[derive(Default)]
pub struct Agency {
    bookings: BTreeMap<u32, Booking>,
    last_id: u32,
}

impl Agency {
    pub fn get_weather(query: WeatherQuery) -> Result<Weather, String> {
        let found = WEATHER.iter().find(|(city, country, ..)| {
            city.eq_ignore_ascii_case(&query.city) && country.eq_ignore_ascii_case(&query.country_code)
        });
        let &(city, _, celsius, sky) = found.ok_or_else(|| {
            let known = WEATHER.map(|(city, country, ..)| format!("{city} ({country})"));
            format!("there are samples only for {}", known.join(", "))
        })?;
        Ok(Weather { city, celsius, sky, source: "made-up sample, not a forecast" })
    }

    pub fn list_flights(&self, query: FlightQuery) -> Flights {
        Flights { flights: self.flights(&query.date, query.from.as_deref(), query.to.as_deref()) }
    }

    pub fn book_flight(&mut self, order: BookFlight) -> Result<Booking, String> {
        let BookFlight { from, to, date, seats } = order;
        let flight = self.flights(&date, Some(&from), Some(&to)).pop();
        let flight = flight.ok_or_else(|| format!("no flight from {from:?} to {to:?}; see list_flights"))?;
        if flight.seats_left < seats {
            return Err(format!("{} has only {} seats left on {date}", flight.number, flight.seats_left));
        }
        self.last_id += 1;
        let booking = Booking { booking_id: self.last_id, flight: flight.number, date, seats };
        self.bookings.insert(self.last_id, booking.clone());
        Ok(booking)
    }

    pub fn cancel(&mut self, cancel: Cancel) -> Result<Booking, String> {
        self.bookings.remove(&cancel.booking_id).ok_or_else(|| format!("no booking {}", cancel.booking_id))
    }

    fn flights(&self, date: &str, from: Option<&str>, to: Option<&str>) -> Vec<Flight> {
        let fits =
            |wanted: Option<&str>, airport| wanted.is_none_or(|wanted| wanted.eq_ignore_ascii_case(airport));
        let routes = TIMETABLE.into_iter().filter(|flight| fits(from, flight.1) && fits(to, flight.2));
        let flights = routes.map(|(number, from, to, departs)| {
            let booked =
                self.bookings.values().filter(|booking| booking.flight == number && booking.date == date);
            Flight {
                number,
                from,
                to,
                departs,
                seats_left: SEATS - booked.map(|booking| booking.seats).sum::<u8>(),
            }
        });
        flights.collect()
    }
}
