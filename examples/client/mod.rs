//! The HTTP call that the examples share, to any endpoint that speaks OpenAI's Chat Completions.
//!
//! | Variable | Meaning |
//! |---|---|
//! | `TOOLSCHEMA_URL` | The base URL, such as `http://127.0.0.1:8080/v1` |
//! | `TOOLSCHEMA_MODEL` | The model's name |
//! | `TOOLSCHEMA_KEY` | The API key, if the endpoint needs one |

use std::error::Error;
use std::time::Duration;

use toolschema::provider::Request;

const TIMEOUT: Duration = Duration::from_secs(600);

pub struct Client {
    pub model: String,
    url: String,
    key: Option<String>,
    agent: ureq::Agent,
}

impl Client {
    pub fn from_env() -> Result<Self, String> {
        let optional = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let required = |name, meaning| optional(name).ok_or_else(|| format!("set {name} to {meaning}"));
        let base = required("TOOLSCHEMA_URL", "the endpoint's base URL, such as http://127.0.0.1:8080/v1")?;
        // The body of a 4xx or 5xx response says what is wrong, and `Response::parse` reports it.
        let config = ureq::Agent::config_builder().http_status_as_error(false).timeout_global(Some(TIMEOUT));
        Ok(Self {
            model: required("TOOLSCHEMA_MODEL", "the model's name")?,
            url: format!("{}/chat/completions", base.trim_end_matches('/')),
            key: optional("TOOLSCHEMA_KEY"),
            agent: config.build().into(),
        })
    }

    /// Returns the body of the response.
    pub fn send(&self, request: &Request<'_>) -> Result<String, Box<dyn Error>> {
        let mut post = self.agent.post(&self.url).content_type("application/json");
        if let Some(key) = &self.key {
            post = post.header("Authorization", format!("Bearer {key}"));
        }
        let mut response = post.send(request.to_json()).map_err(|error| format!("{}: {error}", self.url))?;
        match response.body_mut().read_to_string()? {
            body if body.is_empty() => {
                Err(format!("{}: {} with no body", self.url, response.status()).into())
            }
            body => Ok(body),
        }
    }
}
