//! The string formats that toolschema can check.

mod ascii;
mod calendar;
mod host;
mod identifier;

use crate::constant::equal;

/// A JSON Schema `format` and its check. A program links only the checks that it names.
///
/// ```
/// use toolschema::format::Format;
///
/// assert!(Format::DATE.accepts("2024-02-29"));
/// assert!(!Format::DATE.accepts("2023-02-29"));
/// assert_eq!(Format::named("date"), Some(Format::DATE));
/// ```
#[derive(Clone, Copy)]
pub struct Format {
    name: &'static str,
    /// What an error says was expected, with the example in quotes. It is whole, so that a device links the words
    /// only with a format.
    phrase: &'static str,
    check: fn(&[u8]) -> bool,
}

macro_rules! formats {
    ($($(#[$doc:meta])* $constant:ident = $name:literal, $example:literal, $check:path;)*) => {
        impl Format {
            $(
                $(#[$doc])*
                pub const $constant: &'static Format = &Format {
                    name: $name,
                    phrase: concat!("the ", $name, " format, as in \"", $example, "\""),
                    check: $check,
                };
            )*

            /// The format with this name, if it is one that can be checked.
            /// Called at run time, this links every check.
            #[inline]
            pub const fn named(name: &str) -> Option<&'static Format> {
                $(if equal(name, $name) {
                    return Some(Self::$constant);
                })*
                None
            }

            /// [`accepts`](Self::accepts) for constants, which cannot call through a pointer.
            #[inline]
            pub const fn accepts_const(&self, text: &str) -> bool {
                $(if equal(self.name, $name) {
                    return $check(text.as_bytes());
                })*
                false
            }
        }
    };
}

formats! {
    /// An RFC 5321 mailbox.
    EMAIL = "email", "name@example.com", identifier::email;
    /// An RFC 3339 `full-date`.
    DATE = "date", "2024-12-31", calendar::date;
    /// An RFC 3339 `full-time`, which needs `Z` or an offset.
    TIME = "time", "14:30:00Z", calendar::time;
    /// An RFC 3339 `date-time`.
    DATE_TIME = "date-time", "2024-12-31T14:30:00Z", calendar::date_time;
    /// An ISO 8601 duration, by the grammar in RFC 3339.
    DURATION = "duration", "P1DT2H30M", calendar::duration;
    /// A hyphenated UUID of any version, in either case.
    UUID = "uuid", "123e4567-e89b-12d3-a456-426614174000", identifier::uuid;
    /// An RFC 3986 URI, which needs a scheme.
    URI = "uri", "https://example.com/path", identifier::uri;
    /// An RFC 1123 host name. Punycode is not decoded.
    HOSTNAME = "hostname", "www.example.com", host::hostname;
    /// A dotted IPv4 address without leading zeros.
    IPV4 = "ipv4", "192.0.2.1", host::ipv4;
    /// An RFC 4291 IPv6 address.
    IPV6 = "ipv6", "2001:db8::1", host::ipv6;
}

impl Format {
    /// The name that a schema uses.
    #[inline]
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// A valid value, for error messages.
    #[inline]
    pub const fn example(&self) -> &'static str {
        let start = "the ".len() + self.name.len() + " format, as in \"".len();
        crate::json::scan::slice(self.phrase, start, self.phrase.len() - 1)
    }

    #[inline]
    pub(crate) const fn phrase(&self) -> &'static str {
        self.phrase
    }

    /// Whether `text` has this format.
    #[inline]
    pub fn accepts(&self, text: &str) -> bool {
        (self.check)(text.as_bytes())
    }
}

impl PartialEq for Format {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Format {}

impl core::fmt::Debug for Format {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(self.name)
    }
}
