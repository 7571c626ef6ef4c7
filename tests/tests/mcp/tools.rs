//! A toolbox with every kind of result, and a client that talks to it without I/O.

use serde_json::Value;
use toolschema::mcp::content::{Audio, BlobResource, Content, Image, ResourceLink, TextResource};
use toolschema::mcp::{Revision, Server, Session};
use toolschema::toolbox::{Descriptor, Respond};
use toolschema::{RawJson, impl_tool, toolbox};

use crate::wire::{checked, initialize, request};

impl_tool! {
    /// Adds to the "total".
    #[schema(idempotent = false, title = "Add")]
    struct Add { #[schema(max = 100)] amount: u8, note: Option<String> }

    struct Total { total: u32 }

    struct Echo { text: String }

    struct Bytes { data: Vec<u8> }
}

pub struct User(pub &'static str);

fn secret() -> &'static str {
    "42"
}

fn add(total: &mut u32, add: Add) -> Total {
    *total += u32::from(add.amount);
    Total { total: *total }
}

fn maybe(total: &u32) -> Option<Total> {
    (*total > 0).then_some(Total { total: *total })
}

fn echo(echo: Echo) -> String {
    echo.text
}

fn fail() -> Result<Total, &'static str> {
    Err("no \"luck\"\ntoday")
}

fn raw(arguments: RawJson<'_>) -> &str {
    arguments.as_json()
}

fn image(bytes: Bytes) -> Image<Vec<u8>> {
    Image { data: bytes.data, mime_type: "image/png" }
}

fn mixed() -> impl Respond {
    Content((
        ["a\n", "b"],
        None::<String>,
        Audio { data: b"wav", mime_type: "audio/wav" },
        ResourceLink { uri: "file:///a", name: "A" },
        TextResource { uri: "file:///b", text: String::from("\"b\""), mime_type: "text/plain" },
        BlobResource { uri: "file:///c", data: [0xff], mime_type: "application/pdf" },
    ))
}

fn visible(tool: &Descriptor, user: &User) -> bool {
    user.0 == "admin" || (user.0 != "nobody" && !tool.name.starts_with("secret"))
}

fn before(tool: &Descriptor, _: &str, user: &User) -> Result<(), &'static str> {
    if tool.name == "add" && user.0 == "reader" { Err("readers may not add") } else { Ok(()) }
}

toolbox! {
    pub struct Open {
        echo,
        fail,
        #[tool(schema = r#"{"type": "object", "minProperties": 1}"#)]
        raw,
        image,
        mixed,
    }
}

toolbox! {
    #[toolbox(visible = visible, before = before)]
    pub struct Guarded(state: &mut u32, context: &User) {
        secret,
        add,
        #[tool(name = "secret_2")]
        secret,
        maybe,
        ..Open,
        #[tool(name = "secret_3")]
        secret,
    }
}

pub struct Client {
    pub server: Server<Guarded>,
    pub session: Session,
    pub revision: Revision,
    pub user: User,
    pub total: u32,
    /// The last reply as it was sent.
    pub line: String,
}

impl Client {
    pub fn new(revision: Revision) -> Self {
        let server = Server::new("test \"server\"", "1.0").instructions("Be\nkind.");
        let (session, user) = (Session::new(), User("guest"));
        let mut client = Self { server, session, revision, user, total: 0, line: String::new() };
        if !revision.is_stateless() {
            assert_eq!(
                client.send(&initialize(revision.as_str()))["result"]["protocolVersion"],
                revision.as_str()
            );
        }
        client
    }

    /// Also checks that the length, the chunks and frames of several sizes all agree.
    pub fn send_bytes(&mut self, message: &[u8]) -> Option<Value> {
        let (mut scratch, mut output) = ([0; 512], [0; 4096]);
        let request = self.session.read(message);
        let response =
            self.server.respond_in(&mut self.total, &self.user, &request, &mut scratch, &mut output)?;
        self.line = response.chunks().collect();
        assert_eq!(self.line.len(), response.len());
        for size in [1, 7, 512] {
            let (mut chunks, mut frame) = (response.chunks(), vec![0; size]);
            for expected in self.line.as_bytes().chunks(size) {
                let len = chunks.read(&mut frame);
                assert_eq!(&frame[..len], expected);
            }
            assert_eq!(chunks.read(&mut frame), 0);
        }
        let reply = checked(self.revision, &self.line);
        assert_eq!(response.error_code().is_some(), reply.get("error").is_some());
        Some(reply)
    }

    pub fn send(&mut self, message: &Value) -> Value {
        self.send_bytes(message.to_string().as_bytes()).expect("a reply")
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(&request(self.revision, 1, method, params))
    }

    pub fn call(&mut self, name: &str, arguments: Value) -> Value {
        self.send(&crate::wire::call(self.revision, 1, name, arguments))
    }
}
