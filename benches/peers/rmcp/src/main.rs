//! The `travel` example's own handlers, served by rmcp.
//!
//! With the `http` feature, `--pipes` polls standard input and output instead of using tokio's blocking pool, and
//! `--port PORT [--one-thread]` serves HTTP.

#[path = "../../../../examples/travel/agency.rs"]
mod agency;
mod types;

use std::error::Error;
use std::sync::{Arc, Mutex};

use agency::Agency;
use rmcp::handler::server::tool::ToolRouter;
use rmcp::handler::server::wrapper::Parameters;
use rmcp::{Json, ServerHandler, ServiceExt, tool, tool_handler, tool_router};
use tokio::runtime::Builder;
use types::{BookFlight, Booking, Cancel, FlightQuery, Flights, Weather, WeatherQuery};

#[derive(Clone)]
struct Travel {
    agency: Arc<Mutex<Agency>>,
    /// Built once, and not for each request.
    tools: Arc<ToolRouter<Self>>,
}

#[tool_router]
impl Travel {
    /// Fetch weather for a city, from a table of samples.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    fn get_weather(&self, Parameters(query): Parameters<WeatherQuery>) -> Result<Json<Weather>, String> {
        Agency::get_weather(query).map(Json)
    }

    /// List the sample flights on a day, with the seats left on each.
    #[tool(annotations(read_only_hint = true, open_world_hint = false))]
    fn list_flights(&self, Parameters(query): Parameters<FlightQuery>) -> Json<Flights> {
        Json(self.agency.lock().unwrap().list_flights(query))
    }

    /// Book a flight between two airports.
    #[tool(annotations(destructive_hint = false, open_world_hint = false))]
    fn book_flight(&self, Parameters(order): Parameters<BookFlight>) -> Result<Json<Booking>, String> {
        self.agency.lock().unwrap().book_flight(order).map(Json)
    }

    /// Cancel a booking and free its seats.
    #[tool(annotations(idempotent_hint = true, open_world_hint = false))]
    fn cancel(&self, Parameters(cancel): Parameters<Cancel>) -> Result<Json<Booking>, String> {
        self.agency.lock().unwrap().cancel(cancel).map(Json)
    }
}

#[tool_handler(router = self.tools)]
impl ServerHandler for Travel {}

async fn serve(travel: Travel, arguments: &[&str]) -> Result<(), Box<dyn Error>> {
    match arguments {
        [] => _ = travel.serve(rmcp::transport::stdio()).await?.waiting().await?,
        #[cfg(feature = "http")]
        ["--pipes"] => {
            use tokio::net::unix::pipe::OpenOptions;

            let options = OpenOptions::new();
            let pipes = (options.open_receiver("/dev/stdin")?, options.open_sender("/dev/stdout")?);
            travel.serve(pipes).await?.waiting().await?;
        }
        #[cfg(feature = "http")]
        ["--port", port, ..] => {
            use axum::serve::ListenerExt;
            use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
            use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};

            let config = StreamableHttpServerConfig::default()
                .with_legacy_session_mode(false)
                .with_json_response(true);
            let sessions = Arc::new(NeverSessionManager::default());
            let service = StreamableHttpService::new(move || Ok(travel.clone()), sessions, config);
            let listener = tokio::net::TcpListener::bind(("127.0.0.1", port.parse()?)).await?;
            let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
            axum::serve(listener, axum::Router::new().route_service("/mcp", service)).await?;
        }
        _ => return Err("unknown arguments".into()),
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let mut runtime = match arguments[..] {
        #[cfg(feature = "http")]
        ["--port", _] => Builder::new_multi_thread(),
        _ => Builder::new_current_thread(),
    };
    let travel = Travel { agency: Arc::default(), tools: Arc::new(Travel::tool_router()) };
    runtime.enable_all().build()?.block_on(serve(travel, &arguments))
}
