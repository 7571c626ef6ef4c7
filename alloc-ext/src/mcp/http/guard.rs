//! Who may talk to the server: this machine, and the hosts and origins that were named.

use std::net::{IpAddr, SocketAddr};
use std::string::String;
use std::vec::Vec;

use axum::extract::ConnectInfo;
use axum::http::header::{CONTENT_TYPE, HOST, ORIGIN};
use axum::http::request::Parts;
use axum::http::{HeaderValue, Method, StatusCode};

use super::reply::Refusal;

#[derive(Default)]
pub(super) struct Guard {
    pub hosts: Vec<String>,
    pub origins: Vec<String>,
}

impl Guard {
    pub fn check(&self, request: &Parts) -> Result<(), Refusal> {
        let values = |name| request.headers.get_all(name).into_iter().map(text);
        // HTTP/2 has the host in the URI.
        let mut hosts = values(HOST).chain(request.uri.authority().map(|host| host.as_str())).peekable();
        // Anything but a browser can claim to be `localhost`.
        let peer = request.extensions.get::<ConnectInfo<SocketAddr>>();
        let is_remote = peer.is_some_and(|peer| !peer.ip().to_canonical().is_loopback());
        let (status, reason) = if is_remote && self.hosts.is_empty() {
            (
                StatusCode::FORBIDDEN,
                "only this machine is served; the server can name a host with `allow_host`",
            )
        } else if hosts.peek().is_none() || !hosts.all(|host| self.allows_host(host)) {
            (StatusCode::FORBIDDEN, "this Host is not served; the server can name it with `allow_host`")
        } else if !values(ORIGIN).all(|origin| self.allows_origin(origin)) {
            (StatusCode::FORBIDDEN, "this Origin is not served; the server can name it with `allow_origin`")
        } else if request.method != Method::POST {
            (StatusCode::METHOD_NOT_ALLOWED, "only POST is served")
        } else if !values(CONTENT_TYPE).next().is_some_and(|value| is_media_type(value, "application/json")) {
            (StatusCode::UNSUPPORTED_MEDIA_TYPE, "Content-Type must be application/json")
        } else {
            return Ok(());
        };
        Err(Refusal::invalid(status, reason))
    }

    fn allows_host(&self, host: &str) -> bool {
        let is_named = |named: &String| {
            named.eq_ignore_ascii_case(host) || named.eq_ignore_ascii_case(without_port(host))
        };
        is_loopback(host) || self.hosts.iter().any(is_named)
    }

    fn allows_origin(&self, origin: &str) -> bool {
        let is_named = |named: &String| named.trim_end_matches('/').eq_ignore_ascii_case(origin);
        // Every sandboxed page has the origin `null`, so naming it would name them all.
        origin != "null"
            && (matches!(origin.split_once("://"), Some(("http" | "https", host)) if is_loopback(host))
                || self.origins.iter().any(is_named))
    }
}

/// A value that is not ASCII matches nothing.
pub(super) fn text(value: &HeaderValue) -> &str {
    value.to_str().unwrap_or("\0").trim_ascii()
}

pub(super) fn is_media_type(value: &str, wanted: &str) -> bool {
    value.split(';').next().is_some_and(|essence| essence.trim_ascii().eq_ignore_ascii_case(wanted))
}

fn without_port(host: &str) -> &str {
    host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name)
}

fn is_loopback(host: &str) -> bool {
    let name = without_port(host);
    let address = name.strip_prefix('[').and_then(|name| name.strip_suffix(']')).unwrap_or(name);
    address.parse().is_ok_and(|address: IpAddr| address.is_loopback())
        || name.eq_ignore_ascii_case("localhost")
}
